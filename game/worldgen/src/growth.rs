//! Grows the tree of rooms: a main path, and short branches whose keys open it.
//!
//! A key's branch always starts in the room with its door, so the door is seen first and nothing on the
//! main path is walked twice. The rooms keep to a band of rows, and the path always has a way out to the
//! east, so it cannot shut itself in.

use std::collections::{BTreeSet, VecDeque};

use super::draft::WorldDraft;
use super::milestones::{self, MainPathLandmark};
use super::tuning::{GeneratorTuning, SecretTuning};
use super::{WorldParams, WorldSize};
use hecatia_sim::units::{Dice, Direction, Tile};
use hecatia_sim::world::{DoorKey, LinkKind, Lock, RoomId, RoomRole};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Branch {
    /// A line of this many rooms, with the key to the main path at its end.
    Key(usize),
    /// The key is behind a second door, whose switch is in a third room.
    Vault,
    /// A fight for treasure.
    Hoard,
}

struct Grower<'a> {
    draft: WorldDraft,
    tuning: &'a GeneratorTuning,
    dice: &'a mut Dice,
    rows: i32,
    /// The milestones still to come, each with the number of rooms at which it is due.
    milestones: VecDeque<(usize, MainPathLandmark)>,
    /// The rooms that there will be, not counting secrets.
    rooms: usize,
    first_colour: usize,
}

/// Returns `None` if the rooms leave no space for one that is still due.
pub fn grow(params: WorldParams, tuning: &GeneratorTuning, dice: &mut Dice) -> Option<WorldDraft> {
    let (total, rows) = match params.size {
        WorldSize::Rooms(rooms) => {
            (rooms.max(2), (rooms.isqrt() + tuning.expedition.extra_rows.roll(dice) as usize).max(2))
        }
        WorldSize::Campaign => (milestones::campaign_rooms(tuning), tuning.campaign.rows),
        WorldSize::BossRush => (milestones::RUSH_ROOMS, milestones::RUSH_ROOMS.isqrt()),
    };
    let is_a_rush = params.size == WorldSize::BossRush;
    let secrets = if is_a_rush { 0 } else { count_secrets(total, &tuning.secrets, dice) };
    let rooms = total - secrets;
    let milestones = match params.size {
        WorldSize::Rooms(_) => milestones::of_expedition(rooms, secrets, &tuning.expedition, dice),
        WorldSize::Campaign => milestones::of_campaign(rooms, tuning),
        WorldSize::BossRush => milestones::of_rush(),
    };
    let draft = WorldDraft::new(params, Tile::new(0, dice.below(rows) as i32), tuning.layout.rows_a_mega_hub);
    let first_colour = dice.below(Lock::COLOURS.len());
    let mut grower = Grower { draft, tuning, dice, rows: rows as i32, milestones, rooms, first_colour };
    grower.draft.notes[0].is_high = grower.milestones.iter().any(|it| it.1 == MainPathLandmark::Landing);
    while !grower.milestones.is_empty() {
        grower.extend()?;
    }
    let draft = &mut grower.draft;
    let exit = draft.world.exit;
    if is_a_rush {
        // Each boss has a hallway before her, and her camp straight after.
        for room in (2..exit).step_by(2) {
            draft.stem_mut(room)?.kind = LinkKind::Intrusion;
        }
    } else if draft.world.rooms[exit].role == RoomRole::Boss
        && draft.world.rooms[draft.stem(exit)?.from].role != RoomRole::Fight
    {
        // The last boss's door is sealed, which takes an ordinary room before it.
        return None;
    }
    for secret in 0..secrets {
        grower.hide_secret(secret * rooms / secrets..(secret + 1) * rooms / secrets)?;
    }
    Some(grower.draft)
}

/// At least half of the rooms are not secret.
fn count_secrets(rooms: usize, tuning: &SecretTuning, dice: &mut Dice) -> usize {
    if rooms < tuning.from_rooms {
        return 0;
    }
    ((rooms + tuning.extra_rooms.roll(dice) as usize) / tuning.rooms_each).min(rooms / 2)
}

impl Grower<'_> {
    /// Adds a room to the main path, and perhaps a branch to the one before it.
    fn extend(&mut self) -> Option<()> {
        let hub = *self.draft.spine.last()?;
        let placed = self.draft.world.rooms.len();
        let spare = self.rooms.checked_sub(placed + self.milestones.len())?;
        let branch = self.plan_branch(hub, spare);
        let branch_rooms = branch.map_or(0, Branch::rooms);
        let is_due = |&(at, milestone): &(usize, MainPathLandmark)| {
            let is_last = matches!(milestone, MainPathLandmark::Exit | MainPathLandmark::Finale);
            spare == branch_rooms || !is_last && placed + branch_rooms >= at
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
        let placed = self.draft.world.rooms.len();
        let on_spine = self.draft.spine.len();
        let tuning = self.tuning.growth;
        let owed = ((placed + tuning.lookahead) * tuning.on_branches / 100).saturating_sub(placed - on_spine);
        let weights = tuning.branches;
        let choices = [
            (Branch::Key(1), weights.short_key),
            (Branch::Key(2), weights.long_key),
            (Branch::Vault, weights.vault),
            (Branch::Hoard, weights.hoard),
        ];
        // The exit is a leaf, so something else must come between it and the last branch.
        let most = owed.min(spare.saturating_sub((self.milestones.len() == 1).into()));
        let is_hub = self.draft.world.rooms[hub].role == RoomRole::Fight && !self.draft.notes[hub].is_high;
        let affordable = choices.into_iter().filter(|(branch, _)| is_hub && branch.rooms() <= most);
        self.dice
            .weighted(affordable)
            .filter(|_| self.dice.chance(if most > 1 { tuning.branch } else { tuning.small_branch }))
    }

    fn go_on(
        &mut self,
        hub: RoomId,
        milestone: Option<MainPathLandmark>,
        may_teleport: bool,
    ) -> Option<RoomId> {
        let role = match milestone {
            Some(MainPathLandmark::Garden(_)) => RoomRole::Garden,
            Some(MainPathLandmark::Camp) => RoomRole::Camp,
            Some(MainPathLandmark::Border(role)) => role,
            Some(MainPathLandmark::Boss | MainPathLandmark::Finale) => RoomRole::Boss,
            Some(MainPathLandmark::Exit) if self.rooms >= self.tuning.expedition.quiet_exit_from => {
                RoomRole::Rest
            }
            _ => RoomRole::Fight,
        };
        let from = self.draft.world.rooms[hub].role;
        let can_teleport =
            may_teleport && milestone.is_none() && from == RoomRole::Fight && !self.draft.has_teleporter(hub);
        let far_cell = (can_teleport && self.dice.chance(self.tuning.growth.teleporter))
            .then(|| self.far_cell(hub))
            .flatten();
        let onward = match far_cell {
            Some(cell) => self.draft.sprout(hub, cell, role, LinkKind::Teleporter),
            // The garden's rooms are authored, with their doors to the west and the east.
            None if role == RoomRole::Garden || from == RoomRole::Garden => {
                let kind =
                    if let Some(MainPathLandmark::Garden(kind)) = milestone { kind } else { LinkKind::Drop };
                self.draft.sprout(hub, self.draft.cell(hub).toward(Direction::Right), role, kind)
            }
            None => {
                let cell = self.cell_beside(hub, None)?;
                let is_hallway = from.is_side_view()
                    || role != RoomRole::Fight
                    || self.dice.chance(self.tuning.growth.hallway);
                self.draft.sprout(
                    hub,
                    cell,
                    role,
                    if is_hallway { LinkKind::Hallway } else { LinkKind::Intrusion },
                )
            }
        };
        match milestone {
            Some(MainPathLandmark::Landing) => {
                let link = self.draft.stem_mut(onward)?;
                link.kind = LinkKind::Drop;
                link.is_one_way = true;
                link.has_no_return = true;
                self.draft.notes[onward].is_high = false;
            }
            Some(MainPathLandmark::Border(_)) => self.draft.world.rooms[onward].region += 1,
            Some(MainPathLandmark::Exit | MainPathLandmark::Finale) => self.draft.world.exit = onward,
            _ => {}
        }
        Some(onward)
    }

    /// Adds as much of `branch` as there is room for.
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
            for room in [end, vault] {
                self.draft.notes[room].branch_of = Some(fork);
            }
            self.lock(vault, end, true);
            end = vault;
        }
        self.draft.notes[end].has_prize = true;
        if branch != Branch::Hoard {
            let is_switch = branch != Branch::Vault && self.dice.chance(self.tuning.growth.switch);
            self.lock(onward, end, is_switch);
        }
    }

    fn add_side_room(&mut self, parent: RoomId, head: RoomId) -> Option<RoomId> {
        let cell = self.cell_beside(parent, Some(head))?;
        // A branch is walked twice, so it is mostly spared a hallway.
        let kind = if self.dice.chance(self.tuning.growth.branch_hallway) {
            LinkKind::Hallway
        } else {
            LinkKind::Intrusion
        };
        let room = self.draft.sprout(parent, cell, RoomRole::Fight, kind);
        self.draft.tour.push(room);
        Some(room)
    }

    /// Locks the way into `room`, and leaves what opens it in `key_room`.
    fn lock(&mut self, room: RoomId, key_room: RoomId, is_switch: bool) {
        let keys = &mut self.draft.world.keys;
        let colours = Lock::COLOURS.len();
        let last = |is_switch| keys.iter().rfind(|key| (key.lock == Lock::Switch) == is_switch).copied();
        let key = match last(is_switch) {
            None if is_switch => DoorKey { lock: Lock::Switch, number: 1 },
            None => DoorKey { lock: Lock::Key(self.first_colour), number: 1 },
            Some(DoorKey { lock: Lock::Key(colour), number }) => {
                let colour = (colour + 1) % colours;
                DoorKey { lock: Lock::Key(colour), number: number + usize::from(colour == self.first_colour) }
            }
            Some(switch) => DoorKey { number: switch.number + 1, ..switch },
        };
        let id = keys.len();
        keys.push(key);
        self.draft.world.rooms[key_room].keys.push(id);
        self.draft.notes[key_room].has_prize = true;
        if let Some(link) = self.draft.stem_mut(room) {
            link.lock = Some(id);
        }
    }

    /// Adds a secret room off one of the rooms `near`, or failing that off any.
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

    /// Picks a free cell beside `room` that leaves `head` a way out. With no `head`, the new room is the head.
    fn cell_beside(&mut self, room: RoomId, head: Option<RoomId>) -> Option<Tile> {
        let here = self.draft.cell(room);
        let is_camp = self.draft.world.rooms[room].role == RoomRole::Camp;
        let came = self.draft.stem(room).and_then(|stem| stem.port_in(room)).map(|port| port.side);
        let turn_weight = if is_camp { self.tuning.growth.camp_turn } else { self.tuning.growth.turn };
        let weigh = |way: Direction| {
            let cell = here.toward(way);
            // Rooms that huddle touch each other, and can be joined in cycles later.
            let huddle =
                Direction::ALL.into_iter().filter(|&it| !self.draft.is_free(cell.toward(it))).count();
            let turn = if came.is_some_and(|came| came.is_across(way)) { turn_weight } else { 1 };
            let head = head.map_or(cell, |head| self.draft.cell(head));
            (
                cell,
                if self.is_open(cell) && self.has_way_out(head, cell) { huddle * huddle * turn } else { 0 },
            )
        };
        let choices = Direction::ALL.map(weigh);
        self.dice.weighted(choices.into_iter())
    }

    /// Picks a cell that a teleporter from `room` could lead to.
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
        let mut seen = BTreeSet::from([(taken.x, taken.y)]);
        let mut stack = vec![head];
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
