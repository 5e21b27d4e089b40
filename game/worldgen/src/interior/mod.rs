//! Turns each planned room into tiles: its shell, its furniture, its terrain and what is to be won in it.

mod builder;
mod fixtures;
mod furniture;
mod outline;
mod posts;
mod prizes;
mod shell;
mod terrain;

pub use builder::RoomBuilder;

use super::data::FeatureNovelty;
use super::draft::WorldDraft;
use super::tuning::PuzzleTuning;
use super::world_file::RegionFeature;
use super::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, Door, RngStream};
use hecatia_sim::world::{
    DoorInfo, Link, Lock, PickupKind, RoomId, RoomRole, RoomShape, RoomType, Theme, World, WorldRoom,
};

/// Deals things out so that none comes again until the rest have.
struct Deck<T> {
    all: Vec<T>,
    left: Vec<T>,
}

/// Builds every room, by [`RoomId`]. A side view has no builder.
pub fn build_all(draft: &mut WorldDraft, data: &GeneratorData) -> Vec<Option<RoomBuilder>> {
    let world = &draft.world;
    let dice = &mut Dice::new(draft.world.seed, RngStream::Interiors);
    let skins: Vec<_> = world.rooms.iter().map(|room| choose_skin(room, data, dice)).collect();
    let mut types = Deck::new(RoomType::ALL);
    let mut own_types = Theme::ALL.map(|theme| Deck::new(data.theme(theme).own_types()));
    let mut puzzles = Deck::new(&data.puzzles);
    let mut played: Vec<&Prefab> = Vec::new();

    let build = |(id, world_room): (RoomId, &WorldRoom)| {
        if world_room.role.is_side_view() {
            return None;
        }
        let doorways = draft.links(id).map(|link| doorway(world, link, id)).collect();
        if let Some(mut builder) = crate::arenas::build(draft, id, data) {
            builder.room.doorways = doorways;
            return Some(builder);
        }
        if world_room.role == RoomRole::Garden {
            let mut room = data.garden.get(id - 1)?.clone();
            room.doorways = doorways;
            room.skin = Some(data.tuning.garden.skin.clone());
            return Some(RoomBuilder::authored(room, data.tuning.placing));
        }
        let novelty = |idea| data.novelty(idea, world, world_room);
        let puzzle = (world_room.role == RoomRole::Puzzle)
            .then(|| {
                puzzles.deal(dice, |it| {
                    penalty_of(it, &played, novelty, world.is_expedition, &data.tuning.puzzles)
                })
            })
            .flatten();
        played.extend(puzzle);
        let own_types = &mut own_types[world_room.theme as usize];
        let types = if own_types.all.is_empty() { &mut types } else { own_types };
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
        let is_rough = data.skin(&skins[id]).is_some_and(|skin| skin.rough);
        let mut builder =
            shell::raise(world_room, &ports, puzzle.map(Prefab::size), facades, is_rough, &data.tuning, dice);
        builder.room.doorways = doorways;
        builder.room.skin = Some(skins[id].clone());
        builder.room.furnished_as = Some(kind);
        let dark = match novelty(RegionFeature::Darkness) {
            FeatureNovelty::Withheld => 0,
            FeatureNovelty::Usual => data.theme(world_room.theme).dark,
            FeatureNovelty::New => data.tuning.features.new_darkness,
        };
        builder.room.is_dark =
            world_room.role == RoomRole::Fight && id != draft.spine[1] && dice.chance(dark);

        prizes::reserve(&mut builder, world_room, puzzle, data, dice);
        let portals = (0..ports.len()).filter(|&door| ports[door].is_none()).map(Door);
        for door in portals.chain((id == world.exit).then_some(Door::EXIT)) {
            prizes::add_portal(&mut builder, door, dice);
        }
        prizes::add_rows(&mut builder, world_room, draft.notes[id].has_prize, data, dice);
        terrain::add_pens(
            &mut builder,
            world_room,
            novelty(RegionFeature::Pens).weight(&data.tuning.features),
            data,
            dice,
        );
        furniture::furnish(&mut builder, world_room, data, dice);
        terrain::shape(&mut builder, world_room, data, dice);
        prizes::add(&mut builder, world_room, draft.notes[id].has_prize, data, dice);
        for &key in &world_room.keys {
            builder.leave(PickupKind::Key(key, world.keys[key].lock), dice);
        }
        Some(builder)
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

/// Returns the penalty for playing `puzzle` next. The campaign brings a kind in at its easiest grade.
fn penalty_of(
    puzzle: &Prefab,
    played: &[&Prefab],
    novelty: impl Fn(RegionFeature) -> FeatureNovelty,
    is_expedition: bool,
    tuning: &PuzzleTuning,
) -> usize {
    let Some((kind, grade)) = puzzle.puzzle else { return usize::MAX };
    let is_kin = |other: &&&Prefab| other.puzzle.is_some_and(|it| it.0 == kind);
    let wanted = 1 + played.iter().filter(is_kin).take(tuning.top_grade - 1).count();
    let newness = match novelty(RegionFeature::Puzzle(kind)) {
        FeatureNovelty::Withheld => tuning.early_penalty,
        FeatureNovelty::Usual => tuning.known_penalty,
        FeatureNovelty::New => 0,
    };
    let is_as_good = tuning.mixes_grades && wanted == tuning.top_grade && grade + 1 == wanted;
    let grade = if is_as_good { wanted } else { grade };
    newness
        + tuning.repeat_penalty * played.iter().rev().take(tuning.memory).filter(is_kin).count()
        + if is_expedition { grade.saturating_sub(wanted + 1) } else { grade.abs_diff(wanted) }
}

fn doorway(world: &World, link: &Link, room: RoomId) -> DoorInfo {
    let lock = match link.lock {
        _ if !link.leads_from(room) => Some(Lock::OtherSide),
        Some(key) => Some(world.keys[key].lock),
        None => link.has_no_return.then_some(Lock::Seal),
    };
    DoorInfo {
        kind: link.kind,
        lock,
        key: link.lock.filter(|_| link.leads_from(room)),
        is_secret: link.is_secret && room == link.from,
    }
}

impl<T: Copy> Deck<T> {
    fn new(all: impl IntoIterator<Item = T>) -> Self {
        Self { all: all.into_iter().collect(), left: Vec::new() }
    }

    /// Deals the item with the lowest penalty among those that are left.
    fn deal(&mut self, dice: &mut Dice, penalty_of: impl Fn(T) -> usize) -> Option<T> {
        if self.left.is_empty() {
            self.left.clone_from(&self.all);
            dice.shuffle(&mut self.left);
        }
        let best = (0..self.left.len()).min_by_key(|&index| penalty_of(self.left[index]))?;
        Some(self.left.remove(best))
    }
}
