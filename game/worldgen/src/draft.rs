//! A world that is being made, and what the stages tell each other about it.

use std::collections::BTreeMap;

use super::{WorldParams, WorldSize};
use hecatia_sim::units::{Direction, Tile};
use hecatia_sim::world::{DoorPosition, Link, LinkId, LinkKind, RoomId, RoomRole, World, WorldRoom};

/// A room with this many exits is a mega-hub, and none has more.
pub const MOST_EXITS: usize = 4;

pub struct WorldDraft {
    pub world: World,
    /// The notes on each room, by [`RoomId`].
    pub notes: Vec<RoomDraft>,
    /// The main path, from the start to the exit.
    pub spine: Vec<RoomId>,
    /// Every room but the secrets, each branch before the door that its key opens.
    pub tour: Vec<RoomId>,
    /// What is in each cell: a room, or a lift's shaft.
    cells: BTreeMap<(i32, i32), Option<RoomId>>,
    /// The least and the greatest cell that is taken.
    bounds: (Tile, Tile),
    mega_hubs: usize,
    rows_a_mega_hub: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RoomDraft {
    /// The link that the room grew from. `depth` counts such links back to the start.
    pub stem: Option<LinkId>,
    pub depth: usize,
    /// The room with the locked door whose key is down this branch.
    pub branch_of: Option<RoomId>,
    /// Whether the room ends a branch, and so has a prize.
    pub has_prize: bool,
    /// Whether every way to the exit goes through the room.
    pub is_unavoidable: bool,
    /// Whether the room lies before a drop with no way back.
    pub is_high: bool,
    /// The index of its arena in `arenas.ron`, if it is one.
    pub arena: Option<usize>,
}

impl WorldDraft {
    pub fn new(params: WorldParams, first_cell: Tile, rows_a_mega_hub: usize) -> Self {
        let world = World { is_expedition: params.size != WorldSize::Campaign, ..World::empty(params.seed) };
        let mut draft = Self {
            world,
            notes: Vec::new(),
            spine: vec![0],
            tour: vec![0],
            cells: BTreeMap::new(),
            bounds: (first_cell, first_cell),
            mega_hubs: 0,
            rows_a_mega_hub,
        };
        draft.add_room(first_cell, RoomRole::Start, 0, RoomDraft::default());
        draft
    }

    pub fn cell(&self, room: RoomId) -> Tile {
        self.world.rooms[room].cell
    }

    pub fn room_at(&self, cell: Tile) -> Option<RoomId> {
        *self.cells.get(&(cell.x, cell.y))?
    }

    pub fn is_free(&self, cell: Tile) -> bool {
        !self.cells.contains_key(&(cell.x, cell.y))
    }

    pub fn last_column(&self) -> i32 {
        self.bounds.1.x
    }

    pub fn take(&mut self, cell: Tile, room: Option<RoomId>) {
        self.cells.insert((cell.x, cell.y), room);
        let (least, most) = self.bounds;
        self.bounds = (
            Tile::new(least.x.min(cell.x), least.y.min(cell.y)),
            Tile::new(most.x.max(cell.x), most.y.max(cell.y)),
        );
    }

    /// Adds a room in `cell`, linked to `parent` and in its region.
    pub fn sprout(&mut self, parent: RoomId, cell: Tile, role: RoomRole, kind: LinkKind) -> RoomId {
        let RoomDraft { depth, branch_of, is_high, .. } = self.notes[parent];
        let note = RoomDraft {
            stem: Some(self.world.links.len()),
            depth: depth + 1,
            branch_of,
            is_high,
            ..RoomDraft::default()
        };
        let room = self.add_room(cell, role, self.world.rooms[parent].region, note);
        self.join(parent, room, kind);
        room
    }

    /// Links two rooms. Any link but a teleporter uses the walls that face each other.
    pub fn join(&mut self, from: RoomId, to: RoomId, kind: LinkKind) -> &mut Link {
        let id = self.world.links.len();
        let side = Direction::of(self.cell(to) - self.cell(from));
        for room in [from, to] {
            self.world.rooms[room].links.push(id);
            self.mega_hubs += usize::from(self.exits(room) == MOST_EXITS);
        }
        let ports = (kind != LinkKind::Teleporter).then(|| [side, side.opposite()].map(DoorPosition::on));
        self.world.links.push(Link { ports, ..Link::new(from, to, kind) });
        &mut self.world.links[id]
    }

    pub fn stem_mut(&mut self, room: RoomId) -> Option<&mut Link> {
        Some(&mut self.world.links[self.notes[room].stem?])
    }

    pub fn stem(&self, room: RoomId) -> Option<&Link> {
        Some(&self.world.links[self.notes[room].stem?])
    }

    pub fn links(&self, room: RoomId) -> impl Iterator<Item = &Link> + Clone {
        self.world.rooms[room].links.iter().map(|&link| &self.world.links[link])
    }

    pub fn neighbours(&self, room: RoomId) -> impl Iterator<Item = RoomId> + Clone {
        self.links(room).map(move |link| link.other_end(room))
    }

    pub fn exits(&self, room: RoomId) -> usize {
        self.world.rooms[room].links.len()
    }

    pub fn has_teleporter(&self, room: RoomId) -> bool {
        self.links(room).any(|link| link.kind == LinkKind::Teleporter)
    }

    /// Whether each of `rooms` can have one more link, within the limit on mega-hubs.
    pub fn can_branch(&self, rooms: &[RoomId]) -> bool {
        let is_ordinary = |room: RoomId| self.world.rooms[room].role == RoomRole::Fight;
        let new_mega_hubs = rooms.iter().filter(|&&room| self.exits(room) + 1 == MOST_EXITS).count();
        let rows = (self.bounds.1.y - self.bounds.0.y + 1) as usize;
        rooms
            .iter()
            .all(|&room| is_ordinary(room) && room != self.world.exit && self.exits(room) < MOST_EXITS)
            && self.mega_hubs + new_mega_hubs <= rows / self.rows_a_mega_hub
    }

    /// Returns the rooms from `one` to `other` by the links that they grew from, if there are no more than `most`.
    pub fn tree_path(&self, one: RoomId, other: RoomId, most: usize) -> Option<Vec<RoomId>> {
        let mut up = vec![one];
        let mut down = vec![other];
        while up.last() != down.last() {
            let depth = |path: &[RoomId]| path.last().map(|&room| self.notes[room].depth);
            let deeper = if depth(&up) >= depth(&down) { &mut up } else { &mut down };
            deeper.push(self.stem(*deeper.last()?)?.from);
            if up.len() + down.len() > most + 1 {
                return None;
            }
        }
        up.extend(down.into_iter().rev().skip(1));
        Some(up)
    }

    /// Returns the link that two rooms in a row of a tree path share.
    pub fn between(&self, one: RoomId, other: RoomId) -> Option<&Link> {
        self.stem(one.max(other))
    }

    /// Notes that a new link goes around the rooms of `path`, so that they can be avoided.
    pub fn bypass(&mut self, path: &[RoomId]) {
        for &room in path.iter() {
            self.notes[room].is_unavoidable = false;
        }
    }

    /// Numbers the quests. Each lock and each one-way route begins one. A room's id is always above its parent's.
    pub fn number_quests(&mut self) {
        let mut quests = 0;
        for room in 0..self.world.rooms.len() {
            let Some(stem) = self.stem(room) else { continue };
            let is_new = stem.lock.is_some() || stem.is_one_way;
            quests += usize::from(is_new);
            self.world.rooms[room].quest = if is_new { quests } else { self.world.rooms[stem.from].quest };
        }
    }

    /// Moves the rooms to the grid's corner. They grew to the east, so mirroring makes a world run west.
    pub fn crop(&mut self, is_mirrored: bool) {
        let (least, most) = self.bounds;
        self.world.grid = most - least + Tile::new(1, 1);
        self.cells.clear();
        for (id, room) in self.world.rooms.iter_mut().enumerate() {
            room.cell = Tile::new(
                if is_mirrored { most.x - room.cell.x } else { room.cell.x - least.x },
                room.cell.y - least.y,
            );
            self.cells.insert((room.cell.x, room.cell.y), Some(id));
        }
        let ports = self.world.links.iter_mut().flat_map(|link| link.ports.iter_mut().flatten());
        for port in ports.filter(|port| is_mirrored && port.side.offset().x != 0) {
            port.side = port.side.opposite();
        }
    }

    /// Adds a room. Until the rooms are paced, an ordinary one is a `Fight`.
    fn add_room(&mut self, cell: Tile, role: RoomRole, region: usize, note: RoomDraft) -> RoomId {
        let id = self.world.rooms.len();
        self.take(cell, Some(id));
        self.notes.push(note);
        self.world.rooms.push(WorldRoom { region, ..WorldRoom::new(cell, role) });
        id
    }
}
