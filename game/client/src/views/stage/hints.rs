//! The line under the side view, which teaches each thing the first few times that it is met.

use std::fmt::Display;

use hecatia_engine::draw::Batch;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CurioKind;
use hecatia_sim::hallway::{Course, CourseKind, CueVerdict, Dodge, HallwayEvent, Hazard};
use hecatia_sim::units::{Body, Direction};

use super::avatars::StageAvatars;
use super::context::StageContext;
use super::performer::Performer;
use crate::GameState;
use crate::input::{Action, ButtonLabel, DirectionButtonGroup, Scheme};
use crate::screens::play::inventory::has_charms;
use crate::views::lessons::{FirstSightingHints, KeyHint, hunger_advice};
use crate::views::pen::Pen;
use crate::views::remarks;
use crate::views::space::{HINT_Y, ZOOM};
use crate::words::{HasTitle, phrase};

/// A lesson is learned once this many of its notes have been passed.
const LEARNED: u32 = 6;

#[derive(Clone, Copy)]
enum HazardLesson {
    Round,
    Wide,
    Sudden,
    Ambush,
}

impl From<Hazard> for HazardLesson {
    fn from(hazard: Hazard) -> Self {
        match hazard {
            Hazard { is_sudden: true, .. } => Self::Sudden,
            Hazard { is_foe: true, .. } => Self::Ambush,
            Hazard { width: 2.., .. } => Self::Wide,
            _ => Self::Round,
        }
    }
}

/// How many notes of each [`HazardLesson`] have been passed.
#[derive(Default)]
pub struct HallwayHints([u32; 4]);

impl HallwayHints {
    pub fn on_event(&mut self, event: HallwayEvent, view: StageContext) {
        if let HallwayEvent::Judged { hazard, verdict, .. } = event {
            self.0[HazardLesson::from(view.march.course.hazards[hazard]) as usize] +=
                u32::from(verdict != CueVerdict::Missed);
        }
    }

    pub fn draw(
        &self,
        view: StageContext,
        avatars: &StageAvatars,
        lessons: &mut FirstSightingHints,
        batch: &mut Batch,
    ) {
        if view.march.course.setting == CourseKind::Start && !view.march.is_marching {
            draw_keys(view, avatars, batch);
        }
        let pen = &mut Pen { context: view.base, batch };
        let row = Performer::of(view).and_then(Performer::hint_row).unwrap_or(HINT_Y + 2.0);
        let mut has_spoken = false;
        self.current(view, |text| {
            pen.caption(text, row);
            has_spoken = true;
        });
        let game = view.base.game;
        if !has_spoken && !view.march.is_over() && !view.march.is_choosing {
            if let Some(advice) = hunger_advice(game).filter(|_| !remarks::is_about_hunger(game)) {
                pen.caption(advice, row);
                has_spoken = true;
            } else if view.march.course.setting == CourseKind::Hallway
                && let Some(it) = lessons.current(view.base)
            {
                pen.caption(it.text(game), row);
                has_spoken = true;
            }
        }
        remarks::draw_in_side_view(pen, view.march, has_spoken || view.march.is_choosing);
    }

    pub fn current(&self, view: StageContext, mut say: impl FnMut(&dyn Display)) {
        let words = view.base.game.words();
        let game = view.base.game;
        let march = view.march;
        if march.is_over() || march.is_choosing {
            return;
        }
        let on = arrow(game, Body::Moon, march.heading);
        let back = arrow(game, Body::Moon, march.backward());
        let [up, down] = [Direction::Up, Direction::Down].map(|way| arrow(game, Body::Moon, way));
        let is_at_find = (-4.0..1.5).contains(&(view.travelled - Course::CURIO_STEP as f32));
        let is_opening = march.opened_curio.is_some_and(|search| (march.beat - search.opened_on).0 < 6);
        let shop = KeyHint::to_pack(game);
        match (march.course.setting, march.course.find) {
            (CourseKind::Start | CourseKind::Camp, _) if march.is_marching => {}
            (CourseKind::Start, _) => match game.scheme() {
                Scheme::Chord => say(&phrase!(
                    words,
                    "A body's key with {up} hops, {down} ducks.   {shop} shops   ·   {on} sets off",
                    up,
                    down,
                    shop,
                    on
                )),
                Scheme::Direct => say(&phrase!(
                    words,
                    "Her up hops, and her down ducks.   {shop} shops   ·   {on} sets off",
                    shop,
                    on
                )),
                _ => say(&phrase!(
                    words,
                    "{up} hops and {down} ducks.   {shop} shops   ·   {on} sets off",
                    up,
                    down,
                    shop,
                    on
                )),
            },
            (CourseKind::Camp, _) if has_charms(&march.party) => say(&phrase!(
                words,
                "The fire heals.   {shop} shops and swaps charms   ·   {on} walks on",
                shop,
                on
            )),
            (CourseKind::Camp, _) => {
                say(&phrase!(words, "The fire heals and calms.   {shop} shops   ·   {on} walks on", shop, on))
            }
            _ if is_opening => {
                if let Some(reward) = march.reward() {
                    say(&reward.2);
                }
            }
            _ if march.is_safe() && march.is_marching => {
                say(&phrase!(words, "Nothing stirs here now. Hold {on} to run", on))
            }
            _ if march.is_safe() => say(&phrase!(words, "{on} walks on   ·   {back} turns round", on, back)),
            _ if !march.is_marching => say(&phrase!(words, "Halted.   {on} marches on", on)),
            _ if march.is_waiting() && view.pace < 0.1 => prompt(view, say),
            (_, Some(find)) if is_at_find && march.opened_curio.is_none() => match find.thing {
                CurioKind::Meal => {
                    say(&phrase!(words, "A meal! {back} halts to eat it, and ends the streak", back))
                }
                _ => say(&phrase!(
                    words,
                    "{back} halts to search it. Some curios bite, unless given a provision",
                    back
                )),
            },
            _ => self.teach(view, say),
        }
    }

    fn teach(&self, view: StageContext, mut say: impl FnMut(&dyn Display)) {
        let words = view.base.game.words();
        let game = view.base.game;
        let march = view.march;
        let is_next = |hazard: &&Hazard| view.travelled < hazard.last_step() as f32 + 0.5;
        let is_new = |hazard: &&Hazard| {
            hazard.step as f32 - view.travelled < 4.5
                && self.0[HazardLesson::from(**hazard) as usize] < LEARNED
        };
        let Some(&hazard) = march.course.hazards.iter().find(is_next).filter(is_new) else { return };
        // Her plate says what a boss asks for.
        if march.own_foe().is_some_and(|(_, class)| class.role.guards_a_room()) {
            return;
        }
        let way = arrow(game, Body::Moon, direction(hazard.dodge));
        let verb = hazard.dodge.title(words);
        let [hell, earth, moon] = Body::ALL.map(|body| label(game, body, hazard.dodge));
        match (hazard.into(), game.scheme()) {
            (HazardLesson::Ambush, _) => say(&words.tr("Ambush! Whoever dodges fires back")),
            (HazardLesson::Wide, Scheme::DancePad) => {
                say(&phrase!(words, "A wide one: step on {way} for each cue", way))
            }
            // In co-op a mat is one seat among others, and holding its arrow does nothing.
            (HazardLesson::Wide, _) if game.run.session.options().is_assisted => {
                say(&words.tr("A wide one: play each of its cues"))
            }
            (HazardLesson::Wide, _) => say(&words.tr("A wide one: hold each key through its tied cues")),
            (_, Scheme::Latched | Scheme::DancePad) => say(&phrase!(
                words,
                "{way} as the cue meets the ring: Moon will {verb}, and they follow",
                way,
                verb
            )),
            (HazardLesson::Round, Scheme::Chord) => say(&phrase!(
                words,
                "To {verb}, hold {way} and tap {moon}, {earth}, {hell} as each meets its ring",
                verb,
                way,
                moon,
                earth,
                hell
            )),
            (HazardLesson::Round, _) => say(&phrase!(
                words,
                "To {verb}, tap {moon}, {earth}, {hell} as each meets its ring",
                verb,
                moon,
                earth,
                hell
            )),
            (HazardLesson::Sudden, Scheme::Chord) => say(&phrase!(
                words,
                "All three {verb} at once: {everyone} with {way}",
                verb,
                everyone = game.input.label(Action::Everyone),
                way
            )),
            (HazardLesson::Sudden, _) => say(&phrase!(
                words,
                "All three {verb} at once: {hell}, {earth} and {moon}",
                verb,
                hell,
                earth,
                moon
            )),
        }
    }
}

/// Says which move a waiting march needs.
fn prompt(view: StageContext, mut say: impl FnMut(&dyn Display)) {
    let words = view.base.game.words();
    let game = view.base.game;
    let march = view.march;
    let unmet = |body| Some((body, march.cue(march.step, body).filter(|note| note.verdict.is_none())?.dodge));
    let Some((body, dodge)) =
        Body::ALL.into_iter().rev().filter(|&body| march.is_asked(body)).find_map(unmet)
    else {
        return;
    };
    let key = label(game, body, dodge);
    let way = arrow(game, body, direction(dodge));
    let verb = dodge.title(words);
    if game.scheme() == Scheme::Chord {
        say(&phrase!(
            words,
            "{body} must {verb}: press {key} and {way} together",
            body = body.title(words),
            verb,
            key,
            way
        ));
    } else {
        say(&phrase!(words, "{body} must {verb}: press {way}", body = body.title(words), verb, way));
    }
}

/// Draws each body's key, over her head.
fn draw_keys(view: StageContext, avatars: &StageAvatars, batch: &mut Batch) {
    let game = view.base.game;
    let art = view.base.art;
    for body in Body::ALL {
        if let Some(key) = key_for(game, body, Dodge::Hop) {
            let top = ((view.feet(body) - Vec2::Y * avatars.height_of(body)) / ZOOM - Vec2::Y * 118.0)
                .round()
                + vec2(0.0, (view.base.clock.throb() * 1.4).floor());
            art.keycap.draw(batch, &art.font, key, top, game.run.session.is_steered(body));
        }
    }
}

/// Returns the key to print on a body's cue. Where the others follow the leader, the cue's arrow is enough.
pub fn key_for<'a>(game: &GameState<'a>, body: Body, dodge: Dodge) -> Option<ButtonLabel<'a>> {
    (!game.scheme().latches()).then(|| label(game, body, dodge))
}

fn label<'a>(game: &GameState<'a>, body: Body, dodge: Dodge) -> ButtonLabel<'a> {
    if game.scheme() == Scheme::Chord {
        game.input.label(Action::Body(body))
    } else {
        arrow(game, body, direction(dodge))
    }
}

pub fn arrow<'a>(game: &GameState<'a>, body: Body, way: Direction) -> ButtonLabel<'a> {
    match (game.scheme(), game.input.steering.seats) {
        (_, Some(seats)) => {
            let seat = seats[body];
            game.input
                .devices
                .label_of(seat.device, Action::Direct(seat.cluster, way))
                .unwrap_or(ButtonLabel::UNBOUND)
        }
        (Scheme::Direct, _) => game.input.label(Action::Direct(DirectionButtonGroup(body as usize), way)),
        _ => game.input.label(Action::Go(way)),
    }
}

fn direction(dodge: Dodge) -> Direction {
    [Direction::Up, Direction::Down][dodge as usize]
}
