//! The brushes that never move: each subsector's floor and ceiling, the walls, liquids and bars.

use super::brush::{Brush, Outline, beside, outline_of};
use crate::level::{Effect, Level, Mover, Point, Rect, Sector, SectorId};

/// The thickness of a wall, and the least of a floor or a ceiling.
const THICKNESS: i32 = 8;
/// How far a pool's surface is above its bed.
const POOL_DEPTH: i32 = 10;
const BAR_SPACING: i32 = 16;

/// Returns a sector's floor and ceiling, with whatever moves in it taken away.
pub fn shell(sector: &Sector, sky: i32) -> (i32, i32) {
    let ceiling = if sector.is_sky && sector.floor == sector.ceiling { sky } else { sector.when_open().1 };
    match sector.mover {
        Some(Mover::Lift(travel)) => (sector.floor - travel - THICKNESS, ceiling),
        _ => (sector.floor, ceiling),
    }
}

pub fn build(level: &Level, shapes: &[(SectorId, Outline)]) -> Vec<Brush> {
    let pairs = || {
        level
            .lines
            .iter()
            .filter_map(|line| Some((line.front, line.back.sector()?)))
            .flat_map(|(a, b)| [(a, b), (b, a)])
    };
    // Doom's sky is open above a cliff that is shut to it. Here that needs real room.
    let mut skies: Vec<_> = level.sectors.iter().map(|it| it.ceiling + 2 * THICKNESS).collect();
    for (own, other) in pairs().filter(|it| level.sectors[it.1].is_sky) {
        skies[own] = skies[own].max(level.sectors[other].ceiling);
    }
    let shells: Vec<_> = level.sectors.iter().zip(skies).map(|(sector, sky)| shell(sector, sky)).collect();
    // A floor or a ceiling is thick enough to be the wall of every neighbour.
    let mut extents = shells.clone();
    for (own, other) in pairs() {
        extents[own] = (extents[own].0.min(shells[other].0), extents[own].1.max(shells[other].1));
    }

    let mut brushes = Vec::new();
    for (id, outline) in shapes {
        let sector = &level.sectors[*id];
        let ((floor, ceiling), (bottom, top)) = (shells[*id], extents[*id]);
        let or_wall = |name: &'static str| {
            if name.is_empty() || name.starts_with('*') { sector.wall.side } else { name }
        };
        let mut add =
            |heights, side, flat| brushes.push(Brush { outline: outline.clone(), heights, side, flat });
        add(bottom - THICKNESS..floor, or_wall(sector.ground.side), or_wall(sector.ground.flat));
        let roof = if sector.is_sky {
            sector.roof.flat
        } else if sector.mover.is_some() {
            sector.wall.side
        } else {
            or_wall(sector.roof.side)
        };
        add(ceiling..top + THICKNESS, roof, sector.roof.flat);
        if sector.ground.flat.starts_with('*') {
            let depth = if sector.effect == Effect::None { 2 } else { POOL_DEPTH };
            add(floor..floor + depth, sector.ground.flat, sector.ground.flat);
        }
    }
    for line in &level.lines {
        let sector = &level.sectors[line.front];
        let (floor, ceiling) = shells[line.front];
        let Some(back) = line.back.sector() else {
            let own =
                Some(line.wall(level).side).filter(|it| !it.starts_with('*')).unwrap_or(sector.wall.side);
            let texture =
                if sector.is_sky && sector.floor == sector.ceiling { sector.roof.flat } else { own };
            brushes.push(Brush::plain(beside(line.from, line.to, -THICKNESS..0), floor..ceiling, texture));
            continue;
        };
        let Some(bars) = line.barrier(level) else { continue };
        let gap = floor.max(shells[back].0)..ceiling.min(shells[back].1);
        if gap.is_empty() {
            continue;
        }
        brushes.push(Brush::plain(beside(line.from, line.to, -1..1), gap.clone(), "clip"));
        let is_a_cage = [line.front, back].iter().any(|&it| {
            level.sectors[it].barrier.is_some() && level.sectors[it].roof == level.sectors[it].ground
        });
        if bars.side.is_empty() {
            continue;
        }
        if is_a_cage {
            let (way, length) = (
                (line.to - line.from).signum(),
                (line.to - line.from).x.abs().max((line.to - line.from).y.abs()),
            );
            let posts =
                (0..=length / BAR_SPACING).map(|it| -> Point { line.from + way * (it * BAR_SPACING) });
            brushes.extend(
                posts.map(|at| Brush::plain(outline_of(Rect::around(at, 1)), gap.clone(), bars.side)),
            );
        } else {
            brushes.push(Brush::plain(
                beside(line.from, line.to, -2..2),
                gap.start..gap.start + 20,
                bars.side,
            ));
        }
    }
    brushes
}
