//! Glow and shock waves, a mod's shaders, and pictures that stand still.

use std::fs;

use hecatia_engine::input::Key;
use hecatia_sim::room::RoomEvent;

use super::*;
use crate::key_script::KeyScript;
use crate::testing::on_route;
use crate::{Assets, Game};

fn shown(demo: &Demo) -> (Image, u32) {
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), demo.atlas()).unwrap();
    let calls = demo.draw(&mut renderer).unwrap().draw_calls;
    (renderer.picture().unwrap(), calls)
}

#[test]
fn a_trinity_bends_and_lights_the_room_for_a_moment_unless_that_is_turned_off() {
    let [on, off] = [true, false].map(|effects| {
        let mut demo = Demo::drumming(&assets(), None, 0).unwrap();
        demo.game.profile.settings.effects = effects;
        while !demo.game.sim().events.iter().any(|event| matches!(event, RoomEvent::Trinity { .. })) {
            demo.game.clear_events();
            let now = demo.game.run.session.now + Micros::from_millis(16);
            demo.bot.as_mut().unwrap().play_until(now, &mut demo.game);
            demo.presenter.update(&demo.game).unwrap();
        }
        demo.game.clear_events();
        let during = shown(&demo);
        demo.play_for(Beats(2)).unwrap();
        (during, shown(&demo))
    });
    assert_eq!([off.0.1, off.1.1, on.1.1], [4; 3]);
    assert!(on.0.1 > 4 && on.0.0 != off.0.0 && on.1.0 == off.1.0);
    let panel = |image: &Image| Image::from_fn(uvec2(100, 60), |at| image.pixel(at + uvec2(270, 620)));
    assert_eq!(panel(&on.0.0), panel(&off.0.0), "the HUD is spared");
}

#[test]
fn nothing_moves_at_the_title_or_behind_a_pause() {
    let title = Demo::new(Demo::title(&assets(), 0).unwrap(), KeyScript::default()).unwrap();
    let hallway = || {
        let (game, keys) = on_route(1, 0);
        Demo::new(game, keys).unwrap()
    };
    for (name, mut demo) in
        [("title", title), ("room", Demo::busy_room(&assets()).unwrap()), ("stage", hallway())]
    {
        demo.play_for(Beats(4)).unwrap();
        demo.stop_keys();
        if name != "title" {
            demo.tap(Key::Escape).unwrap();
        }
        demo.play_for(Beats(2)).unwrap();
        let first = shown(&demo).0;
        for _ in 0..3 {
            let until = demo.game.run.session.now + Micros::from_millis(170);
            demo.play_while(|game| game.run.session.now < until).unwrap();
            assert!(shown(&demo).0 == first, "{name}");
        }
    }
}

fn with_shader(name: &str, wgsl: &str) -> Result<Demo, crate::Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("shaders")).unwrap();
    fs::write(folder.path().join("shaders").join(name), wgsl).unwrap();
    let assets = Assets::load(Files::read(&[folder.path().to_owned()])?)?;
    let game: Game = Demo::in_room(&assets, "arena", 0)?;
    Demo::new(game, KeyScript::default())
}

#[test]
fn a_mods_material_and_effect_are_drawn_and_follow_the_beat() {
    let green = "struct Uniforms { beat: f32 }
        fn shade(pixel: Pixel) -> vec4f { return vec4(0.0, step(2.0, uniforms.beat), 0.0, pixel.color.a); }";
    let mut demo = with_shader("material.wgsl", green).unwrap();
    let greens =
        |demo: &Demo| shown(demo).0.pixels().iter().filter(|&&it| it == Color::hex(0x00ff00)).count();
    assert_eq!(greens(&demo), 0);
    demo.play_for(Beats(4)).unwrap();
    assert!(greens(&demo) > 10_000);

    let red = "fn shade(position: vec2f) -> vec4f { return scene(position) * vec4(1.0, 0.0, 0.0, 1.0); }";
    assert!(shown(&with_shader("effect.wgsl", red).unwrap()).0.pixels().iter().all(|it| it.g == 0));
    let error = with_shader("effect.wgsl", &format!("\n{}", red.replace("scene", "scen"))).err().unwrap();
    assert!(error.to_string().contains("effect.wgsl:2: "), "{error}");
}
