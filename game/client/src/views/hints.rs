//! Words over the picture: the title's credits, hints, the count-in and the room's end.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Batch};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{GoalState, Outcome, RoomEvent, RoomSim};
use hecatia_sim::session::SessionPhase;
use hecatia_sim::tutorial::{FirstHints, step_due};
use hecatia_sim::units::{Body, Ticks};

use super::lessons::{FirstSightingHints, hunger_advice};
use super::pen::{Pen, STRIP};
use super::placard::{Obstacles, Paragraph, Placard};
use super::space::ROOM_VIEW;
use super::widgets::FormattedTime;
use super::{DrawContext, advice, aspect_lines, goal_call, goal_lines, palette, scouting, tutorial};
use crate::GameState;
use crate::input::{Action, Scheme};
use crate::words::{HasTitle, phrase, tr_later};

const CREDITS: &str = tr_later(
    "Unofficial fan work. Touhou Project is by ZUN, Team Shanghai Alice.\n\
    Its concept follows Dåli's design, and its world generator OBLIGE's notes.\n\
    Its art and music are model-made.",
);

/// The state of the hints that the simulation does not keep.
#[derive(Clone, Copy, Default)]
pub struct HintState {
    /// The scheme that the player last moved in.
    moved_in: Option<Scheme>,
    first_hints: FirstHints,
    /// Whether most of the bodies were in the room's upper half when it ended.
    ended_high: bool,
    /// Where the room's title, the hint and the scout's report are. Each makes way for those before it.
    pub title: Placard,
    line: Placard,
    report: Placard,
    /// Where a drummer's bar is, or the count-in.
    call: Placard,
    remark: Placard,
}

/// Shows a room's hint.
struct HintLine<'a> {
    placard: &'a mut Placard,
    title: Placard,
}

impl HintLine<'_> {
    fn say(&mut self, pen: &mut Pen, sim: &RoomSim, text: impl Display) {
        let text = Paragraph { text: &text, color: palette::MARBLE, scale: pen.reading_scale() };
        self.placard.show(pen, &Obstacles::of(sim, [self.title.area(), None]), &[text], 1.0);
    }
}

impl HintState {
    /// Lets the texts choose their places anew, in a new room.
    pub fn reset_line(&mut self) {
        self.title = Placard::HIGH;
        self.line = Placard::default();
        self.report = Placard::HIGH;
        self.call = Placard::HIGH;
    }

    pub fn on_event(&mut self, event: RoomEvent, sim: &RoomSim, scheme: Scheme) {
        self.first_hints.notice(event, sim);
        match event {
            RoomEvent::Stepped { .. } => self.moved_in = Some(scheme),
            RoomEvent::Ended(_) => {
                self.ended_high =
                    sim.bodies.iter().filter(|(_, body)| body.tile.y < sim.room.size().y / 2).count() >= 2;
            }
            _ => {}
        }
    }
}

pub fn draw(
    context: DrawContext,
    state: &mut HintState,
    lessons: &mut FirstSightingHints,
    batch: &mut Batch,
) {
    let words = context.game.words();
    let game = context.game;
    let pen = &mut Pen { context, batch };
    if game.run.session.sim().is_some() {
        // A remark waits, unless it finds a place below.
        game.profile.conversation.set_covered(true);
    }
    match (game.run.is_at_title, game.run.session.phase, game.run.session.outcome()) {
        (true, ..) if game.open_screens == 1 => pen.line(words.tr(CREDITS), 205.0, palette::ASH, 1.0),
        (true, ..) | (_, SessionPhase::Paused, _) => {}
        _ if game.run.session.is_at_ease() => {}
        (_, SessionPhase::CountingIn(until), _) => count_in(pen, until, &mut state.call),
        (_, _, Some(_)) if game.profile.saves.active().is_some() => {}
        (_, _, Some((outcome, ended))) => ending(pen, *state, outcome, ended),
        _ if game.run.session.journey.as_ref().is_some_and(|it| it.departure.is_some()) => {}
        _ => {
            if let Some(sim) = game.run.session.sim().filter(|sim| !super::room::is_announcing(sim)) {
                hint(pen, sim, state, lessons);
                goal_call::draw(pen, sim, |size| {
                    let obstacles = Obstacles::of(sim, [state.title.area(), state.line.area()]);
                    state.call.place(&obstacles, 1, |_| size).map(|(_, area)| area.corner)
                });
                super::remarks::draw_in_room(
                    pen,
                    sim,
                    &mut state.remark,
                    [state.title.area(), state.line.area()],
                );
            }
        }
    }
}

fn hint(pen: &mut Pen, sim: &RoomSim, state: &mut HintState, lessons: &mut FirstSightingHints) {
    let words = pen.words();
    let game = pen.context.game;
    let is_answer = goal_call::is_answer(pen, sim);
    let line = &mut HintLine { placard: &mut state.line, title: state.title };
    if state.first_hints.explains_warning(sim) && matches!(sim.goal.state, GoalState::Standing) {
        line.say(pen, sim, words.tr("Pink tiles are about to be hit. Keep off them!"));
    } else if let Some(news) = aspect_lines::resting(game, sim) {
        line.say(pen, sim, news);
    } else if let Some(step) = step_due(&game.run.session) {
        lessons.note_taught(step);
        tutorial::prompt(game, step, sim, &mut |text| line.say(pen, sim, text));
    } else if sim.are_doors_open() {
        match (advice::in_a_won_room(game, sim), hunger_advice(game)) {
            (Some(advice), _) if advice.is_pressing() => line.say(pen, sim, advice.text(game)),
            (_, Some(advice)) => line.say(pen, sim, advice),
            (Some(advice), None) => line.say(pen, sim, advice.text(game)),
            (None, None) => line.placard.hide(),
        }
        scouting::draw_placed(pen, |size| {
            let obstacles = Obstacles::of(sim, [state.title.area(), state.line.area()]);
            state.report.place(&obstacles, 1, |_| size).map(|(_, area)| area.corner)
        });
    } else if game.input.steering.is_turn_latched {
        line.say(pen, sim, words.tr("The next direction only turns"));
    } else if game.input.steering.is_strafe_latched {
        line.say(
            pen,
            sim,
            phrase!(words, "Strafing, until you press {strafe}", strafe = game.input.label(Action::Strafe)),
        );
    } else if state.moved_in != Some(game.scheme()) && sim.mini_boss().is_none() {
        how_to_move(game, &mut |text| line.say(pen, sim, text));
    } else if let Some(rule) = aspect_lines::advice(game, sim) {
        line.say(pen, sim, rule);
    } else if goal_lines::say(sim, words, is_answer, &mut |text| line.say(pen, sim, text)) {
        // The goal has the line.
    } else if let Some(puzzle) = sim.puzzle() {
        line.say(pen, sim, advice::on_puzzle(puzzle, sim, words));
    } else if let Some(body) = Body::ALL.into_iter().find(|&body| !sim.party.is_standing(body)) {
        if sim.party.members.0.iter().any(|sister| sister.revival_hp() > 0) {
            line.say(
                pen,
                sim,
                phrase!(
                    words,
                    "A sister beside {body} raises her, for half of her own HP",
                    body = body.title(words)
                ),
            );
        } else if sim.cards.is_some() && sim.content.rules.bosses.phases_heal {
            let body = body.title(words);
            line.say(pen, sim, phrase!(words, "No HP to spare. Break this card to raise {body}", body));
        } else if sim.stones_left() == 0 {
            line.say(
                pen,
                sim,
                phrase!(
                    words,
                    "Heal a sister, and she can raise {body} from beside her",
                    body = body.title(words)
                ),
            );
        } else {
            line.say(
                pen,
                sim,
                phrase!(
                    words,
                    "Nobody has HP to spare. Break a stone to raise {body}",
                    body = body.title(words)
                ),
            );
        }
    } else if state.first_hints.explains_aim(sim) {
        goal_lines::say_aim(sim, words, is_answer, &mut |text| line.say(pen, sim, text));
    } else if let Some(lesson) = lessons.current(pen.context) {
        line.say(pen, sim, lesson.text(game));
    } else if let Some(advice) = hunger_advice(game).filter(|_| sim.cards.is_none()) {
        line.say(pen, sim, advice);
    } else if sim.stones_left() > 0
        && sim.mini_boss().is_none()
        && sim.stones.iter().all(|it| it.hit_at.is_none())
    {
        goal_lines::say_aim(sim, words, is_answer, &mut |text| line.say(pen, sim, text));
    }
}

fn how_to_move(game: &GameState, say: &mut dyn FnMut(&dyn Display)) {
    let words = game.words();
    let [hell, earth, moon] = Body::ALL.map(|body| game.body_key(body));
    let cycle = game.input.label(Action::Cycle);
    let menu = game.input.label(Action::Pause);
    match game.scheme() {
        Scheme::Chord => {
            let all = game.input.label(Action::Everyone);
            say(&phrase!(
                words,
                "Hold {hell}, {earth} or {moon} and a direction: one tile a beat. {all} is all three",
                hell,
                earth,
                moon,
                all
            ))
        }
        Scheme::Latched => say(&phrase!(
            words,
            "Tap {hell}, {earth} or {moon} to choose, then hold a direction",
            hell,
            earth,
            moon
        )),
        Scheme::Direct => say(&phrase!(
            words,
            "Hell walks with {hell}, Earth with {earth}, Moon with {moon}",
            hell,
            earth,
            moon
        )),
        Scheme::DancePad => say(&phrase!(
            words,
            "A step a press. {cycle} chooses who, and {menu} holds the world",
            cycle,
            menu
        )),
    }
}

fn count_in(pen: &mut Pen, until: Ticks, placard: &mut Placard) {
    const SCALE: f32 = 3.0;
    let go = pen.words().tr("Go!");
    let size = vec2(pen.width(go).max(pen.width(10)) + 4.0, STRIP) * SCALE;
    let corner = match pen.context.game.run.session.sim() {
        Some(sim) => placard.place(&Obstacles::of(sim, [None; 2]), 1, |_| size).map(|(_, area)| area.corner),
        None => Some(vec2((ROOM_VIEW.x - size.x) / 2.0, 24.0).round()),
    };
    let Some(corner) = corner else { return };
    let beats_left = until.beat().0 - pen.context.clock.song.floor() as i64;
    let text: &dyn Display = if beats_left >= 1 { &beats_left } else { &go };
    pen.shade(corner, size, 0.85);
    pen.scaled(text, corner + vec2(size.x / 2.0, 2.0 * SCALE).round(), palette::GOLD, Align::Centre, SCALE);
}

fn ending(pen: &mut Pen, state: HintState, outcome: Outcome, ended: Ticks) {
    let words = pen.words();
    let DrawContext { game, clock, .. } = pen.context;
    let arrival = (clock.since(ended) - 0.5).clamp(0.0, 1.0);
    // The panel slides in at the top or the bottom, whichever hid fewer bodies when the room ended.
    let (rest, away) = if state.ended_high { (ROOM_VIEW.y - 68.0, 30.0) } else { (2.0, -30.0) };
    let top = (rest + away * (1.0 - arrival).powi(3)).round();
    if arrival == 0.0 {
        return;
    }
    if outcome == Outcome::Lost {
        pen.shade(Vec2::ZERO, ROOM_VIEW, 0.55 * arrival);
    }
    pen.panel(top, vec2(248.0, 66.0));
    if outcome == Outcome::Won {
        pen.line(
            if game.run.session.march().is_some() {
                words.tr("Through!")
            } else {
                words.tr("Every stone is broken!")
            },
            top + 12.0,
            palette::GOLD,
            2.0,
        );
        let time = FormattedTime(game.run.session.played.0 / 1_000_000);
        let mut say = |text: &dyn Display| pen.line(text, top + 33.0, palette::MARBLE, 1.0);
        match game
            .run
            .session
            .march()
            .map(|march| (march.tally.passes, march.tally.passes + march.tally.misses))
        {
            Some((passed, all)) => say(&phrase!(words, "{passed} of {all} dodged", passed, all)),
            None => say(&phrase!(words, "Hell is quiet again, after {time}.", time)),
        }
    } else {
        pen.line(words.tr("All three have fallen"), top + 12.0, palette::BLOSSOM, 2.0);
        pen.line(words.tr("Step off the pink tiles before they strike."), top + 33.0, palette::MARBLE, 1.0);
    }
    let again = pen.key(Action::Confirm);
    let menu = pen.key(Action::Pause);
    if game.input.devices.is_mat(game.input.last_device) {
        pen.line(phrase!(words, "{again}: play again", again), top + 46.0, palette::STONE, 1.0);
    } else {
        pen.line(
            phrase!(words, "{again}: play again   ·   {menu}: menu", again, menu),
            top + 46.0,
            palette::STONE,
            1.0,
        );
    }
}
