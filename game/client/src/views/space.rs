//! Converts the simulation's tiles and ticks to the picture's pixels and fractions of a beat.

use hecatia_engine::draw::{Camera, Canvas};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Micros, SubTilePoint, Ticks, Tile};
use hecatia_sim::world::Room;

use super::palette;
use crate::GameState;

pub const ZOOM: f32 = 3.0;
pub const TILE: f32 = 16.0;
/// The screen in the art's pixels, and the part of it above the HUD.
pub const SCREEN: Vec2 = vec2(400.0, 240.0);
pub const ROOM_VIEW: Vec2 = vec2(400.0, 192.0);
/// Tilemaps have a ring of cells around the room, so that walls can run on past the screen's edge.
pub const RING: Tile = Tile::new(1, 1);
/// Enough for the busiest room, so that no frame has to allocate.
pub const SPRITES_PER_BATCH: usize = 4096;
/// Where in a tile things stand.
const FOOTING: Vec2 = vec2(8.0, 12.0);

pub fn canvas() -> Canvas {
    Canvas::new(1200, 720).background(palette::INK)
}

pub fn vector(tile: Tile) -> Vec2 {
    vec2(tile.x as f32, tile.y as f32)
}

pub fn corner(tile: Tile) -> Vec2 {
    vector(tile + RING) * TILE
}

pub fn middle(tile: Tile) -> Vec2 {
    corner(tile) + TILE / 2.0
}

pub fn feet(tile: Tile) -> Vec2 {
    corner(tile) + FOOTING
}

/// Returns the tile that has `point` in it.
pub fn tile_at(point: Vec2) -> Tile {
    Tile::new((point.x / TILE).floor() as i32, (point.y / TILE).floor() as i32) - RING
}

/// Converts a distance in points to pixels.
pub fn pixels(points: SubTilePoint) -> Vec2 {
    vec2(points.x as f32, points.y as f32) * (TILE / SubTilePoint::PER_TILE as f32)
}

/// Returns the spot of ground under something at `point`, level with the feet of whoever is there.
pub fn under(point: SubTilePoint) -> Vec2 {
    feet(Tile::default()) - TILE / 2.0 + pixels(point)
}

/// Returns the camera for a room. A room smaller than the screen is centred.
pub fn room_camera(room: &Room, shake: Vec2) -> Camera {
    let margin = (ROOM_VIEW - vector(room.size()) * TILE) / 2.0;
    Camera::at(corner(Tile::default()) - margin + shake).zoom(ZOOM)
}

/// Returns a number from 0 up to 1 that is fixed by `tile` and `salt`, for decoration.
pub fn scatter(tile: Tile, salt: u32) -> f32 {
    let mix = |hash: u32, part: u32| {
        ((hash ^ hash >> 15) ^ part).wrapping_mul(0x9e37_79b1).rotate_left(13).wrapping_mul(0x85eb_ca6b)
    };
    f32::from(([tile.x as u32, tile.y as u32, salt].into_iter().fold(0x5eed, mix) >> 16) as u16) / 65536.0
}

/// Returns the first bar line that is not before `tick`.
pub fn next_bar_line(tick: Ticks) -> Ticks {
    tick + Ticks((-tick.0).rem_euclid(Beats::BAR.ticks().0))
}

/// The time of a frame, in beats.
#[derive(Clone, Copy, Debug)]
pub struct FrameBeatTime {
    /// The song's beat, ahead by the screen's lag so that the beat is seen as it is heard.
    pub song: f64,
    /// The room's beat, which stands still in a pause.
    pub room: f64,
}

impl FrameBeatTime {
    pub fn of(game: &GameState) -> Self {
        let session = &game.run.session;
        let seen =
            session.now + session.options().to_song_time(game.profile.settings.video_offset_ms.micros());
        Self { song: Self::beats(session, seen), room: Self::beats(session, session.room_time) }
    }

    /// Returns this clock with the room's time also ahead by the screen's lag, for whatever is played by sight.
    pub fn as_seen(self, session: &Session) -> Self {
        Self { room: self.room + self.song - Self::beats(session, session.now), ..self }
    }

    pub fn beats(session: &Session, time: Micros) -> f64 {
        time.0 as f64 * session.grid.milli_bpm() as f64 / 6e10
    }

    /// Returns how far through a cycle of `beats` beats the song is, from 0 up to 1.
    pub fn cycle(self, beats: f64) -> f32 {
        (self.song / beats).rem_euclid(1.0) as f32
    }

    /// Returns 1 on the beat, fading to 0.
    pub fn throb(self) -> f32 {
        (1.0 - self.cycle(1.0)).powi(3)
    }

    /// Returns the room's beats since `tick`.
    pub fn since(self, tick: Ticks) -> f32 {
        (self.room - tick.0 as f64 / Ticks::BEAT.0 as f64) as f32
    }
}

/// Where a hint's line of text goes.
pub const HINT_Y: f32 = ROOM_VIEW.y - 13.0;
