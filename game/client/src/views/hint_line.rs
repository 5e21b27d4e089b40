//! Chooses the height of a room's hint, so that it hides no body, foe, stone or door.

use std::fmt::Display;

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::Tile;

use super::pen::Pen;
use super::space::{HINT_Y, ROOM_VIEW, TILE, corner, room_camera};
use super::transition::ROOM_TITLE;

/// The heights to try, from the walls inward.
const HEIGHTS: [f32; 12] = [HINT_Y, 4.0, 164.0, 20.0, 148.0, 36.0, 132.0, 52.0, 116.0, 68.0, 100.0, 84.0];
/// How far a figure, a stone or an arch rises above its tile.
const HEADROOM: f32 = 12.0;
/// The room's title and a boss's bar take this much of the top.
const TITLE_HEIGHT: f32 = 24.0;

/// Where the hint is. It moves only when it is in the way, so that it can be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct HintLine {
    height: usize,
}

impl HintLine {
    pub fn say(&mut self, pen: &mut Pen, sim: &RoomSim, text: impl Display) {
        let has_title = pen
            .context
            .game
            .run
            .session
            .journey
            .as_ref()
            .is_some_and(|it| pen.context.clock.since(it.arrival.at) < ROOM_TITLE);
        let y = self.place(sim, pen.caption_size(&text), has_title || sim.mini_boss().is_some());
        pen.caption(text, y);
    }

    /// Returns the height for a caption of `size`.
    fn place(&mut self, sim: &RoomSim, size: Vec2, is_top_taken: bool) -> f32 {
        // A caption's rows go upward from its height, and must stay on the screen.
        let y_of = |height: usize| HEIGHTS[height].max(size.y - Pen::CAPTION_DEPTH);
        let corner_of =
            |height| vec2((ROOM_VIEW.x - size.x) / 2.0, y_of(height) + Pen::CAPTION_DEPTH - size.y);
        let hidden = |height| {
            things(sim).filter(|&tile| covers(sim, corner_of(height), size, tile)).count()
                + usize::from(is_top_taken && corner_of(height).y < TITLE_HEIGHT)
        };
        // A hint that went just ahead of a body would have to move again at her next step.
        let is_near = |height| {
            sim.bodies
                .0
                .iter()
                .any(|body| covers(sim, corner_of(height) - TILE, size + 2.0 * TILE, body.tile))
        };
        let hidden_now = hidden(self.height);
        if hidden_now > 0 {
            let better = (0..HEIGHTS.len()).filter(|&height| hidden(height) < hidden_now);
            self.height =
                better.min_by_key(|&height| (hidden(height), is_near(height))).unwrap_or(self.height);
        }
        y_of(self.height)
    }
}

fn things(sim: &RoomSim) -> impl Iterator<Item = Tile> {
    let bodies = sim.bodies.0.iter().map(|body| body.tile);
    let foes = sim.foes.iter().flat_map(|foe| foe.tiles().chain([foe.from]));
    let stones = sim.stones.iter().filter(|stone| stone.is_whole()).map(|stone| stone.tile);
    let doors = sim.room.tiles().filter(|(_, ground)| ground.door().is_some()).map(|(tile, _)| tile);
    bodies.chain(foes).chain(stones).chain(doors)
}

/// Whether the box at `caption` on the screen overlaps what stands on `tile`.
fn covers(sim: &RoomSim, caption: Vec2, size: Vec2, tile: Tile) -> bool {
    let at = corner(tile) - room_camera(&sim.room, Vec2::ZERO).position;
    (at - Vec2::Y * HEADROOM).cmplt(caption + size).all() && caption.cmplt(at + TILE).all()
}

#[cfg(test)]
mod tests {
    use hecatia_sim::units::Body;

    use super::*;
    use crate::testing::game;

    #[test]
    fn a_hint_keeps_clear_of_doors_and_bodies_and_stays_put_while_it_is_clear() {
        let wall = |middle: char| format!("{0}{middle}{0}", "#".repeat(12));
        let floor = format!("#{}# ", ".".repeat(23)).repeat(9);
        let mut game = game(&format!("{} #123{}# {floor}{}", wall('<'), ".".repeat(20), wall('>')), 120);
        for size in [vec2(380.0, 12.0), vec2(390.0, 32.0)] {
            let mut line = HintLine::default();
            let mut heights = Vec::new();
            for y in (1..=10).rev() {
                game.sim_mut().bodies[Body::Moon].tile = Tile::new(12, y);
                let height = line.place(game.sim(), size, false);
                let caption = vec2((ROOM_VIEW.x - size.x) / 2.0, height + Pen::CAPTION_DEPTH - size.y);
                assert!(
                    caption.y >= 0.0
                        && things(game.sim()).all(|tile| !covers(game.sim(), caption, size, tile)),
                    "{y}"
                );
                heights.push(height);
            }
            heights.dedup();
            assert!((2..=3).contains(&heights.len()), "{heights:?}");
        }
    }
}
