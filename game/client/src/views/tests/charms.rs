//! The groove and charms must be plain to see, and must never hide what hurts.

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::gpu::Renderer;
use hecatia_engine::{UVec2, uvec2, vec2};
use hecatia_sim::content::CharmLook;
use hecatia_sim::room::{FoeState, RoomEvent};
use hecatia_sim::units::{Body, Micros, SubTilePoint, Ticks, Tile, TileSet};

use super::{baked, sampler, share_shown};
use crate::demo::Demo;
use crate::profile::settings::Settings;
use crate::testing::{assets, game, on_route, picture, play};
use crate::views::space::{feet, middle};
use crate::views::{canvas, palette};
use crate::{Game, KeyScript};

const OPEN_ROOM: &str = "1.......2 ......... ......... ......... ....3...*";

/// Returns the picture a quarter of a beat after `events`.
fn picture_after(mut game: Game, events: impl IntoIterator<Item = RoomEvent>) -> Image {
    game.clear_events();
    game.sim_mut().events.extend(events);
    let mut demo = Demo::new(game, KeyScript::default()).unwrap();
    demo.game.clear_events();
    let until = demo.game.run.session.tick + Ticks::QUARTER_BEAT;
    demo.play_while(|game| game.run.session.tick < until).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
    demo.draw(&mut renderer).unwrap();
    renderer.picture().unwrap()
}

fn assert_all_differ(pictures: &[Image]) {
    for (index, one) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(one), "picture {index} is like an earlier one");
    }
}

#[test]
fn each_level_of_the_groove_changes_the_floor_even_in_calm_mode() {
    for is_calm in [false, true] {
        let floors = [0, 1, 2, 3].map(|level| {
            let mut game =
                game(OPEN_ROOM, 120).with_settings(Settings::parse(&format!("calm = {is_calm}")).unwrap());
            game.sim_mut().party.groove.count = game.sim().content.rules.rhythm.unwrap().thresholds()[level];
            let room = game.sim().room.clone();
            sampler(picture(game), &room)(middle(Tile::new(2, 2)).as_ivec2())
        });
        assert!((1..4).all(|level| !floors[..level].contains(&floors[level])), "{floors:?}");
    }
}

#[test]
fn each_level_of_the_groove_changes_the_stage() {
    assert_all_differ(&[0, 1, 2, 3].map(|level| {
        let (mut game, _) = on_route(8, 0);
        let party = &mut game.march_mut().party;
        party.groove.count = party.content.rules.rhythm.unwrap().thresholds()[level];
        let demo = Demo::new(game, KeyScript::default()).unwrap();
        let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
        demo.presenter.draw(&mut renderer, crate::LayersToDraw::WithoutOverlay).unwrap();
        renderer.picture().unwrap()
    }));
}

#[test]
fn each_look_has_a_burst_a_beam_and_an_arc_of_its_own() {
    let body = Body::Hell;
    let from = Tile::new(2, 2);
    let beam = TileSet::rectangle(Tile::new(3, 2), Tile::new(5, 1));
    let shapes = |look| {
        [
            RoomEvent::Burst { body, look, from, zone: TileSet::from_iter([from]) },
            RoomEvent::Burst { body, look, from, zone: beam },
            RoomEvent::Arc { body, look, from, to: Tile::new(7, 1) },
        ]
    };
    let events = CharmLook::ALL.into_iter().flat_map(shapes).map(Some).chain([None]);
    assert_all_differ(&events.map(|event| picture_after(game(OPEN_ROOM, 120), event)).collect::<Vec<_>>());
}

#[test]
fn no_look_uses_the_hostile_pink() {
    let is_pink = |color: Color| color.r > color.b && color.b > color.g.saturating_add(15);
    assert!(is_pink(palette::CHERRY) && is_pink(palette::BLOSSOM));
    for look in CharmLook::ALL {
        for (part, frames) in [("burst", 6), ("field", 4), ("mote", 2)] {
            let name = format!("look/{}/{part}", look.name());
            assert!(
                (0..frames).flat_map(|frame| baked(&name, frame)).all(|(_, color)| !is_pink(color)),
                "{name}"
            );
        }
    }
}

#[test]
fn bodies_and_warnings_show_through_a_room_full_of_bursts() {
    let mut game = game(".......... 1....2...3 .......... .s........ .......... ........*.", 120);
    while !matches!(game.sim().foes[0].state, FoeState::Warning { .. }) {
        game.advance(game.run.session.now + Micros::from_millis(10));
    }
    let room = game.sim().room.clone();
    let zone = TileSet::rectangle(Tile::default(), room.size());
    let everywhere = move || {
        zone.iter().map(|from| RoomEvent::Burst {
            body: Body::Hell,
            look: CharmLook::Light,
            from,
            zone: TileSet::from_iter([from]),
        })
    };
    let warned: Vec<_> =
        game.sim().marked_by(&game.sim().foes[0]).map(|(tile, _)| tile).filter(|tile| tile.x > 2).collect();
    let seen = sampler(picture_after(game, everywhere()), &room);
    assert!(warned.len() > 4);
    for tile in warned {
        let color = seen(middle(tile).as_ivec2());
        assert!(color.r > color.g + 30 && color.b > color.g, "{color:?} at {tile:?}");
    }
    let face =
        |frame| baked("moon/down/idle", frame).into_iter().filter(|(at, _)| at.x.abs() < 5 && at.y < -11);
    let shown = |frame| {
        share_shown(&face(frame).collect::<Vec<_>>(), &|at| seen(at + feet(Tile::new(9, 1)).as_ivec2()))
    };
    assert_eq!(shown(0).max(shown(1)), 1.0);
}

#[test]
fn a_full_build_takes_four_draw_calls() {
    let demo = Demo::full_build(&assets()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
    assert_eq!(demo.draw(&mut renderer).unwrap().draw_calls, 4);
}

#[test]
fn a_full_build_is_played_and_batched_without_allocating() {
    let mut demo = Demo::full_build(&assets()).unwrap();
    let party = demo.game.run.session.party();
    let top_rank = party.content.rules.charms.top_rank;
    assert!(
        party
            .members
            .0
            .iter()
            .flat_map(|her| her.charms)
            .all(|held| held.is_some_and(|it| it.rank == top_rank))
    );
    assert!(party.charms.duets.len() >= 3);
    let mut most_shots = 0;
    let counted = allocation_counter::measure(|| {
        for _ in 0..1800 {
            demo.advance().unwrap();
            most_shots = most_shots.max(demo.game.sim().shots.len());
        }
    });
    assert!(counted.count_total == 0 && most_shots > 100, "{counted:?} with {most_shots} shots");
}

/// A flash is a rise and a fall of a tenth in the relative luminance of a region, as in WCAG 2.
#[test]
fn no_part_of_the_screen_flashes_more_than_three_times_a_second_under_a_full_build() {
    const REGION: u32 = 96;
    const FRAMES_A_SECOND: usize = 30;
    let mut demo = Demo::full_build(&assets()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
    let grid =
        |size: UVec2| (0..size.element_product()).map(move |index| uvec2(index % size.x, index / size.x));
    let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
    let luminance =
        |color: Color| 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
    let mut frames = Vec::new();
    for _ in 0..5 * FRAMES_A_SECOND {
        demo.advance().unwrap();
        demo.advance().unwrap();
        demo.draw(&mut renderer).unwrap();
        let image = renderer.picture().unwrap();
        let mean = |region| {
            grid(UVec2::splat(16))
                .map(|at| luminance(image.pixel(region * REGION + at * REGION / 16)))
                .sum::<f32>()
                / 256.0
        };
        frames.push(grid(uvec2(12, 6)).map(mean).collect::<Vec<_>>());
    }
    let swings = |second: &[Vec<f32>], region: usize| {
        let mut extreme = second[0][region];
        let mut way = 0.0;
        let mut count = 0;
        for now in second.iter().map(|frame| frame[region]) {
            if (now - extreme) * way > 0.0 {
                extreme = now;
            } else if (now - extreme).abs() >= 0.1 {
                way = (now - extreme).signum();
                extreme = now;
                count += 1;
            }
        }
        count
    };
    let most = frames
        .windows(FRAMES_A_SECOND)
        .flat_map(|second| (0..72).map(move |region| swings(second, region)))
        .max();
    assert!(matches!(most, Some(2..=6)), "{most:?} rises and falls in a second");
}

#[test]
fn a_hostile_shot_is_drawn_over_a_body_and_her_bursts() {
    let mut game = game("2.......3 .1...s... ........*", 120);
    let hostile = |game: &Game| game.sim().shots.iter().copied().find(|shot| shot.owner().is_none());
    while hostile(&game).is_none() {
        game.advance(game.run.session.now + Micros::from_millis(10));
    }
    let from = game.sim().bodies[Body::Hell].tile;
    let mut shot = hostile(&game).unwrap();
    shot.position = from.centre();
    shot.velocity = SubTilePoint { x: 0, y: 0 };
    game.sim_mut().shots = vec![shot];
    let room = game.sim().room.clone();
    let burst =
        RoomEvent::Burst { body: Body::Hell, look: CharmLook::Fire, from, zone: TileSet::from_iter([from]) };
    let seen = sampler(picture_after(game, [burst]), &room);
    let at = (feet(from) + vec2(0.0, -8.0)).as_ivec2();
    let shown = [0, 1].map(|frame| share_shown(&baked("shot/foe", frame), &|offset| seen(at + offset)));
    assert!(shown.contains(&1.0), "{shown:?}");
}

#[test]
fn a_tap_is_shown_as_an_accent_or_as_early_or_late() {
    let after = |millis: i64| picture(play(OPEN_ROOM, &format!("{millis}+C {}-C", millis + 20), 1240));
    let untouched = picture(play(OPEN_ROOM, "", 1240));
    let pictures = [untouched, after(1000), after(850), after(1150)];
    assert_all_differ(&pictures);
}

#[test]
fn a_body_who_stands_on_a_warning_is_framed_in_white() {
    let corners = [".s...1.... .......... 2........3", ".s........ .....1.... 2........3"].map(|rows| {
        let mut game = game(&format!(".......... .......... {rows}"), 120);
        while !matches!(game.sim().foes[0].state, FoeState::Warning { .. }) {
            game.advance(game.run.session.now + Micros::from_millis(10));
        }
        let room = game.sim().room.clone();
        let at = middle(game.sim().bodies[Body::Hell].tile).as_ivec2();
        let seen = sampler(picture_after(game, std::iter::empty()), &room);
        (7..12).any(|reach| seen(at + reach) == palette::MARBLE)
    });
    assert_eq!(corners, [true, false]);
}

#[test]
fn a_body_shows_through_a_statue_that_stands_before_her() {
    let [bare, hidden] = [".", "S"].map(|below| {
        let game = game(&format!("..... ..... ..3.. ..{below}.. 1...2"), 120);
        let room = game.sim().room.clone();
        let seen = sampler(picture_after(game, std::iter::empty()), &room);
        Vec::from_iter(
            (4..16).map(|up| seen(feet(Tile::new(2, 2)).as_ivec2() - hecatia_engine::ivec2(0, up))),
        )
    });
    let is_near = |(one, other): (&Color, &Color)| one.r.abs_diff(other.r).max(one.b.abs_diff(other.b)) <= 80;
    assert!(bare != hidden && bare.iter().zip(&hidden).all(is_near), "{bare:?} {hidden:?}");
}
