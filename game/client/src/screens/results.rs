//! How a run ended: what happened and where, the build, the score and the grades.

use hecatia_engine::draw::{Align, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::Journey;
use hecatia_sim::party::HarmSource;
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::{Grade, ScoreParts};
use hecatia_sim::session::Session;
use hecatia_sim::units::{Aspect, Body, RunVariant};
use hecatia_worldgen::WorldParams;

use super::menu::{MenuLayout, RowList};
use super::play::pause::quit;
use super::{Next, Page, Row, RunCommand, ScreenInfo};
use crate::GameState;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::views::widgets::FormattedTime;
use crate::views::won_room::color_of;
use crate::words::{HasTitle, Words, counted, phrase};

/// The edges of the two columns: the score, and the grades over the build.
const SCORE: (f32, f32) = (16.0, 200.0);
const BUILD: (f32, f32) = (218.0, 384.0);
const COLUMNS_TOP: f32 = 84.0;
/// What the foe and the speaker leave free between them.
const ABOUT_WIDTH: f32 = 268.0;
/// With less of the beats in time than this percentage, the beat was the trouble, whoever dealt the last blow.
const OUT_OF_TIME: i64 = 40;

#[derive(Debug)]
pub struct ResultsScreen;

impl Page for ResultsScreen {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![quit::garden_row(words)];
        if quit::can_restart(game.run) {
            if let Some(params) = game.profile.saves.active().and_then(|(info, _)| info.source.params()) {
                rows.push(Row::button(words.tr("A new seed"), move |cx| {
                    let seed = Some(cx.profile.next_world.seed).filter(|&it| it != params.seed);
                    let seed = seed.unwrap_or(params.seed.wrapping_add(1));
                    // A daily's twist belongs to its own seed.
                    let variant = RunVariant { twist: None, ..params.variant };
                    Next::Run(RunCommand::SetOut(WorldParams { seed, variant, ..params }))
                }));
            }
            rows.push(Row::button(words.tr("The same again"), |_| Next::Run(RunCommand::Restart)));
        }
        rows.push(quit::title_row(words));
        rows
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "results",
            muffles_music: false,
            must_be_answered: true,
            is_a_pause: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let session = &pen.context.game.run.session;
        let Some((journey, parts)) = session.journey.as_ref().zip(ScoreParts::of(session)) else { return };
        pen.shade(Vec2::ZERO, SCREEN, 1.0);
        pen.panel(0.0, SCREEN);
        pen.fill(vec2(SCORE.0, COLUMNS_TOP - 6.0), vec2(BUILD.1 - SCORE.0, 1.0), palette::SLATE);
        crate::views::remarks::draw_on_results(pen, COLUMNS_TOP - 17.0);
        draw_ending(pen, journey, &parts);
        draw_score(pen, &parts);
        draw_grades(pen, journey, parts.grade);
        draw_build(pen, COLUMNS_TOP + 31.0);
        super::earnings::draw(pen, vec2(BUILD.0, COLUMNS_TOP + 91.0), BUILD.1 - BUILD.0);
        list.draw_across(pen, SCREEN.y - 20.0, true);
    }
}

fn draw_ending(pen: &mut Pen, journey: &Journey, parts: &ScoreParts) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let time = FormattedTime(session.played.0 / 1_000_000);
    let seed = journey.world.seed;
    let name = match journey.world.variant.aspect {
        Aspect::Usual => journey.world.name.clone(),
        aspect => format!("{} · {}", journey.world.name, aspect.title(words)),
    };
    let about = match pen.context.game.run_code() {
        Some(code) => phrase!(words, "{name} · code {code} · {time}", name, code, time).to_string(),
        None => phrase!(words, "{name}  ·  seed {seed}  ·  {time}", name, seed, time).to_string(),
    };
    pen.fit(about, vec2(MIDDLE, 26.0), ABOUT_WIDTH, palette::STONE, Align::Centre);
    let seen = journey.exploration.rooms_seen();
    let rooms = journey.world.rooms.len();
    if matches!(journey.outcome, Some((Outcome::Won, _))) {
        pen.line(words.tr("Every stone is broken!"), 8.0, palette::GOLD, 2.0);
        let hits = session.party().groove.tally.hits;
        let text = match session.content.rules.rhythm {
            Some(_) => {
                phrase!(words, "Rooms seen: {seen} of {rooms}  ·  Hits taken: {hits}", seen, rooms, hits)
                    .to_string()
            }
            None => phrase!(words, "Rooms seen: {seen} of {rooms}", seen, rooms).to_string(),
        };
        return pen.line(text, 41.0, palette::MARBLE, 1.0);
    }
    pen.line(words.tr("All three have fallen"), 8.0, palette::BLOSSOM, 2.0);
    let place = journey.title_of(journey.at);
    if let Some(HarmSource::Foe(kind)) = session.party().blame {
        let foe = session.content.foe(kind);
        let scale = if foe.mini_boss { 0.5 } else { 1.0 };
        let frame = pen.context.art.foes[kind.0].idle.at(pen.context.clock.cycle(1.0));
        pen.batch.push(Sprite::new(frame, vec2(SCORE.0 + 14.0, 34.0)).scale(Vec2::splat(scale)));
    }
    let (cause, advice) = cause_and_advice(session, parts, words);
    pen.line(
        counted!(
            words,
            "They fell in {place}, with {seen} of {rooms} room seen",
            "They fell in {place}, with {seen} of {rooms} rooms seen",
            rooms,
            place,
            seen
        ),
        36.0,
        palette::MARBLE,
        1.0,
    );
    pen.line(cause, 46.0, palette::BLOSSOM, 1.0);
    pen.line(advice, 56.0, palette::STONE, 1.0);
}

fn cause_and_advice<'a>(session: &'a Session, parts: &ScoreParts, words: &'a Words) -> (String, &'a str) {
    let (cause, lesson) = cause_of_defeat(session, words);
    if session.content.rules.rhythm.is_some() && parts.rhythm.count < OUT_OF_TIME {
        (cause, words.tr("Options, Rhythm can calibrate the beat or slow it down"))
    } else {
        (cause, lesson)
    }
}

/// Returns what dealt the last blow, and the lesson in it.
pub(crate) fn cause_of_defeat<'a>(session: &'a Session, words: &'a Words) -> (String, &'a str) {
    match session.party().blame {
        Some(HarmSource::Foe(kind)) => {
            let foe = session.content.foe(kind);
            (phrase!(words, "The last blow: {foe}", foe = foe.title).to_string(), &*foe.lesson)
        }
        Some(HarmSource::Hallway) => (
            words.tr("A hallway had the last word").to_owned(),
            words.tr("Hop or duck with only the body who is cued"),
        ),
        Some(HarmSource::Hazard(kind)) => {
            let class = session.content.hazard(kind);
            (phrase!(words, "The last blow: {foe}", foe = class.title).to_string(), &*class.lesson)
        }
        Some(HarmSource::Goal(goal)) => {
            let (cause, lesson) = crate::views::goal_lines::of_defeat(goal);
            (words.tr(cause).to_owned(), words.tr(lesson))
        }
        Some(HarmSource::Rule(rule)) => {
            let rule = session.content.run_rule(rule);
            (
                phrase!(words, "The last blow: {foe}", foe = words.tr(&rule.title)).to_string(),
                words.tr(&rule.about),
            )
        }
        Some(HarmSource::Hunger) => {
            (words.tr("They starved").to_owned(), words.tr("The shop says how many meals the way will take"))
        }
        None => (String::new(), ""),
    }
}

/// Draws the parts that the run's rules give points for, and the total.
fn draw_score(pen: &mut Pen, parts: &ScoreParts) {
    let words = pen.words();
    let game = pen.context.game;
    let rules = game.run.session.content.rules.score;
    let scores_play = rules.play.is_some();
    let lines = [
        (words.tr("Stones broken"), parts.stones, "", true),
        (words.tr("Beats in time"), parts.rhythm, "%", scores_play),
        (words.tr("Best chain"), parts.chain, "", scores_play),
        (words.tr("Trinities"), parts.trinities, "", scores_play),
        (words.tr("Cards captured"), parts.captures, "", parts.captures.count > 0),
        (words.tr("Beats under par"), parts.beats_saved, "", scores_play),
        (words.tr("Clean runs"), parts.clean_runs, "", true),
        (words.tr("Obols and loot"), parts.wealth, "", rules.obol != 0),
        (words.tr("Falls"), parts.falls, "", parts.falls.count > 0),
        (words.tr("Seconds under par"), parts.seconds_saved, "", rules.second_saved != 0),
    ];
    let mut y = COLUMNS_TOP;
    for (name, part, unit, _) in lines.into_iter().filter(|line| line.3) {
        let count = format!("{}{unit}", part.count);
        pen.fit(
            name,
            vec2(SCORE.0, y),
            SCORE.1 - 54.0 - pen.width(&count) - SCORE.0,
            palette::STONE,
            Align::Left,
        );
        pen.text(count, vec2(SCORE.1 - 50.0, y), palette::MARBLE, Align::Right);
        pen.text(part.points, vec2(SCORE.1, y), palette::STONE, Align::Right);
        y += LINE;
    }
    pen.fill(vec2(SCORE.0, y), vec2(SCORE.1 - SCORE.0, 1.0), palette::SLATE);
    pen.write(words.tr("Score"), vec2(SCORE.0, y + 8.0), palette::GOLD);
    let style = TextStyle::new(palette::GOLD).align(Align::Right).scale(2.0);
    pen.context.art.font.draw(pen.batch, parts.total(), vec2(SCORE.1, y + 5.0), style);
    // A place with no score under it is nothing to tell.
    let Some(score) = game.profile.saves.score().filter(|score| score.points > 0) else { return };
    let rivals = game.profile.saves.records.rivals(score.params);
    let at = vec2(SCORE.0, y + 24.0);
    match rivals.clone().position(|&it| it == score).filter(|place| place + 1 < rivals.count()) {
        Some(0) if let level @ 1.. = score.params.variant.lunacy.0 => {
            pen.write(phrase!(words, "Your best, at Lunacy {level}!", level), at, palette::GOLD)
        }
        Some(0) => pen.write(words.tr("Your best, at this size and skill!"), at, palette::GOLD),
        Some(index) => {
            pen.write(phrase!(words, "Number {place} among your best", place = index + 1), at, palette::STONE)
        }
        None => {}
    }
}

/// Draws the run's grade, and how many fights had each.
fn draw_grades(pen: &mut Pen, journey: &Journey, grade: Option<Grade>) {
    let Some(grade) = grade else { return };
    let style = TextStyle::new(color_of(grade)).align(Align::Centre).scale(4.0);
    pen.context.art.font.draw(pen.batch, grade.name(), vec2(BUILD.0 + 14.0, COLUMNS_TOP), style);
    pen.fit(
        pen.words().tr("Fights, by grade"),
        vec2(BUILD.0 + 38.0, COLUMNS_TOP),
        130.0,
        palette::STONE,
        Align::Left,
    );
    for (grade, count) in Grade::ALL.into_iter().zip(journey.score.grades) {
        let at = vec2(BUILD.0 + 38.0 + 26.0 * f32::from(grade as u8), COLUMNS_TOP + 16.0);
        let opacity = if count > 0 { 1.0 } else { 0.35 };
        pen.write(grade.name(), at, color_of(grade).faded(opacity));
        pen.write(count, at + Vec2::X * 8.0, palette::MARBLE.faded(opacity));
    }
}

/// Draws each body's charms and trinkets, and then the duets.
fn draw_build(pen: &mut Pen, top: f32) {
    let party = pen.context.game.run.session.party();
    let art = pen.context.art;
    let cell = |column: f32, row: f32| vec2(BUILD.0 + 24.0 + 22.0 * column, top + 9.0 + 19.0 * row);
    for body in Body::ALL {
        let row = f32::from(body as u8);
        pen.icon(art.bodies[body].planet, cell(-0.85, row));
        for (column, held) in (0_u8..).zip(party[body].charms) {
            let at = cell(column.into(), row);
            pen.fill(at - 9.0, Vec2::splat(18.0), palette::DUSK);
            let Some(held) = held else { continue };
            pen.icon(art.charms[held.id.0], at);
            if held.rank > 1 {
                pen.text(held.rank, at + vec2(10.0, 2.0), palette::GOLD, Align::Right);
            }
        }
        for (column, item) in (0_u8..).zip(party[body].trinkets.into_iter().flatten()) {
            pen.icon(art.items[item.0], cell(3.2 + f32::from(column), row));
        }
    }
    for (index, duet) in (0_u8..6).zip(&party.charms.duets) {
        pen.icon(art.charms[duet.0], cell(5.3 + 0.8 * f32::from(index / 3), f32::from(index % 3)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::on_route;

    #[test]
    fn a_player_who_seldom_hit_the_beat_is_told_of_calibration_and_not_of_the_last_blow() {
        let (mut game, _) = on_route(2, 0);
        game.run.session.place.party_mut().blame = Some(HarmSource::Hunger);
        let session = &game.run.session;
        let mut parts = ScoreParts::of(session).unwrap();
        for (percent, word) in [(39, "calibrate"), (40, "meals")] {
            parts.rhythm.count = percent;
            assert!(cause_and_advice(session, &parts, &game.assets.words).1.contains(word), "at {percent}%");
        }
    }
}
