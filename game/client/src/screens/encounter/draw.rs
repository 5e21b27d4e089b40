//! Draws an encounter: the figure and her words above, the choices under them, and the party along the foot.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Choice, Payer, Term};
use hecatia_sim::journey::Meeting;
use hecatia_sim::units::Body;

use super::term_text::{self, Piece};
use super::{EncounterReply, meeting};
use crate::pointer::Target;
use crate::screens::menu::RowList;
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::words::{counted, phrase};

const MARGIN: f32 = 12.0;
const WIDTH: f32 = SCREEN.x - 2.0 * MARGIN;
/// The alcove that the figure stands in, at twice her size.
const ALCOVE: Vec2 = vec2(76.0, 74.0);
const WORDS_LEFT: f32 = MARGIN + ALCOVE.x + 8.0;
const WORDS_WIDTH: f32 = SCREEN.x - MARGIN - WORDS_LEFT;
const TOP: f32 = 10.0;
const ROWS_TOP: f32 = TOP + ALCOVE.y + 4.0;
const ROW: Vec2 = vec2(WIDTH, 25.0);
const GLOSSARY_TOP: f32 = 194.0;
const PARTY_TOP: f32 = 209.0;
const CARD: Vec2 = vec2(104.0, 70.0);
const BACK_WIDTH: f32 = WIDTH - 3.0 * (CARD.x + 3.0);

pub fn choices(pen: &mut Pen, cursor: usize) {
    let Some(meeting) = meeting(pen.context.game.run) else { return };
    let (words, party) = (pen.words(), pen.context.game.run.session.party());
    draw_frame(pen, meeting, meeting.text);
    for (index, choice) in meeting.choices.iter().enumerate() {
        let corner = vec2(MARGIN, ROWS_TOP + index as f32 * (ROW.y + 1.0));
        let obstacles = Body::ALL.map(|body| term_text::obstacle(choice, body, party, words));
        let obstacle = obstacles[0].filter(|_| obstacles.iter().all(Option::is_some));
        draw_button(pen, index, index == cursor, corner, ROW);
        draw_choice(pen, choice, corner, index == cursor, obstacle);
    }
    if let Some(choice) = meeting.choices.get(cursor) {
        draw_glossary(pen, choice);
    }
}

pub fn bodies(pen: &mut Pen, heading: &str, choice: usize, list: &RowList) {
    let Some(meeting) = meeting(pen.context.game.run) else { return };
    let Some(choice) = meeting.choices.get(choice) else { return };
    let (words, party) = (pen.words(), pen.context.game.run.session.party());
    draw_frame(pen, meeting, meeting.text);
    draw_choice(pen, choice, vec2(MARGIN, ROWS_TOP), true, None);
    pen.text(heading, vec2(SCREEN.x - MARGIN - 5.0, ROWS_TOP + 4.0), palette::MARBLE, Align::Right);
    for (index, row) in list.rows.iter().enumerate() {
        let corner = vec2(MARGIN + index as f32 * (CARD.x + 3.0), ROWS_TOP + ROW.y + 5.0);
        let is_current = index == list.cursor;
        let Some(&body) = Body::ALL.get(index) else {
            draw_button(pen, index, is_current, corner, CARD.with_x(BACK_WIDTH));
            let at = corner + vec2(BACK_WIDTH / 2.0, CARD.y / 2.0 - 4.0).round();
            pen.fit(&row.label, at, BACK_WIDTH - 4.0, label_color(is_current), Align::Centre);
            continue;
        };
        draw_button(pen, index, is_current, corner, CARD);
        let obstacle = term_text::obstacle(choice, body, party, words);
        let tint = if obstacle.is_some() { palette::SLATE } else { Color::WHITE };
        let bob = if is_current { (2.0 * pen.context.clock.throb()).round() } else { 0.0 };
        let figure = Sprite::new(pen.context.art.bodies[body].standing(), corner + vec2(24.0, 61.0 - bob));
        pen.batch.push(figure.scale(Vec2::splat(2.0)).tint(tint));
        let left = corner + vec2(48.0, 12.0);
        pen.fit(&row.label, left, CARD.x - 52.0, palette::BODIES[body], Align::Left);
        let stake = obstacle.or(term_text::at_stake(choice, body, party));
        let note = stake.map_or_else(|| after_paying(pen, choice, body), str::to_owned);
        let color = if obstacle.is_some() { palette::FIRE } else { palette::MARBLE };
        pen.fit_paragraph(&note, left + Vec2::Y * 14.0, TextBox::new(CARD.x - 51.0, 3), color, Align::Left);
    }
    draw_glossary(pen, choice);
}

pub fn reply(pen: &mut Pen, reply: &EncounterReply, list: &RowList) {
    let Some(meeting) = meeting(pen.context.game.run) else { return };
    let Some(choice) = meeting.choices.get(reply.choice) else { return };
    let (words, party) = (pen.words(), pen.context.game.run.session.party());
    let lost = choice.gamble.as_ref().filter(|_| reply.is_lost);
    draw_frame(pen, meeting, lost.map_or(&choice.reply, |it| &it.reply));
    let body = (choice.who != Payer::All).then_some(reply.body);
    let list_of = |terms| term_text::of_terms(terms, choice.who, body, party, words);
    let mut at = vec2(MARGIN + 5.0, ROWS_TOP + 4.0);
    pen.fit(&choice.label, at, WIDTH - 10.0, palette::STONE, Align::Left);
    let luck = choice.gamble.as_ref().map(|gamble| {
        let (verdict, terms) =
            if reply.is_lost { (words.tr("Lost!"), &gamble.lose) } else { (words.tr("Won!"), &gamble.win) };
        [vec![(verdict.to_owned(), palette::GOLD)], list_of(terms)].concat()
    });
    for pieces in [list_of(&choice.terms)].into_iter().chain(luck).filter(|it| !it.is_empty()) {
        at.y += LINE + 1.0;
        draw_pieces(pen, &pieces, at, 1.0);
    }
    let is_a_surprise =
        choice.all_terms().any(|it| matches!(it, Term::AnyTrinket | Term::AnyLoot | Term::AnyProvision));
    for (index, &item) in reply.found.iter().filter(|_| is_a_surprise).take(4).enumerate() {
        let corner = at + vec2(WIDTH / 2.0 * (index % 2) as f32, LINE + 7.0 + 17.0 * (index / 2) as f32);
        pen.icon(pen.context.art.items[item.0], corner + vec2(8.0, 3.0));
        pen.fit(&party.content.item(item).title, corner + Vec2::X * 20.0, 160.0, palette::GOLD, Align::Left);
    }
    let corner = vec2(MIDDLE - 50.0, ROWS_TOP + 3.0 * (ROW.y + 1.0) + 6.0);
    draw_button(pen, 0, true, corner, vec2(100.0, 17.0));
    pen.fit(&list.rows[0].label, corner + vec2(50.0, 5.0), 96.0, palette::GOLD, Align::Centre);
    draw_glossary(pen, choice);
}

/// Says what her HP, stress and hunger would come to.
fn after_paying(pen: &Pen, choice: &Choice, body: Body) -> String {
    let (words, her) = (pen.words(), &pen.context.game.run.session.party()[body]);
    let change = |term: &Term| match *term {
        Term::Hurt(damage) => {
            Some(phrase!(words, "{hp} → {left} HP", hp = her.hp(), left = her.hp() - damage).to_string())
        }
        Term::Stress(_) | Term::Calm(_) => {
            Some(phrase!(words, "Has {stress} stress", stress = her.stress).to_string())
        }
        Term::Hunger(by) => {
            Some(phrase!(words, "{hunger}% hungry then", hunger = her.hunger.percent() + by).to_string())
        }
        _ => None,
    };
    choice.terms.iter().find_map(change).unwrap_or_default()
}

fn draw_frame(pen: &mut Pen, meeting: Meeting, text: &str) {
    let (art, clock) = (pen.context.art, pen.context.clock);
    pen.shade(Vec2::splat(2.0), SCREEN - 4.0, 1.0);
    pen.panel(0.0, SCREEN);
    let corner = vec2(MARGIN, TOP);
    pen.fill(corner, ALCOVE, palette::SLATE);
    pen.fill(corner + 1.0, ALCOVE - 2.0, palette::DUSK);
    pen.fill(corner + vec2(1.0, ALCOVE.y - 13.0), vec2(ALCOVE.x - 2.0, 12.0), palette::SLATE);
    pen.batch.push(
        Sprite::new(art.glow, corner + ALCOVE / 2.0)
            .scale(Vec2::splat(1.125))
            .tint(palette::IVORY.faded(0.5)),
    );
    let feet = corner + vec2(ALCOVE.x / 2.0, ALCOVE.y - 8.0);
    for frame in [art.effects.shadow.frame(0), art.encounters.figures[meeting.id.0].at(clock.cycle(2.0))] {
        pen.batch.push(Sprite::new(frame, feet).scale(Vec2::splat(2.0)));
    }
    let title = vec2(WORDS_LEFT, TOP + 2.0);
    pen.fit(&meeting.encounter.title, title, WORDS_WIDTH - 80.0, palette::GOLD, Align::Left);
    let (words, choose) = (pen.words(), pen.confirm_label());
    pen.fit(
        phrase!(words, "{choose}: choose", choose),
        title + Vec2::X * WORDS_WIDTH,
        76.0,
        palette::ASH,
        Align::Right,
    );
    pen.fit_paragraph(
        text,
        title + Vec2::Y * (LINE + 4.0),
        TextBox::new(WORDS_WIDTH, 5),
        palette::MARBLE,
        Align::Left,
    );
    draw_party(pen);
}

/// Draws all that a choice may cost: each body's HP, stress and hunger, and the obols, meals and bombs.
fn draw_party(pen: &mut Pen) {
    let (words, art) = (pen.words(), pen.context.art);
    let party = pen.context.game.run.session.party();
    pen.fill(vec2(MARGIN, PARTY_TOP - 3.0), vec2(WIDTH, 1.0), palette::SLATE);
    for body in Body::ALL {
        let her = &party[body];
        let at = vec2(MARGIN + 100.0 * f32::from(body as u8), PARTY_TOP + 1.0);
        pen.icon(art.bodies[body].planet, at + vec2(5.0, 3.0));
        let hp = phrase!(words, "{hp}/{most} HP", hp = her.hp(), most = her.max_hp()).to_string();
        pen.fit(hp, at + Vec2::X * 13.0, 82.0, palette::BODIES[body], Align::Left);
        let rest = phrase!(
            words,
            "Stress {stress} · hunger {hunger}%",
            stress = her.stress,
            hunger = her.hunger.percent()
        )
        .to_string();
        pen.fit_scaled(rest, at + vec2(1.0, LINE + 1.0), 96.0, palette::STONE, Align::Left, 2.0 / 3.0);
    }
    let right = vec2(SCREEN.x - MARGIN, PARTY_TOP + 1.0);
    let obols = party.pack.obols;
    pen.fit(
        counted!(words, "{obols} obol", "{obols} obols", obols),
        right,
        74.0,
        palette::GOLD,
        Align::Right,
    );
    let stock =
        phrase!(words, "Meals {meals} · bombs {bombs}", meals = party.meals(), bombs = party.pack.bombs())
            .to_string();
    pen.fit_scaled(stock, right + Vec2::Y * (LINE + 1.0), 76.0, palette::STONE, Align::Right, 2.0 / 3.0);
}

fn draw_button(pen: &mut Pen, index: usize, is_current: bool, corner: Vec2, size: Vec2) {
    pen.hotspot(Target::Item(index), corner, size);
    pen.fill(corner, size, if is_current { palette::GOLD } else { palette::SLATE });
    pen.fill(corner + 1.0, size - 2.0, if is_current { palette::DUSK } else { palette::INK });
}

fn draw_choice(pen: &mut Pen, choice: &Choice, corner: Vec2, is_current: bool, obstacle: Option<&str>) {
    let pieces = term_text::of_choice(choice, None, pen.context.game.run.session.party(), pen.words());
    let at = corner + vec2(5.0, if pieces.is_empty() { 9.0 } else { 4.0 });
    let color = if obstacle.is_some() { palette::ASH } else { label_color(is_current) };
    pen.fit(&choice.label, at, WIDTH - 110.0, color, Align::Left);
    if let Some(obstacle) = obstacle {
        pen.fit(obstacle, at + Vec2::X * (WIDTH - 10.0), 96.0, palette::FIRE, Align::Right);
    }
    draw_pieces(pen, &pieces, at + Vec2::Y * (LINE - 1.0), if obstacle.is_some() { 0.55 } else { 1.0 });
}

/// Draws pieces in one line, smaller if they would not fit.
fn draw_pieces(pen: &mut Pen, pieces: &[Piece], mut at: Vec2, opacity: f32) {
    const GAP: f32 = 4.0;
    let width: f32 = pieces.iter().map(|(text, _)| pen.width(text) + GAP).sum();
    let scale = ((WIDTH - 6.0) / width).min(1.0);
    for (text, color) in pieces {
        pen.scaled(text, at, color.faded(opacity), Align::Left, scale);
        at.x += (pen.width(text) + GAP) * scale;
    }
}

fn draw_glossary(pen: &mut Pen, choice: &Choice) {
    let text = term_text::glossary(choice, pen.context.game.run.session.party(), pen.words());
    let room = TextBox { width: WIDTH - 4.0, rows: 1, pitch: LINE - 2.0 };
    pen.fit_paragraph(&text, vec2(MARGIN + 2.0, GLOSSARY_TOP), room, palette::FROST, Align::Left);
}

fn label_color(is_current: bool) -> Color {
    if is_current { palette::GOLD } else { palette::MARBLE }
}
