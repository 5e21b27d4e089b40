//! Records a demo: steers the model of the player along a level's moves, and keeps the commands.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use hecatia_sim::units::{Direction, Tile};

use super::player::{Command, DOOR_GAP, Player, THRUST, UNIT, fixed, heading};
use super::specials::{DOOR_WAIT, LIFT_WAIT};
use crate::base::Target;
use crate::level::{Action, Level, Move, Mover, Point, SectorId, TALLEST_STAIRS};

/// In units a tic. A slower one is tried if a leg fails. Above 15 the games split a move in two.
const SPEEDS: [f64; 5] = [12.0, 8.0, 5.0, 3.0, 1.5];
/// A leg may cut across to a point that is this many ahead.
const LOOKAHEAD: usize = 14;
const MOST_THRUST: f64 = 40.0;
const MOST_TURN: i8 = 7;
/// The player's radius, and a margin.
const PAD_REACH: i32 = 20;
const LONGEST_LEG: usize = 2000;
/// Tics. A door rises 2 units in each, and a lift moves 4.
const DOOR_CYCLE: usize = 2 * 64 + DOOR_WAIT as usize + 10;
/// Heretic's stairs are the slowest, at a unit a tic.
const STAIRS_TICS: usize = TALLEST_STAIRS as usize;
const TELEPORT_TICS: usize = 24;
const LAST_TICS: usize = 70;

struct Recorder<'a> {
    level: &'a Level,
    player: Player,
    commands: Vec<Command>,
    /// The tic at which each door was last opened.
    opened: BTreeMap<SectorId, usize>,
}

/// Returns the demo of the map with this `number`, or the point that the player could not get past.
pub fn record(level: &Level, target: Target, number: u8) -> Result<Vec<u8>, Point> {
    let player = Player::standing(level, level.things[0].at, level.things[0].degrees);
    let mut recorder = Recorder { level, player, commands: Vec::new(), opened: BTreeMap::new() };
    recorder.follow(&level.moves).ok_or_else(|| level.export(recorder.player.point()))?;

    // Each header says: medium skill, the first episode, this map, no monsters, and one player.
    let mut bytes = match target {
        Target::Heretic => vec![2, 1, number, 3, 0, 0, 0],
        Target::Hexen => [&[2, 1, number, 3][..], &[0; 15]].concat(),
        _ => vec![109, 2, 1, number, 0, 0, 0, 1, 0, 1, 0, 0, 0],
    };
    for command in recorder.commands {
        bytes.extend([command.forward, command.right, command.turn].map(i8::cast_unsigned));
        bytes.push(2 * u8::from(command.is_using));
        if matches!(target, Target::Heretic | Target::Hexen) {
            bytes.extend([0, 0]);
        }
    }
    bytes.push(0x80);
    Ok(bytes)
}

impl Recorder<'_> {
    fn follow(&mut self, mut moves: &[Move]) -> Option<()> {
        self.wait(10)?;
        while let Some(&next) = moves.first() {
            let mut done = 1;
            match next {
                Move::Pass(_) | Move::Reach(_) => done = self.advance(moves)?,
                Move::Press(way) => {
                    self.press(way)?;
                    self.wait(DOOR_GAP as usize / 2)?;
                }
                Move::Open(way, door) => {
                    // A door that is still open would be shut.
                    let shut_at = self.opened.get(&door).map_or(0, |it| it + DOOR_CYCLE);
                    self.wait(shut_at.saturating_sub(self.commands.len()))?;
                    self.press(way)?;
                    self.opened.insert(door, self.commands.len());
                    self.wait(DOOR_GAP as usize / 2)?;
                }
                Move::Ride(way, lift, middle) => self.ride(way, lift, middle)?,
                Move::WaitForStairs => self.wait(STAIRS_TICS)?,
                Move::Teleport(pad, landing, degrees) => {
                    self.go(pad, true)?;
                    self.player = Player::standing(self.level, landing, degrees);
                    self.wait(TELEPORT_TICS)?;
                }
            }
            moves = &moves[done..];
        }
        self.wait(LAST_TICS)
    }

    fn play(&mut self, command: Command) -> Option<()> {
        self.commands.push(command);
        self.player.step(self.level, command)
    }

    fn wait(&mut self, tics: usize) -> Option<()> {
        (0..tics).try_for_each(|_| self.play(Command::default()))
    }

    fn press(&mut self, way: Direction) -> Option<()> {
        let angle = angle_of(Point::unit(way).degrees().to_radians());
        while self.player.angle != angle {
            self.play(Command { turn: turn_to(&self.player, angle), ..Command::default() })?;
        }
        self.play(Command { is_using: true, ..Command::default() })?;
        self.wait(4)
    }

    fn ride(&mut self, way: Direction, lift: SectorId, middle: Point) -> Option<()> {
        let sector = &self.level.sectors[lift];
        let Some(Mover::Lift(travel)) = sector.mover else { return None };
        let one_way = travel as usize / 4 + 2;
        self.press(way)?;
        let back_at = self.commands.len() + 2 * one_way + usize::from(LIFT_WAIT);
        self.wait(one_way)?;
        self.player.lowered = Some(lift);
        self.go(middle, false)?;
        self.wait(back_at.checked_sub(self.commands.len())?)?;
        self.player.lowered = None;
        self.player.stand_at(sector.floor);
        Some(())
    }

    /// Goes straight to the furthest of the next points that it can, and returns how many that has done.
    fn advance(&mut self, moves: &[Move]) -> Option<usize> {
        let mut points = Vec::new();
        for &next in moves.iter().take(LOOKAHEAD) {
            let (Move::Pass(point) | Move::Reach(point)) = next else { break };
            points.push(point);
            if next == Move::Reach(point) {
                break;
            }
        }
        let far = (1..points.len())
            .rev()
            .find(|&index| self.try_leg(points[index], SPEEDS[0], false, false).is_some());
        far.map(|index| index + 1).or_else(|| self.go(points[0], false).map(|()| 1))
    }

    fn go(&mut self, goal: Point, is_a_pad: bool) -> Option<()> {
        let speeds = SPEEDS.into_iter().flat_map(|it| [it, it * 0.9]);
        speeds.into_iter().find_map(|speed| self.try_leg(goal, speed, is_a_pad, true))
    }

    /// Steers to `goal` and slows there, or on to a teleporter's pad. If that fails, nothing is kept.
    fn try_leg(&mut self, goal: Point, top_speed: f64, is_a_pad: bool, may_wade: bool) -> Option<()> {
        let mut player = self.player;
        let mut commands = Vec::new();
        let is_a_teleporter = |point: Point| {
            let trigger = self.level.canvas.at(point).sector().and_then(|it| self.level.sectors[it].trigger);
            trigger.is_some_and(|it| matches!(it.action, Action::Teleport(_)))
        };
        // Brushing past a pad's corner is enough to cross one of its lines.
        let is_by_a_pad = |player: &Player| {
            Tile::DIAGONALS
                .iter()
                .any(|it| is_a_teleporter(player.point() + Point::new(it.x, it.y) * PAD_REACH))
        };
        while commands.len() < LONGEST_LEG {
            let way = [0, 1].map(|axis| (fixed(goal)[axis] - player.at[axis]) as f64 / UNIT as f64);
            let speed = player.speed.map(|it| it as f64 / UNIT as f64);
            let distance = way[0].hypot(way[1]).max(0.01);
            let is_settled = distance < 2.0 && speed[0].hypot(speed[1]) < 0.3 && player.is_on_the_ground();
            let is_there = if is_a_pad { is_a_teleporter(player.point()) } else { is_settled };
            if is_there {
                self.player = player;
                self.commands.append(&mut commands);
                return Some(());
            }
            let turn = if distance > 24.0 { turn_to(&player, angle_of(way[1].atan2(way[0]))) } else { 0 };
            let pace = top_speed.min(distance / 5.0);
            let push =
                [0, 1].map(|axis| (way[axis] / distance * pace - speed[axis]) * (UNIT / THRUST) as f64);
            // Hexen can steer in the air, and the others cannot.
            let share =
                if player.is_on_the_ground() { (MOST_THRUST / push[0].hypot(push[1])).min(1.0) } else { 0.0 };
            let [cos, sin] =
                heading(player.angle.wrapping_add_signed(turn)).map(|it| it as f64 / UNIT as f64 * share);
            let (forward, right) = (push[0] * cos + push[1] * sin, push[0] * sin - push[1] * cos);
            let command =
                Command { forward: forward.round() as i8, right: right.round() as i8, turn, is_using: false };
            let may_touch_a_pad = is_a_pad || is_by_a_pad(&player);
            player.step(self.level, command)?;
            if !may_wade && player.is_wading(self.level) || !may_touch_a_pad && is_by_a_pad(&player) {
                return None;
            }
            commands.push(command);
        }
        None
    }
}

fn angle_of(radians: f64) -> u8 {
    (radians / TAU * 256.0).round() as i32 as u8
}

fn turn_to(player: &Player, angle: u8) -> i8 {
    angle.wrapping_sub(player.angle).cast_signed().clamp(-MOST_TURN, MOST_TURN)
}
