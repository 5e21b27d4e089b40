//! A run may have other content than the game, and a mod may name what does not exist.

use std::fs;
use std::sync::Arc;

use hecatia_data::{Files, GameData};
use hecatia_engine::draw::Atlas;
use hecatia_engine::gpu::Renderer;
use hecatia_engine::music::Score;
use hecatia_sim::content::{Content, FoeKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Micros, Ticks, Tile};

use crate::testing::{assets, game};
use crate::views::art::Art;
use crate::views::{Sounds, canvas, check_pictures, check_sound_effects};
use crate::{LayersToDraw, Presenter};

/// Loads a mod that has one built-in file, with `from` replaced by `to`.
fn modded(file: &str, from: &str, to: &str) -> Arc<GameData> {
    let text = str::from_utf8(hecatia_assets::file(file).unwrap()).unwrap();
    assert!(text.contains(from), "{file} has no {from}");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text.replace(from, to)).unwrap();
    Arc::new(GameData::load(Files::read(&[folder.path().to_owned()]).unwrap()).unwrap())
}

/// Returns the built-in content with a change.
fn changed(change: impl FnOnce(&mut Content)) -> Arc<Content> {
    let mut content = Content::load(&assets().data.content.source).unwrap();
    change(&mut content);
    Arc::new(content)
}

#[test]
fn art_follows_names_when_the_content_changes() {
    let mut art = Art::new(&mut Atlas::new(), &assets().data, false).unwrap();
    let mut expected = (art.foes.clone(), art.items.clone(), art.boons.clone());
    expected.0.reverse();
    expected.1.reverse();
    expected.2.pop();
    art.use_content(&changed(|content| {
        content.cast.foes.reverse();
        content.items.items.reverse();
        content.effects.boons.pop();
    }));
    assert_eq!((art.foes, art.items, art.boons), expected);
}

#[test]
fn a_sprite_that_only_the_run_names_is_used_and_one_that_is_gone_has_a_stand_in() {
    let mut today = GameData::load(Files::default()).unwrap();
    today.content = changed(|content| {
        content.cast.foes.pop();
        content.items.items.pop();
        content.effects.boons.pop();
    });
    let mut art = Art::new(&mut Atlas::new(), &today, false).unwrap();
    art.use_content(&changed(|content| {
        for index in [0, 1] {
            content.cast.foes[index].name = format!("gone-{index}");
            content.items.items[index].name = format!("gone-{index}");
            content.effects.boons[index].name = format!("gone-{index}");
        }
    }));
    assert!(art.foes[0] == art.foes[1] && !art.foes[2..].contains(&art.foes[0]));
    for icons in [art.items, art.boons] {
        assert!(icons[0] == icons[1] && !icons[2..].contains(&icons[0]));
    }
}

#[test]
fn one_presenter_and_atlas_show_runs_of_different_content() {
    let mut game = game("1....... 2.....s. 3......*", 120);
    let mut presenter = Presenter::new(&game).unwrap();
    let mut renderer = Renderer::offscreen(&Default::default(), canvas(), &presenter.atlas).unwrap();
    game.advance(Micros::from_millis(4200));
    game.clear_events();
    let kind = game.sim().foes[0].kind;
    let renamed = changed(|content| content.cast.foes[kind.0].name = "gone".to_owned());
    let mut picture = |content: &Arc<Content>, skin: Option<&str>| {
        game.run.session.content = content.clone();
        game.sim_mut().room.skin = skin.map(str::to_owned);
        presenter.update(&game).unwrap();
        presenter.draw(&mut renderer, LayersToDraw::WithoutOverlay).unwrap();
        renderer.picture().unwrap()
    };
    let usual = picture(&assets().data.content, None);
    assert!(picture(&renamed, None) != usual);
    assert!(picture(&assets().data.content, Some("gone")) == usual);
}

#[test]
fn a_foes_warning_follows_her_name_and_the_common_one_stands_in() {
    let score = assets().piece("temple").unwrap();
    let mut game = game("1 2 3", 120);
    let mut sounds = Sounds::new(score.clone(), &game.run.session.content);
    game.sim_mut().events.push(RoomEvent::Warned { kind: FoeKind(0), at: Tile::default() });
    for (name, effect) in [("thief", "warn-thief"), ("gone", "warn"), ("twin", "warn-twin")] {
        game.run.session.content = changed(|content| content.cast.foes[0].name = name.to_owned());
        let mut cued = Vec::new();
        sounds.update(&game.state(), false, Ticks(0), |effect, _, _| cued.push(effect.at_volume(100)));
        assert!(cued.contains(&score.effect(effect).unwrap()), "{name}");
    }
}

#[test]
fn a_mod_that_lacks_a_sprite_or_a_part_is_refused_by_name() {
    let index = "baked/index.ron";
    for (file, from, to, blamed, missing) in [
        ("content/items.ron", "(name: \"pearl\"", "(name: \"perl\"", index, "item/perl"),
        ("content/effects.ron", "(name: \"aim\"", "(name: \"am\"", index, "boon/am"),
        ("content/cast.ron", "name: \"thief\"", "name: \"theif\"", index, "theif/idle"),
        ("baked/stage/ruins/props/stall.rig", "part sign", "part sing", "stall.rig", "sign"),
        ("baked/stage/puppets/lancer.rig", "part face-attack", "part face", "lancer.rig", "face-attack"),
    ] {
        let error = check_pictures(&modded(file, from, to)).unwrap_err().to_string();
        assert!(error.contains(blamed) && error.contains(&format!("`{missing}`")), "{error}");
    }
}

#[test]
fn a_mod_that_lacks_a_sound_effect_is_refused_by_name() {
    let files =
        &modded("music/effects.part", "effect bomb-add-2", "remove effect bomb-add-2\neffect bomb-ad-2")
            .files;
    let text = ["music/temple.score", "music/effects.part"].map(|file| files.text(file).unwrap()).join("\n");
    let error = check_sound_effects(&Score::parse(&text).unwrap(), files).unwrap_err().to_string();
    assert!(error.ends_with("effects.part: there is no effect `bomb-add-2`"), "{error}");
}
