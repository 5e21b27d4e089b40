//! The list of pieces, and the three bodies who dance to the one that is playing.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::vec2;

use super::open_panel;
use crate::controls::Action;
use crate::screens::{Arrangement, MusicRoom, PIECES};
use crate::storage;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::{phrase, tr};
use hecatia_sim::units::{Body, Direction};

const LEFT: f32 = MIDDLE - 122.0;
/// The middle of the column beside the list.
const ASIDE: f32 = MIDDLE + 92.0;

pub fn draw(pen: &mut Pen, room: &MusicRoom) {
    let top = open_panel(pen, tr("Music"), (PIECES.len() + 2) as f32 * LINE + 8.0);
    for (index, name) in PIECES.into_iter().enumerate() {
        let at = vec2(LEFT, top + index as f32 * LINE);
        if index == room.cursor {
            pen.fill(at - vec2(10.0, 2.0), vec2(184.0, LINE), palette::SLATE);
        }
        if index == room.playing {
            pen.fill(
                at + vec2(-7.0, 6.0),
                vec2(3.0, -(2.0 + 4.0 * pen.scene.clock.throb()).round()),
                palette::GOLD,
            );
        }
        let title = pen.clipped(storage::title_of_piece(name), 172.0);
        pen.write(title, at, if index == room.playing { palette::GOLD } else { palette::MARBLE });
    }

    let Arrangement { is_variation, stones, motifs } = room.arrangement;
    pen.text(PIECES[room.playing], vec2(ASIDE, top), palette::STONE, Align::Centre);
    for body in Body::ALL {
        let feet = vec2(ASIDE + 26.0 * (body as usize as f32 - 1.0), top + 66.0);
        let hop = if motifs[body] { (3.0 * pen.scene.clock.throb()).round() } else { 0.0 };
        let tint = if motifs[body] { Color::WHITE } else { palette::SLATE };
        pen.batch.push(Sprite::new(pen.scene.art.bodies[body].standing(), feet - vec2(0.0, hop)).tint(tint));
        pen.keycap(pen.key(Action::Body(body)), feet + vec2(0.0, 5.0), !motifs[body]);
    }
    pen.text(tr("Motifs"), vec2(ASIDE, top + 88.0), palette::STONE, Align::Centre);
    let parts = if is_variation {
        tr("Hallway")
    } else {
        [tr("No stones"), tr("One stone"), tr("Two stones"), tr("Three stones")][stones]
    };
    pen.text(parts, vec2(ASIDE, top + 114.0), palette::GOLD, Align::Centre);
    let [left, right] = [Direction::Left, Direction::Right].map(|way| pen.key(Action::Go(way)));
    pen.text(format_args!("{left} {right}"), vec2(ASIDE, top + 114.0 + LINE), palette::STONE, Align::Centre);

    let (confirm, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
    pen.line(
        phrase!("{confirm}: play   ·   {back}: back", confirm, back),
        top + PIECES.len() as f32 * LINE + 7.0,
        palette::ASH,
        1.0,
    );
}
