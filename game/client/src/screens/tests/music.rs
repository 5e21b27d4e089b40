use hecatia_data::WorldSource;
use hecatia_sim::content::ItemAction;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_worldgen::{WorldParams, WorldSize};

use super::*;
use crate::run::GameMode;
use crate::screens::story::StoryScreen;
use crate::soundtrack::PIECES;
use crate::testing::game_in;

#[test]
fn the_music_gains_parts_with_the_groove_loses_a_fallen_bodys_motif_and_sours_with_stress() {
    let (mut game, _) = on_route(2, 0);
    let muted = |game: &Game| crate::music::wanted_music(game, Ticks(0)).arrangement.muted();
    assert_eq!(
        (muted(&game), crate::music::unease(game.run.session.party())),
        (vec!["first", "second", "third", "x2", "x3", "x4", "hall"], 0.0)
    );
    game.sim_mut().party.groove.count = game.sim().content.rules.rhythm.unwrap().thresholds()[1];
    game.sim_mut().party.on(Body::Moon).fall();
    game.sim_mut().party.perform(&[ItemAction::Stress(100)], Body::Hell);
    assert_eq!(
        (muted(&game), crate::music::unease(game.run.session.party()) > 0.5),
        (vec!["moon", "second", "third", "x3", "x4", "hall"], true)
    );
    assert!(muted(&on_route(1, 0).0).contains(&"room"));
}

#[test]
fn every_piece_has_every_part_that_answers_the_game() {
    for piece in PIECES.into_iter().filter(|it| !["title", "camp", "ending"].contains(it)) {
        let text = assets().data.files.text(&format!("music/{piece}.score")).unwrap().to_owned();
        let names: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("instrument ")).collect();
        let words = ["hell", "earth", "moon", "first", "second", "third", "x2", "x3", "x4"];
        for word in words {
            assert!(names.iter().any(|name| name.split('-').any(|it| it == word)), "{piece} has no {word}");
        }
    }
}

#[test]
fn the_campaign_opens_with_a_scene_that_is_read_to_its_end_or_skipped_and_not_told_twice() {
    let world = assets()
        .data
        .world(WorldSource::Generated(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() }))
        .unwrap();
    let lines = assets().data.story.scene("opening").unwrap().lines.len();
    for presses in ["Enter Enter ".repeat(lines), "Escape".to_owned()] {
        let mut game = game_in(GameMode::World(world.clone()), BeatGrid::USUAL);
        game.advance(Micros::from_millis(500));
        assert!(game.screens.len() == 1 && game.screens.top_is::<StoryScreen>());
        tap(&mut game, &presses);
        game.advance(Micros::from_millis(9000));
        assert!(game.screens.is_empty(), "{:?}", game.screens);
    }
}
