//! The bestiary: every foe as a shadow until she is met, and a page that fills as she is met and beaten.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Content, FoeClass, HallwayFoeRole};

use super::grid::{FOOT, Grid, MARGIN, TOP};
use crate::bestiary::{self, Entry, EntryKind, card_name};
use crate::pointer::Gesture;
use crate::screens::{Context, Next, Screen};
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::{SCREEN, ZOOM};
use crate::words::{Words, counted, phrase};

const CELL: Vec2 = vec2(22.0, 22.0);
const PITCH: f32 = 24.0;
const PAGE: Vec2 = vec2(204.0, TOP);
const PAGE_SIZE: Vec2 = vec2(SCREEN.x - MARGIN - PAGE.x, FOOT + 13.0 - TOP);
/// The box that she stands in, from the page's corner.
const STAND: Vec2 = vec2(3.0, 15.0);
const STAND_SIZE: Vec2 = vec2(100.0, 88.0);
const SMALL_ROW: f32 = 8.0;

#[derive(Debug)]
pub struct BestiaryScreen(Grid);

pub fn open(cx: &mut Context) -> Next {
    Next::open(BestiaryScreen(Grid::new(bestiary::entries(&cx.assets.data.content).count(), 8, 8)))
}

impl Screen for BestiaryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        self.0.press(button, cx, |_, _| ())
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.0.point(gesture, cx, |_, _| ())
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.0.update(cx)
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let career = &game.profile.career;
        let entries = in_order(&game.assets.data.content);
        let met = entries.iter().filter(|entry| entry.is_met(career)).count();
        let beaten = entries.iter().filter(|entry| entry.times_beaten(career) > 0).count();
        let count = format!(
            "{}",
            phrase!(words, "{met} met and {beaten} beaten, of {all}", met, beaten, all = entries.len())
        );
        self.0.draw_frame(pen, words.tr("Bestiary"), count);
        for (cell, place) in self.0.page() {
            let Some(&entry) = entries.get(cell) else { continue };
            let corner = vec2(MARGIN, TOP) + place * PITCH;
            let edge = if entry.times_beaten(career) > 0 { color_of(entry.kind()) } else { palette::SLATE };
            let face = if entry.is_met(career) { palette::DUSK } else { palette::SLATE };
            self.0.draw_cell(pen, cell, corner, CELL, [edge, face]);
            draw_figure(pen, entry, corner + vec2(CELL.x / 2.0, CELL.y - 2.0), false);
        }
        if let Some(&entry) = entries.get(self.0.cell) {
            draw_page(pen, entry);
        }
    }
}

fn in_order(content: &Content) -> Vec<Entry<'_>> {
    let mut entries: Vec<_> = bestiary::entries(content).collect();
    entries.sort_by_key(|entry| entry.kind());
    entries
}

fn color_of(kind: EntryKind) -> Color {
    match kind {
        EntryKind::Foe => palette::VIOLET,
        EntryKind::Elite => palette::FROST,
        EntryKind::HallwayFoe => palette::TEAL,
        EntryKind::MiniBoss => palette::FIRE,
        EntryKind::Boss => palette::GOLD,
    }
}

/// Draws her for her page if `is_large`, and otherwise for her cell. She is still and black until she is met.
fn draw_figure(pen: &mut Pen, entry: Entry, feet: Vec2, is_large: bool) {
    let context = pen.context;
    let is_met = entry.is_met(&context.game.profile.career);
    let tint = if is_met { Color::WHITE } else { Color::BLACK };
    let beat = if is_met { context.clock.cycle(1.0) } else { 0.0 };
    let class = match entry {
        Entry::Room(class) => class,
        Entry::Hallway(class) => {
            let scale = if is_large { 1.0 / ZOOM } else { 0.085 };
            return context.art.puppets.hallway_foe(&class.name).draw(pen.batch, feet, scale, beat, tint);
        }
    };
    let art = context.art.foe_named(class.ordinary_name());
    // On her page she shows her warning and her attack every other bar.
    let strip = match (context.clock.cycle(8.0) * 8.0) as u32 {
        5 | 6 if is_large && is_met => art.warn,
        7 if is_large && is_met => art.attack,
        _ => art.idle,
    };
    let scale = match (is_large, class.mini_boss) {
        (true, true) => 1.0,
        (true, false) => 2.0,
        (false, true) => 0.3,
        (false, false) => 0.6,
    };
    pen.batch.push(Sprite::new(strip.at(beat), feet).scale(Vec2::splat(scale)).tint(tint));
    if entry.kind() == EntryKind::Elite {
        let (place, scale) =
            if is_large { (vec2(-36.0, -66.0), 2.0) } else { (vec2(-6.0, -14.0), 2.0 / ZOOM) };
        let crown = Sprite::new(context.art.quirks.crown.frame(0), feet + place).scale(Vec2::splat(scale));
        pen.batch.push(crown.tint(if is_met { tint } else { palette::ASH }));
    }
}

fn draw_page(pen: &mut Pen, entry: Entry) {
    let words = pen.words();
    let game = pen.context.game;
    let career = &game.profile.career;
    let color = color_of(entry.kind());
    let width = PAGE_SIZE.x - 10.0;
    let at = |y: f32| PAGE + vec2(5.0, y);
    pen.cut_box(PAGE, PAGE_SIZE, palette::SLATE, palette::NIGHT);
    pen.fill(PAGE + STAND, STAND_SIZE, palette::DUSK);
    let feet = PAGE + STAND + vec2(STAND_SIZE.x / 2.0, STAND_SIZE.y - 5.0);
    let glow = Sprite::new(pen.context.art.glow, PAGE + STAND + STAND_SIZE / 2.0).scale(STAND_SIZE / 64.0);
    pen.batch.push(glow.tint(color.faded(0.55)));
    draw_figure(pen, entry, feet, true);
    let side = PAGE + STAND + vec2(STAND_SIZE.x + 5.0, 2.0);
    let side_width = PAGE.x + PAGE_SIZE.x - 5.0 - side.x;
    pen.fit(title_of(entry.kind(), words), side, side_width, color, Align::Left);

    if !entry.is_met(career) {
        pen.write("? ? ?", at(4.0), palette::ASH);
        pen.fit_paragraph(
            haunt_of(entry, words),
            at(108.0),
            TextBox::new(width, 3),
            palette::STONE,
            Align::Left,
        );
        return;
    }
    pen.fit(entry.title(), at(4.0), width, palette::GOLD, Align::Left);
    let mut y = 108.0;
    y += paragraph(pen, &lesson_of(entry, words), at(y), 2, palette::MARBLE);
    if let Entry::Room(class) = entry {
        y += draw_cards(pen, class, at(y));
    }
    let times = entry.times_beaten(career);
    if times == 0 {
        paragraph(pen, words.tr("Beat her to learn the rest."), at(y), 1, palette::ASH);
        return;
    }
    draw_numbers(pen, entry, side + Vec2::Y * 14.0, side_width);
    let beaten = format!("{}", counted!(words, "Beaten once", "Beaten {times} times", times));
    pen.fit(beaten, side + Vec2::Y * 76.0, side_width, palette::LEAF, Align::Left);
    if let Some(note) = game.assets.bestiary.on(entry) {
        paragraph(pen, note, at(y), ((PAGE_SIZE.y - y - 2.0) / 10.0) as usize, palette::SAND);
    }
}

/// Draws text across the page in at most `rows`, and returns the height that it takes with the gap after it.
fn paragraph(pen: &mut Pen, text: &str, at: Vec2, rows: usize, color: Color) -> f32 {
    let room = TextBox { width: PAGE_SIZE.x - 10.0, rows, pitch: 10.0 };
    pen.fit_paragraph(text, at, room, color, Align::Left);
    pen.wrap(text, room.width).count().min(rows) as f32 * room.pitch + 4.0
}

fn draw_numbers(pen: &mut Pen, entry: Entry, top: Vec2, width: f32) {
    let words = pen.words();
    let class = entry.class();
    let (hp, warning) = match entry {
        Entry::Room(class) => (words.tr("HP"), Some((words.tr("Warning beats"), class.warning.0 as i32))),
        Entry::Hallway(_) => (words.tr("HP per attack"), None),
    };
    let rows = [
        (hp, class.hp),
        (words.tr("Damage"), entry.blow().damage),
        (words.tr("Dodge"), class.dodge),
        (words.tr("Protection"), class.prot),
    ];
    for (row, (label, number)) in rows.into_iter().chain(warning).enumerate() {
        let at = top + Vec2::Y * row as f32 * 11.0;
        let spare = width - pen.width(number) - 3.0;
        pen.fit(label, at, spare, palette::STONE, Align::Left);
        pen.text(number, at + Vec2::X * width, palette::MARBLE, Align::Right);
    }
}

/// Lists a boss's cards, with those that were captured lit. Returns their height.
fn draw_cards(pen: &mut Pen, boss: &FoeClass, top: Vec2) -> f32 {
    let words = pen.words();
    let career = &pen.context.game.profile.career;
    let mut height = 0.0;
    for (phase, card) in (0..=boss.phases.len()).filter_map(|phase| Some((phase, boss.card(phase)?))) {
        let at = top + Vec2::Y * height;
        let is_captured = career.captured.contains(&card_name(boss, phase));
        let color = if is_captured { palette::GOLD } else { palette::ASH };
        pen.cut_box(at - Vec2::Y, vec2(5.0, 7.0), color, if is_captured { color } else { palette::INK });
        let title = format!("{}: {}", card.sign, card.name);
        pen.fit_scaled(title, at + Vec2::X * 8.0, PAGE_SIZE.x - 50.0, color, Align::Left, 2.0 / ZOOM);
        if is_captured {
            pen.small(words.tr("Captured"), at + Vec2::X * (PAGE_SIZE.x - 10.0), palette::LEAF, Align::Right);
        }
        height += SMALL_ROW;
    }
    if height > 0.0 { height + 2.0 } else { 0.0 }
}

fn title_of(kind: EntryKind, words: &Words) -> &str {
    match kind {
        EntryKind::Foe => words.tr("Foe"),
        EntryKind::Elite => words.tr("Elite"),
        EntryKind::HallwayFoe => words.tr("Hallway foe"),
        EntryKind::MiniBoss => words.tr("Mini boss"),
        EntryKind::Boss => words.tr("Boss"),
    }
}

/// Returns where to look for a foe who has not been met.
fn haunt_of<'a>(entry: Entry, words: &'a Words) -> &'a str {
    match entry.kind() {
        _ if matches!(entry, Entry::Hallway(class) if class.role.is_common()) => {
            words.tr("Not yet met. She lies in ambush in hallways.")
        }
        EntryKind::Foe => words.tr("Not yet met. Try other themes, and longer runs."),
        EntryKind::Elite => words.tr("Not yet met. Elites wait deep in a run."),
        EntryKind::HallwayFoe => words.tr("Not yet met. Each theme's hallways have a foe of their own."),
        EntryKind::MiniBoss => words.tr("Not yet met. She guards a way on."),
        EntryKind::Boss => words.tr("Not yet met. She ends an episode of the campaign."),
    }
}

/// A hallway foe's lesson is written to follow her name, and a common ambusher has none of her own.
fn lesson_of(entry: Entry, words: &Words) -> String {
    let lesson = match entry {
        Entry::Hallway(class) if class.lesson.is_empty() && class.role == HallwayFoeRole::Charges => {
            words.tr("She reaches all three on one beat. Dodge as a chord")
        }
        Entry::Hallway(class) if class.lesson.is_empty() => {
            words.tr("Her shot runs down the file. Dodge in a round")
        }
        _ => entry.lesson(),
    };
    let mut letters = lesson.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
