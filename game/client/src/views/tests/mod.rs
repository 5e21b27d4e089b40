//! Picture tests of the real game, on a real wgpu device. The baked art is their reference.

mod charms;
mod effects;
mod readability;
mod run_content;
mod trios;

use std::sync::Arc;

use hecatia_data::Files;
use hecatia_engine::draw::{Atlas, Color, Image, Neighbours};
use hecatia_engine::gpu::Renderer;
use hecatia_engine::music::Beat;
use hecatia_engine::{IVec2, UVec2, Vec2, uvec2};
use hecatia_sim::units::{Beats, Direction, Ground, Micros, Ticks, Tile};
use hecatia_sim::world::Room;
use strum::IntoEnumIterator;

use super::art::{SkinArt, SpriteSheets};
use super::sounds::SoundEffect;
use super::space::{FrameBeatTime, ZOOM, corner, feet, room_camera};
use super::{Sounds, canvas, check_sound_effects};
use crate::demo::Demo;
use crate::profile::settings::Settings;
use crate::testing::{assets, content, game, picture, play};
use crate::{LayersToDraw, Presenter};

type Pixels = Vec<(IVec2, Color)>;

/// The opaque pixels of a baked frame, by their distance from its anchor.
fn baked(name: &str, frame: u32) -> Pixels {
    let entry = SpriteSheets::open(&mut Atlas::new(), &assets().data).unwrap().find(name).unwrap();
    let sheet = Image::from_png(hecatia_assets::file(&format!("baked/{}", entry.file)).unwrap()).unwrap();
    let size = UVec2::from(entry.size);
    let anchor = Vec2::from(entry.anchor).as_ivec2();
    let columns = sheet.size().x / size.x;
    let origin = uvec2(frame % columns, frame / columns) * size + uvec2(0, entry.top);
    let pixels = (0..size.element_product()).map(|index| uvec2(index % size.x, index / size.x));
    pixels
        .map(|at| (at.as_ivec2() - anchor, sheet.pixel(origin + at)))
        .filter(|(_, color)| color.a == 255)
        .collect()
}

/// Asks a picture of `room` for the colour of a pixel of the world.
fn sampler(image: Image, room: &Room) -> impl Fn(IVec2) -> Color + use<> {
    let camera = room_camera(room, Vec2::ZERO).position;
    move |world| image.pixel(((world.as_vec2() - camera + 0.5) * ZOOM).as_uvec2())
}

/// Hell at the middle of an open room with one wall, `offset` from her.
fn beside_a_wall(offset: Tile) -> (Pixels, Pixels, impl Fn(IVec2) -> Color) {
    let hell = Tile::new(4, 2);
    let wall = Tile::new(4, 2) + offset;
    let mut rows = ["2.......3", ".........", "....1....", ".........", "........."].map(String::from);
    rows[wall.y as usize].replace_range(wall.x as usize..=wall.x as usize, "#");
    let game = game(&rows.join(" "), 120);
    let room = game.sim().room.clone();
    let placed = |pixels: Pixels, at: Vec2| {
        pixels.into_iter().map(|(offset, color)| (at.as_ivec2() + offset, color)).collect()
    };
    let wall = placed(baked("ruins/wall", Neighbours(0).tile() as u32), corner(wall));
    (placed(baked("hell/down/idle", 0), feet(hell)), wall, sampler(picture(game), &room))
}

fn share_shown(pixels: &[(IVec2, Color)], seen: &impl Fn(IVec2) -> Color) -> f32 {
    pixels.iter().filter(|&&(at, color)| seen(at) == color).count() as f32 / pixels.len() as f32
}

#[test]
fn a_body_in_front_of_a_wall_covers_it() {
    let (body, wall, seen) = beside_a_wall(Tile::new(0, -1));
    assert_eq!(share_shown(&body, &seen), 1.0);
    assert!((0.3..0.8).contains(&share_shown(&wall, &seen)));
}

#[test]
fn a_body_beside_a_wall_and_the_wall_are_both_in_plain_sight() {
    for side in [-1, 1] {
        let (body, wall, seen) = beside_a_wall(Tile::new(side, 0));
        assert!(share_shown(&body, &seen) > 0.95 && share_shown(&wall, &seen) > 0.9);
    }
}

#[test]
fn a_body_behind_a_wall_is_overlapped_by_its_top_but_not_lost() {
    let (body, wall, seen) = beside_a_wall(Tile::new(0, 1));
    let overlap: Vec<_> =
        wall.iter().copied().filter(|(at, _)| body.iter().any(|(hers, _)| hers == at)).collect();
    assert!(overlap.len() > 20);
    assert_eq!(share_shown(&overlap, &seen), 1.0);
    assert!((0.75..0.95).contains(&share_shown(&body, &seen)));
}

#[test]
fn liquids_show_the_frame_for_their_neighbours() {
    let pool = "123....... .......... .@@@.@@@.. .@@@@@.@.. .@@..@@@.@ ..@....... ..........";
    for (character, ground, name) in [("~", Ground::Lava, "lava"), ("=", Ground::Water, "water")] {
        let game = game(&pool.replace('@', character), 120);
        let room = game.sim().room.clone();
        let seen = sampler(picture(game), &room);
        let frames: Vec<_> = (0..47).map(|frame| baked(name, frame)).collect();
        for (tile, _) in room.tiles().filter(|&(_, here)| here == ground) {
            // Lilies and bubbles lie over some tiles, so the right frame need only match best.
            let shown = |frame: &Pixels| share_shown(frame, &|at| seen(at + corner(tile).as_ivec2()));
            let expected =
                Neighbours::from_fn(|at| room.ground(tile + Tile::new(at.x, at.y)) == ground).tile();
            let best = frames.iter().map(shown).fold(0.6, f32::max);
            assert_eq!(shown(&frames[expected]), best, "{name} at {tile:?}");
        }
    }
}

#[test]
fn a_hole_shows_its_side_only_at_its_north_edge() {
    let game = game("123.. .OOO. .OOO. .OOO. .....", 120);
    let room = game.sim().room.clone();
    let seen = sampler(picture(game), &room);
    let shown = |y, frame| {
        let placed = baked("ruins/hole", frame)
            .into_iter()
            .map(|(at, color)| (at + corner(Tile::new(3, y)).as_ivec2(), color));
        share_shown(&placed.collect::<Vec<_>>(), &seen)
    };
    assert!(shown(1, 0) > shown(1, 1) && shown(2, 1) > shown(2, 0));
}

#[test]
fn the_picture_answers_a_key_on_the_next_frame() {
    let room = "1.... 2.... 3....";
    assert_ne!(picture(play(room, "900+Z 1000+Right", 1001)), picture(play(room, "900+Z", 1001)));
}

#[test]
fn shots_are_cued_ahead_once_each_and_on_the_grid() {
    let score = assets().piece("temple").unwrap();
    let earth = score.effect("shot-earth").unwrap();
    let mut sounds = Sounds::new(score, &content());
    let mut cued = Vec::new();
    let mut game = game("1 2 3", 120);
    for frame in 0..100 {
        game.advance(Micros(frame * 16_667));
        let now = FrameBeatTime::of(&game.state()).song;
        sounds.update(&game.state(), false, game.sim().now + Ticks(2), |effect, beat, _| {
            cued.extend((effect == earth && beat.0 > now + 0.25).then_some(beat))
        });
    }
    assert_eq!(cued, [0.5, 1.5, 2.5, 3.5].map(Beat));
}

#[test]
fn the_tune_has_every_sound_that_the_game_asks_for() {
    let score = assets().piece("temple").unwrap();
    check_sound_effects(&score, &Files::default()).unwrap();
    let warnings: Vec<_> =
        content().cast.foes.iter().map(|foe| format!("warn-{}", foe.ordinary_name())).collect();
    assert!(SoundEffect::iter().count() + warnings.len() >= 100);
    assert_eq!(warnings.iter().find(|name| score.effect(name).is_none()), None);
}

#[test]
fn a_whole_game_is_played_and_batched_without_allocating() {
    let (game, script) = Demo::temple(&assets(), 0).unwrap();
    let mut demo = Demo::new(game, script).unwrap();
    demo.game.profile.shows_frame_stats = true;
    assert_eq!(allocation_counter::measure(|| demo.play_for(Beats(100)).unwrap()).count_total, 0);
    assert!(demo.game.run.is_over());

    let mut busy = Demo::busy_room(&assets()).unwrap();
    assert_eq!(
        allocation_counter::measure(|| (0..3600).for_each(|_| busy.advance().unwrap())).count_total,
        0
    );
}

#[test]
fn a_spell_card_draws_hundreds_of_bullets_without_allocating() {
    let mut demo = Demo::spell_card(&assets()).unwrap();
    let counted = allocation_counter::measure(|| (0..480).for_each(|_| demo.advance().unwrap()));
    let [_, marks, ..] = demo.batches();
    // A bullet is three sprites, and the floor and its marks are under a thousand.
    assert!(counted.count_total == 0 && marks.len() > 1000 + 3 * 200, "{counted:?} for {}", marks.len());
}

#[test]
fn a_whole_game_is_sounded_without_allocating() {
    let (mut game, mut script) = Demo::temple(&assets(), 0).unwrap();
    let mut cues = 0;
    let mut sounds = Sounds::new(assets().piece("temple").unwrap(), &content());
    let counted = allocation_counter::measure(|| {
        for frame in 0..3000 {
            script.play_until(Micros(frame * 16_667), &mut game);
            sounds.update(&game.state(), false, game.sim().now + Ticks(2), |_, _, _| cues += 1);
            game.clear_events();
        }
    });
    assert!(counted.count_total == 0 && cues > 200, "{counted:?} for {cues} cues");
}

#[test]
fn the_busiest_room_and_its_hud_take_four_draw_calls() {
    let demo = Demo::busy_room(&assets()).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
    assert_eq!(demo.presenter.draw(&mut renderer, LayersToDraw::All).unwrap().draw_calls, 4);
}

#[test]
fn a_frame_without_its_overlay_has_one_draw_call_fewer() {
    for demo in [
        Demo::busy_room(&assets()).unwrap(),
        Demo::new(crate::testing::on_route(1, 0).0, Default::default()).unwrap(),
    ] {
        let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
        let calls = [LayersToDraw::All, LayersToDraw::WithoutOverlay]
            .map(|parts| demo.presenter.draw(&mut renderer, parts).unwrap().draw_calls);
        assert_eq!(calls, [4, 3]);
    }
}

#[test]
fn each_field_of_a_skin_changes_what_is_drawn() {
    let mut game = game(
        &format!(
            "{0} {0} #1.~~.==.OO.\"\"....# {1} {1} {1} #2.:::.3..........# {0}",
            "#".repeat(19),
            "#.................#"
        ),
        120,
    );
    let room = &mut game.sim_mut().room;
    room.furnished_as = Some(hecatia_sim::world::RoomType::Storage);
    for (x, ground) in [
        (12, Ground::Furniture(hecatia_sim::units::FurniturePiece::Low(true))),
        (3, Ground::Ledge),
        (7, Ground::Fence),
        (9, Ground::Facade(Direction::Up)),
    ] {
        room.set(Tile::new(x, 4), ground);
    }
    room.set(Tile::new(8, 1), Ground::Door(hecatia_sim::units::Door::ONWARD));
    let gift = hecatia_sim::world::PickupKind::Key(0, hecatia_sim::world::Lock::Switch);
    room.pickups.push(hecatia_sim::world::Pickup { tile: Tile::new(15, 4), gift });
    room.skin = Some("castle".to_owned());
    room.facades[0] = Some("castle".to_owned());
    room.windows.push(Tile::new(5, 1));
    game.advance(Micros::from_millis(100));
    let picture = |field: &str| {
        let text = format!("(name: \"castle\", set: \"castle\", {field})");
        let mut presenter = Presenter::new(&game).unwrap();
        let mut atlas = Atlas::clone(&presenter.atlas);
        let skin = SkinArt::load(
            &mut SpriteSheets::open(&mut atlas, &assets().data).unwrap(),
            &hecatia_sim::content::read_ron(&text).unwrap(),
        );
        presenter.art.skins = vec![skin.unwrap()];
        presenter.atlas = Arc::new(atlas);
        presenter.update(&game).unwrap();
        let mut renderer = Renderer::offscreen(&Default::default(), canvas(), &presenter.atlas).unwrap();
        presenter.draw(&mut renderer, LayersToDraw::All).unwrap();
        renderer.picture().unwrap()
    };
    let plain = picture("");
    let ceiling = "floor_c: \"castle/ceiling\"";
    let sprites = "wall=wall wall_f=wall floor=floor floor_t=hole floor_c=ceiling trim=trim rug=rug ledge=floor ledge_t=wall \
        door=door side=side beam=beam switch=switch growth=growth window=window fence=fence facade=wall";
    let sprites = sprites.split_whitespace().map(|pair| pair.replace('=', ": \"weald/") + "\"");
    let others = [
        "trim_w: 5",
        "trim_ox: 2",
        "trim_oy: 2",
        "trim_peg: true",
        "ledge_h: 9",
        "lava: \"blood\"",
        "water: \"nukage\"",
        "air: Rain",
        "light: 0x808080",
        "furniture: [\"weald\"]",
        "landscape: [\"weald\"]",
    ];
    for field in sprites.chain(others.map(String::from)) {
        assert!(picture(&field) != plain, "{field}");
    }
    // A gate that is shut hides its steps, so a narrow sprite stands in for it.
    assert!(picture("door: \"switch\"") != picture("door: \"switch\", base: \"weald/base\""));
    let roofed = picture(ceiling);
    assert!(
        ["floor_ox: 9", "floor_oy: 9"].iter().all(|field| picture(&format!("{ceiling}, {field}")) != roofed)
    );
}

#[test]
fn each_aid_to_the_eyes_changes_the_picture() {
    let seen = |settings: &str| {
        let settings = Settings::parse(settings).unwrap();
        let mut game = game("1....... 2.....s. 3......*", 120).with_settings(settings);
        game.sim_mut().room.pickups.push(hecatia_sim::world::Pickup {
            tile: Tile::new(4, 0),
            gift: hecatia_sim::world::PickupKind::Key(0, hecatia_sim::world::Lock::Key(0)),
        });
        game.advance(Micros::from_millis(4200));
        picture(game)
    };
    let usual = seen("");
    for aid in ["shapes", "large-text", "visual-metronome", "captions"] {
        assert!(seen(&format!("{aid} = true")) != usual, "{aid}");
    }
}
