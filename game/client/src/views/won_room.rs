//! What is shown over a won room: the key that dashes, beside the door that it leads to, and the fight's grade.

use hecatia_engine::draw::{Align, Color, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::scoring::{FightScore, Grade};
use hecatia_sim::units::{Tile, TileSet};

use super::palette;
use super::pen::Pen;
use super::room::door_tiles;
use super::space::{ROOM_VIEW, TILE, middle, room_camera, vector};
use crate::input::{Action, Scheme};
use crate::run::DashDoor;
use crate::screens::panel::ARROWS;
use crate::screens::play::dash::dash_action;
use crate::words::{counted, phrase};

/// The beats for which a grade stays.
const GRADE_STAYS: f32 = 8.0;
/// The size of the grade's card, in tiles.
const CARD: Tile = Tile::new(7, 2);

/// It is made anew for each room.
#[derive(Clone, Copy, Default)]
pub enum WonRoomView {
    #[default]
    Waiting,
    /// The grade's card is up, with its corner on this tile.
    Grading(Tile),
    /// The card has had its time, or has made way for a body.
    Graded,
}

impl WonRoomView {
    pub fn draw(&mut self, pen: &mut Pen, sim: &RoomSim) {
        let game = pen.context.game;
        let origin = room_camera(&sim.room, Vec2::ZERO).position;
        if game.open_screens > 0 || game.run.session.is_boss_falling() {
            return;
        }
        if let Some((fight, (_, won_at))) =
            game.run.session.journey.as_ref().and_then(|it| it.fight).zip(sim.outcome)
            && let Some(grade) = fight.grade
        {
            let fall =
                if sim.cards.is_some() { sim.content.rules.bosses.fall.ticks() } else { Default::default() };
            let age = pen.context.clock.since(won_at + fall).max(0.0);
            *self = match *self {
                Self::Waiting if age < GRADE_STAYS => clear_spot(sim).map_or(Self::Graded, Self::Grading),
                Self::Grading(corner) if age < GRADE_STAYS && is_clear(corner, bodies(sim)) => *self,
                _ => Self::Graded,
            };
            if let Self::Grading(corner) = *self {
                draw_grade(pen, &fight, grade, middle(corner) - TILE / 2.0 - origin, age);
            }
        }
        draw_door_keys(pen, sim, origin);
    }
}

fn draw_door_keys(pen: &mut Pen, sim: &RoomSim, origin: Vec2) {
    let game = pen.context.game;
    let Some(chosen) = game.run.dash_door().filter(|_| game.run.replay.is_none()) else { return };
    let device = game.input.last_device;
    for door in game.run.dash_doors().filter(|&it| it != chosen && game.run.can_pick_door()) {
        let Some(at) = beside(door, vec2(16.0, 13.0), sim, origin) else { continue };
        match game.scheme_of(device) {
            Scheme::Direct => pen.keycap(ARROWS[door.side as usize], at, false),
            _ => pen.keycap(pen.key(Action::Go(door.side)), at, false),
        }
    }
    let key = pen.key(dash_action(device, game));
    let width = pen.width(key).max(pen.width(pen.words().tr("Dash")));
    let Some(at) = beside(chosen, vec2(width + 10.0, 23.0), sim, origin) else { return };
    let at = at - Vec2::Y * pen.context.clock.throb().round();
    pen.keycap(key, at, true);
    pen.text(pen.words().tr("Dash"), at + Vec2::Y * 14.0, palette::GOLD, Align::Centre);
}

pub fn color_of(grade: Grade) -> Color {
    [palette::GOLD, palette::LEAF, palette::FROST, palette::SAND, palette::STONE][grade as usize]
}

/// Returns the top of a label of `size` for `door`. It is along the wall from the door, on a side where it is on the
/// screen and hides no body or prize.
fn beside(door: DashDoor, size: Vec2, sim: &RoomSim, origin: Vec2) -> Option<Vec2> {
    let aside = if door.side.offset().x == 0 {
        Vec2::X * (size.x / 2.0 + 14.0)
    } else {
        Vec2::NEG_Y * (size.y / 2.0 + 28.0)
    };
    let prizes = sim.pickups_left().map(|pickup| pickup.tile).chain(sim.room.chests.iter().copied());
    let things = sim.bodies.0.iter().map(|body| body.tile).chain(prizes).collect::<TileSet>();
    [aside, -aside].into_iter().find_map(|aside| {
        let wanted = middle(door.tile) - origin + aside;
        let at = wanted.clamp(size / 2.0 + Vec2::Y, ROOM_VIEW - size / 2.0);
        let hides = |tile| {
            (middle(tile) - origin - Vec2::Y * 6.0 - at).abs().cmplt(size / 2.0 + vec2(6.0, 10.0)).all()
        };
        let is_clear = (at - wanted).dot(aside) == 0.0 && !things.iter().any(hides);
        is_clear.then(|| (at - Vec2::Y * size.y / 2.0).round())
    })
}

/// Returns the corner of the place nearest the middle of the room where the card covers no body, door or prize.
fn clear_spot(sim: &RoomSim) -> Option<Tile> {
    let taken = bodies(sim)
        | door_tiles(&sim.room).grown()
        | sim.pickups_left().map(|pickup| pickup.tile).chain(sim.room.fixtures()).collect();
    let corners = TileSet::rectangle(Tile::new(0, 1), sim.room.size() - CARD - Tile::new(-1, 1));
    let free = corners.iter().filter(|&corner| is_clear(corner, taken));
    free.min_by_key(|&corner| (corner * 2 + CARD).steps_to(sim.room.size()))
}

/// Returns the tiles that the bodies' pictures can cover.
fn bodies(sim: &RoomSim) -> TileSet {
    sim.bodies.0.iter().map(|body| body.tile).collect::<TileSet>().grown()
}

fn is_clear(corner: Tile, taken: TileSet) -> bool {
    (TileSet::rectangle(corner, CARD) & taken).is_empty()
}

fn draw_grade(pen: &mut Pen, fight: &FightScore, grade: Grade, corner: Vec2, age: f32) {
    let words = pen.words();
    let opacity = (age * 4.0).min(GRADE_STAYS - age).clamp(0.0, 1.0);
    let size = vector(CARD) * TILE;
    let color = color_of(grade).faded(opacity);
    pen.shade(corner, size, 0.95 * opacity);
    for y in [0.0, size.y - 1.0] {
        pen.fill(corner + Vec2::Y * y, vec2(size.x, 1.0), color);
    }
    let style = TextStyle::new(color).align(Align::Centre).scale(3.0);
    pen.context.art.font.draw(pen.batch, grade.name(), corner + vec2(15.0, 5.0), style);
    let plain = palette::MARBLE.faded(opacity);
    let percent = fight.percent_on_the_beat();
    pen.write(phrase!(words, "{percent}% in time", percent), corner + vec2(30.0, 7.0), plain);
    let at = corner + vec2(30.0, 18.0);
    match (fight.hits, fight.beats > fight.par) {
        (0, false) => pen.write(words.tr("Untouched"), at, color),
        (0, true) => pen.write(words.tr("Untouched, slow"), at, plain),
        (hits, false) => pen.write(counted!(words, "Hit {hits}×", "Hit {hits}×", hits), at, plain),
        (hits, true) => pen.write(counted!(words, "Hit {hits}×, slow", "Hit {hits}×, slow", hits), at, plain),
    }
}
