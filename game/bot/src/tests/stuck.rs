//! Rooms in which the bots once got stuck.

use hecatia_sim::world::{FoePlacement, Room};
use hecatia_worldgen::Prefab;

use super::*;

fn assert_every_player_wins(room: Room, players: &[BotKind]) {
    for (&player, scheme) in players.iter().flat_map(|it| [(it, Scheme::Chord), (it, Scheme::Latched)]) {
        let mut game = game(GameMode::Room(room.clone().into()), 0);
        // A bomb would break the stone from anywhere.
        let pack = &mut room_sim_mut(&mut game).party.pack;
        while pack.take(pack.bomb) {}
        Bot::take_up(&mut game, scheme);
        let report = Bot::new(player, 0).play_out(&mut game, |_| ()).unwrap();
        assert!(
            report.ending == BotRunOutcome::Won && report.beats < Beats(400),
            "{player:?}, {scheme:?}: {report:?}"
        );
    }
}

#[test]
fn a_guard_who_blocks_the_only_way_to_a_stone_is_walked_up_to() {
    let text = "\
#########################
################....##.##
###############.........#
##.##.##.##..##....#....#
#.....................#.#
#.#.=====...#.######....#
#....===......#....#....#
#..........#............#
##.123..........######..#
###############.#..*.#..#
################....b...#
#########################
foe b shield-bearer
barren";
    let mut room = Room::parse(text, &ASSETS.data.content).unwrap();
    room.planted[0].post = FoePlacement::Guard;
    assert_every_player_wins(room, &[BotKind::Expert, BotKind::Human, BotKind::Offbeat, BotKind::Together]);
}

#[test]
fn a_sister_who_stands_in_the_only_way_to_a_puzzle_moves_along() {
    let text = "\
###################
#####....#.#.##.#.#
#####.2.3.........#
###...~~1.........#
###..~~~..........#
###..~~~..........#
###..~~~..........#
#####.............#
###################";
    let puzzle = "format 1\n\npuzzle doorkeeper for relay grade 1\n###*###\n#2.:.3#\n###P###\n.p.:.1.";
    let mut room = Room::parse(text, &ASSETS.data.content).unwrap();
    Prefab::parse_all(puzzle).unwrap()[0].stamp(&mut room, Tile::new(9, 3));
    assert_every_player_wins(room, &[BotKind::Expert, BotKind::Human, BotKind::Offbeat]);
}
