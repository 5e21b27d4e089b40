//! The wardrobe: the outfits in a list, and the three trying on the one under the cursor.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Direction};

use super::grid::{FOOT, Grid, MARGIN, TOP};
use crate::outbox::MenuSound;
use crate::pointer::Gesture;
use crate::profile::Outfit;
use crate::screens::{Context, Next, Screen};
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::{SCREEN, ZOOM};
use crate::words::{HasTitle, phrase};

const CELL: Vec2 = vec2(132.0, 35.0);
const PITCH: f32 = 39.0;
const PAGE: Vec2 = vec2(146.0, TOP);
const PAGE_SIZE: Vec2 = vec2(SCREEN.x - MARGIN - PAGE.x, FOOT - TOP - 6.0);
/// The floor that the three stand on, from the page's top.
const FLOOR: f32 = 132.0;
const TURNS: [Direction; 4] = [Direction::Down, Direction::Left, Direction::Up, Direction::Right];

#[derive(Debug)]
pub struct WardrobeScreen(Grid);

pub fn open(cx: &mut Context) -> Next {
    let mut grid = Grid::new(Outfit::ALL.len(), 1, Outfit::ALL.len());
    grid.cell = cx.profile.outfit() as usize;
    Next::open(WardrobeScreen(grid))
}

fn wear(cell: usize, cx: &mut Context) {
    let outfit = Outfit::ALL[cell];
    if cx.profile.has_outfit(outfit) {
        outfit.name().clone_into(&mut cx.profile.career.outfit);
        cx.outbox.chime(MenuSound::Coin);
    } else {
        cx.outbox.chime(MenuSound::Refused);
    }
}

impl Screen for WardrobeScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        self.0.press(button, cx, wear)
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.0.point(gesture, cx, wear)
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.0.update(cx)
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let profile = pen.context.game.profile;
        self.0.draw_frame(pen, words.tr("Wardrobe"), words.tr("Clothes change no rule"));
        for (cell, place) in self.0.page() {
            let outfit = Outfit::ALL[cell];
            let corner = vec2(MARGIN, TOP + place.y * PITCH);
            let (edge, color, state) = match profile.has_outfit(outfit) {
                true if profile.outfit() == outfit => (palette::GOLD, palette::GOLD, words.tr("Worn")),
                true => (palette::SLATE, palette::MARBLE, ""),
                false => (palette::SLATE, palette::ASH, words.tr("Not yet sewn")),
            };
            self.0.draw_cell(pen, cell, corner, CELL, [edge, palette::DUSK]);
            for body in Body::ALL {
                let figure =
                    pen.context.art.outfits.of(outfit)[body].poses[Direction::Down as usize].idle.frame(0);
                let tint = if profile.has_outfit(outfit) { Color::WHITE } else { palette::ASH };
                let feet = corner + vec2(13.0 + 20.0 * body as usize as f32, CELL.y - 5.0);
                pen.batch.push(Sprite::new(figure, feet).tint(tint));
            }
            pen.fit(outfit.title(words), corner + vec2(68.0, 8.0), CELL.x - 71.0, color, Align::Left);
            pen.fit(state, corner + vec2(68.0, 20.0), CELL.x - 71.0, color, Align::Left);
        }
        draw_preview(pen, Outfit::ALL[self.0.cell]);
    }
}

/// Shows each body as she is on the stage, and beside that as she is in a room, turning round.
fn draw_preview(pen: &mut Pen, outfit: Outfit) {
    let words = pen.words();
    let context = pen.context;
    let (art, beat) = (context.art, context.clock.cycle(1.0));
    pen.cut_box(PAGE, PAGE_SIZE, palette::SLATE, palette::NIGHT);
    pen.fill(PAGE + 3.0, vec2(PAGE_SIZE.x - 6.0, FLOOR - 13.0), palette::DUSK);
    pen.fill(PAGE + vec2(3.0, FLOOR - 10.0), vec2(PAGE_SIZE.x - 6.0, 20.0), palette::SLATE);
    let facing = TURNS[(context.clock.cycle(8.0) * 4.0) as usize % TURNS.len()];
    for body in Body::ALL {
        let feet = PAGE + vec2(29.0 + 79.0 * body as usize as f32, FLOOR);
        let glow = Sprite::new(art.glow, feet + vec2(12.0, -58.0)).scale(vec2(1.2, 1.9));
        pen.batch.push(glow.tint(palette::BODIES[body].faded(0.45)));
        art.puppets.hero(outfit, body).draw(pen.batch, feet, 1.15 / ZOOM, beat, Color::WHITE);
        let small = art.outfits.of(outfit)[body].poses[facing as usize].idle.at(beat);
        pen.batch.push(Sprite::new(small, feet + vec2(38.0, 4.0)).scale(Vec2::splat(4.0 / ZOOM)));
    }
    let at = |y: f32| PAGE + vec2(PAGE_SIZE.x / 2.0, y);
    let width = PAGE_SIZE.x - 12.0;
    pen.fit_paragraph(
        outfit.about(words),
        at(FLOOR + 17.0),
        TextBox::new(width, 2),
        palette::MARBLE,
        Align::Centre,
    );
    let profile = context.game.profile;
    if !profile.has_outfit(outfit) {
        let how = words.tr("Fairies will sew it. Ask in the nursery");
        pen.fit(how, at(FLOOR + 45.0), width, palette::FIRE, Align::Centre);
    } else if profile.outfit() != outfit {
        let confirm = pen.confirm_label();
        pen.fit(
            phrase!(words, "{confirm}: wear it", confirm),
            at(FLOOR + 45.0),
            width,
            palette::STONE,
            Align::Centre,
        );
    }
}
