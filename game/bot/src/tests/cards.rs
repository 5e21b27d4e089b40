//! Every spell card can be danced in its own arena.

use std::collections::BTreeSet;

use hecatia_sim::room::{CardState, RoomSim};

use super::*;

/// The beats that the search looks ahead, which is as far as anything is marked.
pub const DEPTH: usize = 8;
/// The beats for which each card is danced: its longest rhythm, after the first warning and the declaration.
pub const DANCE: i64 = 32 + 8 + 4;

/// A key goes down this long before its beat, so that she has set off when a volley lands on it.
const EARLY: Ticks = Ticks(2);

/// A search for chords, one a beat, that keep all three off every tile as it is hit.
struct Search {
    /// The tiles that are hit during each of the coming beats.
    hit: [TileSet; DEPTH],
    open: Trio<TileSet>,
    dead_ends: BTreeSet<(usize, [(i32, i32); 3])>,
}

impl Search {
    fn new(sim: &RoomSim) -> Self {
        let mut hit = [TileSet::default(); DEPTH];
        for volley in sim.volleys() {
            let ahead = (volley.lands.beat() - sim.now.beat()).0 as usize;
            if let Some(zone) = ahead.checked_sub(1).and_then(|index| hit.get_mut(index)) {
                *zone = *zone | volley.zone;
            }
        }
        Self { hit, open: open_tiles(sim), dead_ends: BTreeSet::new() }
    }

    /// Returns the first move of a way through, which may be no chord at all.
    fn first_move(&mut self, tiles: Trio<Tile>, beat: usize) -> Option<Option<Chord>> {
        if beat == DEPTH {
            return Some(None);
        }
        if !self.dead_ends.insert((beat, tiles.0.map(|tile| (tile.x, tile.y)))) {
            return None;
        }
        let chords = Chord::every().map(|chord| (Some(chord), chord.moves(tiles, &self.open)));
        let mut moves: Vec<_> =
            [(None, tiles)].into_iter().chain(chords.filter(|it| it.1 != tiles)).collect();
        let hits =
            |zone: &TileSet, tiles: Trio<Tile>| tiles.0.iter().filter(|&&tile| zone.contains(tile)).count();
        moves.retain(|&(_, next)| hits(&self.hit[beat], next) == 0);
        moves.sort_by_cached_key(|&(_, next)| {
            Vec::from_iter(self.hit[beat..].iter().map(|zone| hits(zone, next)))
        });
        moves.into_iter().find(|&(_, next)| self.first_move(next, beat + 1).is_some()).map(|it| it.0)
    }
}

/// From anywhere on the floor. The chords that the search finds are played by the keys.
#[test]
fn every_card_is_passed_unhurt_with_chords_alone() {
    let world = world(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() });
    let content = &ASSETS.data.content;
    let mut passed = 0;
    for room in 0..world.rooms.len() {
        let mut classes = world.rooms[room].monsters.iter().map(|it| content.foe(it.planted.kind));
        let Some(boss) = classes.find(|class| class.is_boss()) else { continue };
        for (phase, card) in boss.cards().enumerate() {
            for seed in 0..3 {
                let mode = GameMode::Practice { world: world.clone(), place: Place::Room(room), upgrades: 0 };
                dance(
                    &mut game(mode, seed),
                    phase,
                    &card.name,
                    Dice::new(seed + 3 * passed, RngStream::Bots),
                );
            }
            passed += 1;
        }
    }
    assert_eq!(passed, 17);
}

/// Begins the card of `phase` with nobody able to fire, and sets the bodies down anywhere. Returns where.
pub fn take_places(game: &mut Game, phase: usize, dice: &mut Dice) -> Vec<Tile> {
    let grid = game.run.session.grid;
    let sim = room_sim_mut(game);
    sim.foes.truncate(1);
    sim.foes[0].phase = phase;
    sim.hidden_foes.clear();
    sim.stones.clear();
    for member in &mut sim.party.members.0 {
        member.stun = 999;
    }
    while room_sim(game).cards.as_ref().unwrap().state == CardState::Entering
        || room_sim(game).failing_floor().is_some()
    {
        game.advance(grid.time_of((room_sim(game).now.beat() + Beats::ONE).ticks()));
    }
    let floor = open_tiles(room_sim(game)).0.into_iter().reduce(|all, hers| all & hers).unwrap();
    let mut places: Vec<_> = floor.iter().collect();
    dice.shuffle(&mut places);
    for body in Body::ALL {
        room_sim_mut(game).bodies[body].tile = places[body as usize];
    }
    places
}

fn dance(game: &mut Game, phase: usize, name: &str, mut dice: Dice) {
    let grid = game.run.session.grid;
    let mut presser = KeyPresser::new(HumanLimits::default(), dice.fork());
    let places = take_places(game, phase, &mut dice);
    let began = room_sim(game).now.beat();
    let mut has_stepped = false;
    for beat in (1..=DANCE).map(|beats| (began + Beats(beats)).ticks()) {
        presser.play_until(grid.time_of(beat - DECISION_LEAD), game);
        let sim = room_sim(game);
        let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
        let is_threatened = sim.events.iter().any(|it| matches!(it, RoomEvent::Threatened { .. }));
        assert!(!is_threatened, "{name} hit them by {beat:?}, at {tiles:?}");
        assert!(sim.volleys().all(|volley| volley.lands - volley.marked >= Beats(8).ticks()));
        let found = Search::new(sim).first_move(tiles, 0);
        if let Some(chord) = found.unwrap_or_else(|| panic!("{name} traps them on {beat:?}, at {tiles:?}")) {
            presser.strike(chord, grid.time_of(beat - EARLY), game);
            has_stepped = true;
        }
        game.clear_events();
    }
    assert!(has_stepped, "{name} can be passed standing still at {:?}", &places[..3]);
}
