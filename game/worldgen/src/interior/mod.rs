//! Turns each planned room into tiles: its shell, its furniture, its terrain and what is to be won in it.

mod furniture;
mod plot;
mod posts;
mod prizes;
mod shell;
mod terrain;

pub use plot::RoomBuilder;

use super::data::Feature;
use super::draft::WorldDraft;
use super::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, Door, RngStream};
use hecatia_sim::world::{
    Doorway, Link, Lock, PickupKind, RoomId, RoomRole, RoomShape, RoomType, World, WorldRoom,
};

/// So many of the last puzzles are not of the next one's kind.
const PUZZLE_MEMORY: usize = 3;
const GARDEN_SKIN: &str = "garden";
/// The chance that a fight is dark, in the region that brings darkness in.
const NEWLY_DARK: i32 = 50;

/// Deals things out so that none comes again until the rest have.
struct Deck<T> {
    all: Vec<T>,
    left: Vec<T>,
}

/// By [`RoomId`]. A side view has none.
pub fn build_all(draft: &mut WorldDraft, data: &GeneratorData) -> Vec<Option<RoomBuilder>> {
    let (world, dice) = (&draft.world, &mut Dice::new(draft.world.seed, RngStream::Interiors));
    let skins: Vec<_> = world.rooms.iter().map(|room| choose_skin(room, data, dice)).collect();
    let (mut types, mut puzzles) = (Deck::new(RoomType::ALL), Deck::new(&data.puzzles));
    let mut played: Vec<&Prefab> = Vec::new();

    let build = |(id, world_room): (RoomId, &WorldRoom)| {
        if world_room.role.is_side_view() {
            return None;
        }
        let doorways = draft.links(id).map(|link| doorway(world, link, id)).collect();
        if world_room.role == RoomRole::Garden {
            let mut room = data.garden.get(id - 1)?.clone();
            (room.doorways, room.skin) = (doorways, Some(GARDEN_SKIN.to_owned()));
            return Some(RoomBuilder::authored(room));
        }
        let keenness = |idea| data.keenness(idea, world, world_room);
        let puzzle = (world_room.role == RoomRole::Puzzle)
            .then(|| puzzles.deal(dice, |it| unfitness(it, &played, keenness, world.is_expedition)))
            .flatten();
        played.extend(puzzle);
        let kind =
            types.deal(dice, |it| usize::from(!data.theme(world_room.theme).favourites.contains(&it)))?;
        let is_building =
            |room: &RoomId| !world.rooms[*room].is_outdoors && world.rooms[*room].shape != RoomShape::Natural;
        let facade = |way| {
            draft.room_at(world_room.cell.toward(way)).filter(is_building).filter(|_| world_room.is_outdoors)
        };

        let dice = &mut dice.fork();
        let ports: Vec<_> = draft.links(id).map(|link| link.port_in(id)).collect();
        let facades = Direction::ALL.map(|way| facade(way).map(|building| skins[building].clone()));
        let mut plot = shell::raise(world_room, &ports, puzzle.map(Prefab::size), facades, dice);
        plot.room.doorways = doorways;
        (plot.room.skin, plot.room.furnished_as) = (Some(skins[id].clone()), Some(kind));
        let dark = match keenness(Feature::Darkness) {
            0 => 0,
            1 => data.theme(world_room.theme).dark,
            _ => NEWLY_DARK,
        };
        plot.room.is_dark = world_room.role == RoomRole::Fight && id != draft.spine[1] && dice.chance(dark);

        prizes::reserve(&mut plot, world_room, puzzle, dice);
        let portals = (0..ports.len()).filter(|&door| ports[door].is_none()).map(Door);
        portals
            .chain((id == world.exit).then_some(Door::EXIT))
            .for_each(|door| prizes::add_portal(&mut plot, door, dice));
        terrain::add_pens(&mut plot, world_room, keenness(Feature::Pens), data, dice);
        furniture::furnish(&mut plot, world_room, data, dice);
        terrain::shape(&mut plot, world_room, data, dice);
        prizes::add(&mut plot, world_room, draft.notes[id].has_prize, data, dice);
        for &key in &world_room.keys {
            plot.leave(PickupKind::Key(key, world.keys[key].lock), dice);
        }
        Some(plot)
    };
    world.rooms.iter().enumerate().map(build).collect()
}

fn choose_skin(room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) -> String {
    let theme = data.theme(room.theme);
    let skins = match room.shape {
        RoomShape::Natural => &theme.wilds,
        _ if room.is_outdoors => &theme.yards,
        _ => &theme.buildings,
    };
    dice.choose(skins.iter()).cloned().unwrap_or_default()
}

/// A kind is not met again too soon. The campaign brings it in at its easiest, and an expedition need not.
fn unfitness(
    puzzle: &Prefab,
    played: &[&Prefab],
    keenness: impl Fn(Feature) -> usize,
    is_expedition: bool,
) -> usize {
    let Some((kind, grade)) = puzzle.puzzle else { return usize::MAX };
    let is_kin = |other: &&&Prefab| other.puzzle.is_some_and(|it| it.0 == kind);
    let wanted = 1 + played.iter().filter(is_kin).take(2).count();
    let newness = match keenness(Feature::Puzzle(kind)) {
        0 => 100,
        1 => 3,
        _ => 0,
    };
    newness
        + 4 * played.iter().rev().take(PUZZLE_MEMORY).filter(is_kin).count()
        + if is_expedition { grade.saturating_sub(wanted + 1) } else { grade.abs_diff(wanted) }
}

fn doorway(world: &World, link: &Link, room: RoomId) -> Doorway {
    let lock = match link.lock {
        _ if !link.leads_from(room) => Some(Lock::OtherSide),
        Some(key) => Some(world.keys[key].lock),
        None => link.has_no_return.then_some(Lock::Seal),
    };
    Doorway { kind: link.kind, lock, key: link.lock, is_secret: link.is_secret && room == link.from }
}

impl<T: Copy> Deck<T> {
    fn new(all: impl IntoIterator<Item = T>) -> Self {
        Self { all: all.into_iter().collect(), left: Vec::new() }
    }

    /// The least unfit of those that are left.
    fn deal(&mut self, dice: &mut Dice, unfitness: impl Fn(T) -> usize) -> Option<T> {
        if self.left.is_empty() {
            self.left.clone_from(&self.all);
            dice.shuffle(&mut self.left);
        }
        let best = (0..self.left.len()).min_by_key(|&index| unfitness(self.left[index]))?;
        Some(self.left.remove(best))
    }
}
