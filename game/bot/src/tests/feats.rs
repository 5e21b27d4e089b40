//! Every feat is reached: by a bot where a short run does it, and otherwise by keys in a room that is laid out for it.

use std::collections::BTreeSet;

use hecatia_client::KeyScript;
use hecatia_client::demo::Demo;
use hecatia_sim::content::{ItemAction, Stat};
use hecatia_sim::party::{CharmSlot, Party};
use hecatia_sim::room::Bomb;
use hecatia_sim::units::{Aspect, Lunacy, RunVariant};
use hecatia_sim::world::{FoePlacement, PlacedFoe, Room, RoomId, SkillLevel};

use super::*;

/// Keeps one career over several games.
#[derive(Default)]
struct Player(hecatia_client::profile::Profile);

impl Player {
    fn begin(&self, params: WorldParams, place: impl Fn(&World) -> RoomId) -> Game {
        let world = world(params);
        let (mut game, _) = Demo::arriving(&ASSETS, &world, Place::Room(place(&world)));
        game.profile.career = self.0.career.clone();
        game.record_run(WorldSource::Generated(params));
        game
    }

    /// Has the expert play from `place` to the end.
    fn play(&mut self, params: WorldParams, place: impl Fn(&World) -> RoomId, equip: impl Fn(&mut Party)) {
        let mut game = self.begin(params, place);
        equip(game.run.session.place.party_mut());
        Bot::new(BotKind::Expert, params.seed).play_out(&mut game, |_| ()).unwrap();
        self.0.career = game.profile.career.clone();
    }

    /// Plays `keys` for `beats` in a room of `rows`, which stands in for a world's first fight. Returns what that earned.
    fn stage(&mut self, rows: &str, keys: &str, beats: i64, set_up: impl Fn(&mut RoomSim)) -> Vec<String> {
        let first_fight = |world: &World| {
            world.route_rooms().find(|&room| world.rooms[room].role == RoomRole::Fight).unwrap()
        };
        let mut game = self.begin(WorldParams::default(), first_fight);
        let mut room = Room::parse(&rows.replace(' ', "\n"), &ASSETS.data.content).unwrap();
        room.brood.clear();
        let old = room_sim(&game);
        let sim = RoomSim::new(old.party.clone(), room, 0, old.now);
        game.run.session.place = ActivePlace::room(sim, game.run.session.grid);
        set_up(room_sim_mut(&mut game));
        let mut keys = KeyScript::parse(keys).unwrap();
        for beat in 1..=beats {
            keys.play_until(game.run.session.grid.time_of(Beats(beat).ticks()), &mut game);
            game.clear_events();
        }
        self.0.career = game.profile.career.clone();
        game.profile.earnings.feats.clone()
    }

    fn lacks(&self) -> Vec<&'static str> {
        let feats = &LazyLock::force(&ASSETS).feats.all;
        feats.iter().filter(|feat| !feat.is_earned(&self.0.career)).map(|feat| feat.name.as_str()).collect()
    }
}

fn sized(size: WorldSize) -> WorldParams {
    WorldParams { size, ..WorldParams::default() }
}

fn harden_stones(sim: &mut RoomSim) {
    for stone in &mut sim.stones {
        stone.hp = 100_000;
    }
}

fn call_trinity(sim: &mut RoomSim) {
    sim.party.groove.count = 24;
    sim.party.groove.is_live = true;
    sim.call_trinity();
}

/// Makes up for the upgrades that a party would have gathered on the way.
fn strengthen(party: &mut Party) {
    for her in &mut party.members.0 {
        her.upgrades = 12;
        her.own[Stat::MaxHp as usize] += 500;
    }
}

/// Returns the keys that hold Hell to the right for `beats`.
fn walk(beats: i64) -> String {
    let at = |beat: i64| BeatGrid::USUAL.time_of(Beats(beat).ticks()).0 / 1000;
    format!("{0} down KeyZ\n{0} down ArrowRight\n{1} up ArrowRight\n{1} up KeyZ\n", at(1), at(1 + beats))
}

/// Each is played by a new player, so that it also shows what it does not earn.
fn staged() -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    let mut check =
        |rows: &str, keys: &str, beats, set_up: &dyn Fn(&mut RoomSim), wanted: &[&str], unwanted: &[&str]| {
            let earned = Player::default().stage(rows, keys, beats, set_up);
            let has = |name: &&str| earned.iter().any(|it| it == name);
            assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{rows} earned {earned:?}");
            all.extend(earned);
        };
    check(
        "1*#2# ##### ###3#",
        &walk(120),
        120,
        &harden_stones,
        &["trio-brawling", "trio-spotlit"],
        &["trio-chained"],
    );
    check("1*#2#3", &walk(120), 120, &harden_stones, &["trio-chained"], &["apart", "trio-striding"]);
    check(
        "1*####2 ####### ######3 ####### ####### ####### #######",
        &walk(60),
        60,
        &harden_stones,
        &[],
        &["apart"],
    );
    check("1*####2 ####### ####### ####### ####### ######3", &walk(60), 60, &harden_stones, &["apart"], &[]);
    let lane = "1....................... ######################## 2#3#*###################";
    check(lane, &walk(22), 24, &harden_stones, &["trio-striding"], &["trio-brawling"]);
    check(lane, &walk(6), 24, &harden_stones, &[], &["trio-striding"]);
    check("1.2.3..*", "", 1, &call_trinity, &["trinity", "beam"], &["wide-trinity", "stones-trinity"]);
    let field = "1................2 ....*...*...*..... .................. .................. \
                 .................. .................. .................. ........3.........";
    check(field, "", 1, &call_trinity, &["wide-trinity", "stones-trinity"], &["beam"]);
    check("1.2.3..*", "", 2, &|sim| sim.light(Bomb(Trio([true; 3]))), &["bomb"], &[]);
    check("1.2.3..*", "", 2, &|sim| sim.light(Bomb(Trio([true, true, false]))), &[], &["bomb"]);
    check(
        "1.2.3..*",
        "",
        1,
        &|sim| sim.party.perform(&[ItemAction::Obols(999)], Body::Hell),
        &["obols"],
        &["rank"],
    );
    let deal_charms = |sim: &mut RoomSim| {
        let content = sim.content.clone();
        let duet = content.charm_ids().find(|&id| content.charm(id).is_duet()).unwrap();
        let plain = content.charm_ids().filter(|&id| !content.charm(id).is_duet());
        for (body, id) in Body::ALL.into_iter().zip(plain) {
            for id in [id, id, id, duet] {
                sim.party.give_charm(id, CharmSlot::Worn(body, 0)).unwrap();
            }
        }
    };
    check("1.2.3..*", "", 1, &deal_charms, &["charms", "rank", "duet"], &["obols"]);
    all
}

#[test]
fn every_feat_can_be_earned() {
    let player = &mut Player::default();
    let (start, exit) = (|world: &World| world.start, |world: &World| world.exit);
    player.play(WorldParams::default(), start, |_| ());
    let first_run = player.0.career.feats.len();
    assert!((8..30).contains(&first_run), "the expert's first run earned {first_run}");
    for seed in [1, 2] {
        player.play(WorldParams { seed, ..WorldParams::default() }, start, |_| ());
    }
    player.play(sized(WorldSize::BossRush), start, |_| ());
    player.play(sized(WorldSize::Campaign), exit, strengthen);
    player.play(sized(WorldSize::Rooms(36)), exit, strengthen);
    player.play(WorldParams { skill: SkillLevel::Hard, ..WorldParams::default() }, exit, strengthen);
    let variant = RunVariant { aspect: Aspect::OneLife, lunacy: Lunacy::MOST, ..RunVariant::default() };
    player.play(WorldParams { variant, ..sized(WorldSize::Rooms(2)) }, start, strengthen);

    // The last stone takes every foe with it.
    let crowd = format!("1*{} 23{0}{}", ".".repeat(23), format!(" {}", ".".repeat(25)).repeat(2));
    player.stage(&crowd, &walk(2), 4, |sim| {
        let kinds =
            (0..sim.content.cast.foes.len()).map(FoeKind).filter(|&kind| !sim.content.foe(kind).mini_boss);
        let mut room = sim.room.clone();
        room.planted.extend((0..).zip(kinds).map(|(index, kind)| PlacedFoe {
            tile: Tile::new(index % 25, 2 + index / 25),
            kind,
            post: FoePlacement::Free,
        }));
        *sim = RoomSim::new(sim.party.clone(), room, 0, sim.now);
        sim.stones[0].hp = 1;
    });

    let secret = |world: &World| world.rooms.iter().position(|room| room.role == RoomRole::Secret);
    let mut worlds = (0..).map(|seed| WorldParams { seed, ..WorldParams::default() });
    let params = worlds.find(|&params| secret(&world(params)).is_some()).unwrap();
    let mut game = player.begin(params, |world| secret(world).unwrap());
    game.clear_events();
    player.0.career = game.profile.career.clone();

    let staged = staged();
    assert_eq!(Vec::from_iter(player.lacks().into_iter().filter(|&name| !staged.contains(name))), [""; 0]);
    assert_eq!(ASSETS.feats.all.len(), 40);
}

#[test]
fn beating_a_boss_fills_her_page_and_an_assist_holds_nothing_back() {
    let mut game = Player::default().begin(sized(WorldSize::Campaign), |world| world.exit);
    game.profile.settings.hunger = false;
    game.apply_settings();
    strengthen(game.run.session.place.party_mut());
    Bot::new(BotKind::Expert, 0).play_out(&mut game, |_| ()).unwrap();
    let career = &game.profile.career;
    assert!(game.run.session.journey.as_ref().unwrap().was_assisted);
    assert_eq!((career.beaten.of("hisami"), career.beaten.of("okina")), (1, 0));
    assert!(career.captured.iter().all(|card| card.starts_with("hisami-")) && !career.captured.is_empty());
    assert!(career.feats.contains_key("campaign") && !career.feats.contains_key("win"));
}
