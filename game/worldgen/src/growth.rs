//! Grows the tree of rooms: a main path, and short branches whose keys open it.
//!
//! A key's branch always starts in the room with its door, so the door is seen first and nothing on the
//! main path is walked twice. The rooms keep to a band of rows, and the path always has a way out to the
//! east, so it cannot shut itself in.

use std::collections::{BTreeSet, VecDeque};

use super::draft::WorldDraft;
use super::{WorldParams, WorldSize};
use hecatia_sim::units::{Dice, Direction, Tile};
use hecatia_sim::world::{LinkKind, Lock, RoomId, RoomRole, WorldKey};

/// The percent of the rooms that are on branches. Those are walked twice, so it must be under half.
const ON_BRANCHES: usize = 38;
pub const EPISODES: usize = 4;
const REGION_ROOMS: usize = 15;
/// A smaller expedition has no mini boss or secret, and one of half the size fights in its exit.
const ROOMY: usize = 8;

/// A room of the main path that is planned beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Milestone {
    /// A room of the opening, and the way into it.
    Garden(LinkKind),
    /// The foot of a true one-way route.
    Landing,
    Camp,
    /// The first room of a region.
    Border(RoomRole),
    Boss,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Branch {
    /// A stalk of so many rooms, with the way onward's key at its end.
    Key(usize),
    /// That key is behind a second door, whose switch is in a third room.
    Vault,
    /// A fight for treasure.
    Hoard,
}

struct Grower<'a> {
    draft: WorldDraft,
    dice: &'a mut Dice,
    rows: i32,
    /// Each is due when there are so many rooms.
    milestones: VecDeque<(usize, Milestone)>,
    /// How many there will be before the secrets.
    rooms: usize,
    first_colour: usize,
}

pub fn grow(params: WorldParams, dice: &mut Dice) -> Option<WorldDraft> {
    let (total, rows) = match params.size {
        WorldSize::Rooms(rooms) => (rooms.max(2), (rooms.isqrt() + dice.below(2)).max(2)),
        WorldSize::Campaign => (2 * EPISODES * REGION_ROOMS + 5, 7),
    };
    let secrets = if total < ROOMY { 0 } else { (total + dice.below(12)) / 14 };
    let rooms = total - secrets;
    let milestones =
        if params.size == WorldSize::Campaign { campaign(rooms) } else { expedition(rooms, dice) };
    let draft = WorldDraft::new(params, Tile::new(0, dice.below(rows) as i32));
    let first_colour = dice.below(Lock::COLOURS.len());
    let mut grower = Grower { draft, dice, rows: rows as i32, milestones, rooms, first_colour };
    grower.draft.notes[0].is_high = grower.milestones.iter().any(|it| it.1 == Milestone::Landing);
    while !grower.milestones.is_empty() {
        grower.extend()?;
    }
    (0..secrets).try_for_each(|secret| {
        grower.hide_secret(secret * rooms / secrets..(secret + 1) * rooms / secrets)
    })?;
    Some(grower.draft)
}

fn campaign(rooms: usize) -> VecDeque<(usize, Milestone)> {
    let garden = [LinkKind::Intrusion, LinkKind::Intrusion, LinkKind::Hallway].map(Milestone::Garden);
    let mut milestones: VecDeque<_> =
        (1..).zip(garden.into_iter().chain([Milestone::Landing, Milestone::Camp])).collect();
    let opening = milestones.len();
    for region in 1..=2 * EPISODES {
        let at = opening + region * (rooms - opening - 1) / (2 * EPISODES);
        // An episode ends with its boss, and each but the first has a mini boss half way.
        milestones.extend((region > 1).then_some((at - 1, Milestone::Boss)));
        milestones.push_back(if region < 2 * EPISODES {
            (at, Milestone::Border(RoomRole::Camp))
        } else {
            (rooms, Milestone::Exit)
        });
    }
    milestones
}

fn expedition(rooms: usize, dice: &mut Dice) -> VecDeque<(usize, Milestone)> {
    let mut milestones = VecDeque::new();
    milestones
        .extend((rooms >= 2 * ROOMY && dice.chance(30)).then(|| (3 + dice.below(2), Milestone::Landing)));
    let regions = ((rooms + 3) / 7).max(1);
    for region in 1..regions {
        let role = if region % 2 == 0 { RoomRole::Camp } else { RoomRole::Fight };
        milestones.push_back(((region * rooms / regions).max(6), Milestone::Border(role)));
    }
    milestones.extend((rooms >= ROOMY).then_some((rooms - 2, Milestone::Boss)));
    milestones.push_back((rooms, Milestone::Exit));
    milestones
}

impl Grower<'_> {
    /// Adds a room to the main path, and perhaps a branch to the one before it.
    fn extend(&mut self) -> Option<()> {
        let (hub, placed) = (*self.draft.spine.last()?, self.draft.world.rooms.len());
        let spare = self.rooms - placed - self.milestones.len();
        let branch = self.plan_branch(hub, spare);
        let branch_rooms = branch.map_or(0, Branch::rooms);
        let is_due = |&(at, milestone): &(usize, Milestone)| {
            spare == branch_rooms || milestone != Milestone::Exit && placed + branch_rooms >= at
        };
        let milestone = self.milestones.pop_front_if(|next| is_due(next)).map(|(_, milestone)| milestone);

        let onward = self.go_on(hub, milestone, branch.is_none())?;
        self.draft.spine.push(onward);
        self.draft.notes[onward].is_unavoidable = true;
        if let Some(branch) = branch {
            self.add_branch(hub, onward, branch);
        }
        self.draft.tour.push(onward);
        Some(())
    }

    fn plan_branch(&mut self, hub: RoomId, spare: usize) -> Option<Branch> {
        let (placed, on_spine) = (self.draft.world.rooms.len(), self.draft.spine.len());
        let owed = ((placed + 3) * ON_BRANCHES / 100).saturating_sub(placed - on_spine);
        let choices = [(Branch::Key(1), 5), (Branch::Key(2), 7), (Branch::Vault, 9), (Branch::Hoard, 2)];
        // The exit is a leaf, so something else must come between it and the last branch.
        let most = owed.min(spare.saturating_sub((self.milestones.len() == 1).into()));
        let is_hub = self.draft.world.rooms[hub].role == RoomRole::Fight && !self.draft.notes[hub].is_high;
        let affordable = choices.into_iter().filter(|(branch, _)| is_hub && branch.rooms() <= most);
        self.dice.weighted(affordable).filter(|_| self.dice.chance(if most > 1 { 75 } else { 45 }))
    }

    fn go_on(&mut self, hub: RoomId, milestone: Option<Milestone>, may_teleport: bool) -> Option<RoomId> {
        let role = match milestone {
            Some(Milestone::Garden(_)) => RoomRole::Garden,
            Some(Milestone::Camp) => RoomRole::Camp,
            Some(Milestone::Border(role)) => role,
            Some(Milestone::Boss) => RoomRole::Boss,
            Some(Milestone::Exit) if self.rooms >= ROOMY / 2 => RoomRole::Rest,
            _ => RoomRole::Fight,
        };
        let from = self.draft.world.rooms[hub].role;
        let can_teleport =
            may_teleport && milestone.is_none() && from == RoomRole::Fight && !self.draft.has_teleporter(hub);
        let far_cell = (can_teleport && self.dice.chance(11)).then(|| self.far_cell(hub)).flatten();
        let onward = match far_cell {
            Some(cell) => self.draft.sprout(hub, cell, role, LinkKind::Teleporter),
            // The garden's rooms are authored, with their doors to the west and the east.
            None if role == RoomRole::Garden || from == RoomRole::Garden => {
                let kind = if let Some(Milestone::Garden(kind)) = milestone { kind } else { LinkKind::Drop };
                self.draft.sprout(hub, self.draft.cell(hub).toward(Direction::Right), role, kind)
            }
            None => {
                let cell = self.cell_beside(hub, None)?;
                let is_hallway = from.is_side_view() || role != RoomRole::Fight || self.dice.chance(55);
                self.draft.sprout(
                    hub,
                    cell,
                    role,
                    if is_hallway { LinkKind::Hallway } else { LinkKind::Intrusion },
                )
            }
        };
        match milestone {
            Some(Milestone::Landing) => {
                let link = self.draft.stem_mut(onward)?;
                (link.kind, link.is_one_way, link.has_no_return) = (LinkKind::Drop, true, true);
                self.draft.notes[onward].is_high = false;
            }
            Some(Milestone::Border(_)) => self.draft.world.rooms[onward].region += 1,
            Some(Milestone::Exit) => self.draft.world.exit = onward,
            _ => {}
        }
        Some(onward)
    }

    /// As much of it as there is room for.
    fn add_branch(&mut self, hub: RoomId, onward: RoomId, branch: Branch) {
        let Some(mut end) = self.add_side_room(hub, onward) else { return };
        self.draft.notes[end].branch_of = (branch != Branch::Hoard).then_some(hub);
        let fork = end;
        if branch.rooms() > 1 {
            end = self.add_side_room(fork, onward).unwrap_or(fork);
        }
        if branch == Branch::Vault
            && end != fork
            && let Some(vault) = self.add_side_room(fork, onward)
        {
            [end, vault].into_iter().for_each(|room| self.draft.notes[room].branch_of = Some(fork));
            self.lock(vault, end, true);
            end = vault;
        }
        self.draft.notes[end].has_prize = true;
        if branch != Branch::Hoard {
            let is_switch = branch != Branch::Vault && self.dice.chance(25);
            self.lock(onward, end, is_switch);
        }
    }

    fn add_side_room(&mut self, parent: RoomId, head: RoomId) -> Option<RoomId> {
        let cell = self.cell_beside(parent, Some(head))?;
        // A branch is walked twice, so it is mostly spared a hallway.
        let kind = if self.dice.chance(30) { LinkKind::Hallway } else { LinkKind::Intrusion };
        let room = self.draft.sprout(parent, cell, RoomRole::Fight, kind);
        self.draft.tour.push(room);
        Some(room)
    }

    /// Locks the way into `room`, and leaves what opens it in `keeper`.
    fn lock(&mut self, room: RoomId, keeper: RoomId, is_switch: bool) {
        let (keys, colours) = (&mut self.draft.world.keys, Lock::COLOURS.len());
        let last = |is_switch| keys.iter().rfind(|key| (key.lock == Lock::Switch) == is_switch).copied();
        let key = match last(is_switch) {
            None if is_switch => WorldKey { lock: Lock::Switch, number: 1 },
            None => WorldKey { lock: Lock::Key(self.first_colour), number: 1 },
            Some(WorldKey { lock: Lock::Key(colour), number }) => {
                let colour = (colour + 1) % colours;
                WorldKey {
                    lock: Lock::Key(colour),
                    number: number + usize::from(colour == self.first_colour),
                }
            }
            Some(switch) => WorldKey { number: switch.number + 1, ..switch },
        };
        let id = keys.len();
        keys.push(key);
        self.draft.world.rooms[keeper].keys.push(id);
        self.draft.notes[keeper].has_prize = true;
        self.draft.stem_mut(room).into_iter().for_each(|link| link.lock = Some(id));
    }

    /// Off one of the rooms `near`, or failing that off any.
    fn hide_secret(&mut self, near: std::ops::Range<RoomId>) -> Option<()> {
        let (host, cell) = [near, 0..self.rooms].into_iter().find_map(|hosts| {
            let hosts =
                hosts.filter(|&host| self.draft.can_branch(&[host]) && !self.draft.notes[host].has_prize);
            let sites =
                hosts.flat_map(|host| Direction::ALL.map(|way| (host, self.draft.cell(host).toward(way))));
            let sites: Vec<_> = sites.filter(|&(_, cell)| self.is_open(cell)).collect();
            self.dice.choose(sites.into_iter())
        })?;
        let secret = self.draft.sprout(host, cell, RoomRole::Secret, LinkKind::Intrusion);
        self.draft.stem_mut(secret).map(|link| link.is_secret = true)
    }

    /// A free cell beside `room` that leaves `head` a way out. With no `head`, the new room will be it.
    fn cell_beside(&mut self, room: RoomId, head: Option<RoomId>) -> Option<Tile> {
        let (here, is_camp) = (self.draft.cell(room), self.draft.world.rooms[room].role == RoomRole::Camp);
        let came = self.draft.stem(room).and_then(|stem| stem.port_in(room)).map(|port| port.side);
        let weigh = |way: Direction| {
            let cell = here.toward(way);
            // Rooms that huddle touch each other, and can be joined in cycles later.
            let huddle =
                Direction::ALL.into_iter().filter(|&it| !self.draft.is_free(cell.toward(it))).count();
            let turn =
                if came.is_some_and(|came| came.is_across(way)) { 2 + 200 * usize::from(is_camp) } else { 1 };
            let head = head.map_or(cell, |head| self.draft.cell(head));
            (
                cell,
                if self.is_open(cell) && self.has_way_out(head, cell) { huddle * huddle * turn } else { 0 },
            )
        };
        let choices = Direction::ALL.map(weigh);
        self.dice.weighted(choices.into_iter())
    }

    /// Where a teleporter from `room` could lead.
    fn far_cell(&mut self, room: RoomId) -> Option<Tile> {
        let here = self.draft.cell(room);
        let around = (-2..=2).flat_map(|y| (-2..=1).map(move |x| here + Tile::new(x, y)));
        let is_good =
            |&cell: &Tile| cell.steps_to(here) >= 2 && self.is_open(cell) && self.has_way_out(cell, cell);
        let cells: Vec<_> = around.filter(is_good).collect();
        self.dice.choose(cells.into_iter())
    }

    fn is_open(&self, cell: Tile) -> bool {
        cell.x >= -1 && (0..self.rows).contains(&cell.y) && self.draft.is_free(cell)
    }

    /// Whether free cells, but for `taken`, lead from `head` past every room to the east.
    fn has_way_out(&self, head: Tile, taken: Tile) -> bool {
        let (mut seen, mut stack) = (BTreeSet::from([(taken.x, taken.y)]), vec![head]);
        while let Some(cell) = stack.pop() {
            if cell.x > self.draft.last_column().max(taken.x) {
                return true;
            }
            // East is last, and so is tried first.
            let around = Direction::ALL.into_iter().map(|way| cell.toward(way));
            stack.extend(around.filter(|&next| self.is_open(next) && seen.insert((next.x, next.y))));
        }
        false
    }
}

impl Branch {
    fn rooms(self) -> usize {
        match self {
            Self::Key(rooms) => rooms,
            Self::Vault => 3,
            Self::Hoard => 1,
        }
    }
}
