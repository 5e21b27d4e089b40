//! Opening, choosing and reading the levels of lunacy.

use hecatia_data::WorldSource;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Lunacy, RunVariant};
use hecatia_worldgen::WorldParams;

use super::*;
use crate::run::GameMode;
use crate::screens::play::pause::rules::RunRulesMenu;
use crate::screens::title::new_run::{BossRushMenu, NewCampaignMenu, NewExpeditionMenu};
use crate::testing::game_in;

pub fn at_lunacy(level: u8) -> Game {
    let variant = RunVariant { lunacy: Lunacy(level), ..RunVariant::default() };
    let source = WorldSource::Generated(WorldParams { variant, ..WorldParams::default() });
    let mut game = game_in(GameMode::World(assets().data.world(source).unwrap()), BeatGrid::USUAL);
    game.record_run(source);
    game
}

fn labels(page: &impl Page, game: &Game) -> Vec<String> {
    page.rows(&game.state()).into_iter().map(|row| row.label).collect()
}

fn chooses_no_higher_than_she_has_opened(page: impl Page) {
    let mut game = title();
    game.profile.settings.calibration_offered = true;
    assert!(!labels(&page, &game).contains(&"Lunacy".into()));
    game.profile.career.lunacies_won.extend([0, 1]);
    let row = labels(&page, &game).iter().position(|label| label == "Lunacy").unwrap();
    game.open(Menu::new(page).with_cursor(row));
    tap(&mut game, &format!("Left {}Enter", "Up ".repeat(row)));
    assert_eq!(game.run.session.party().variant.lunacy, Lunacy(2));
}

#[test]
fn each_form_gains_the_row_with_a_win_and_begins_at_the_chosen_level() {
    chooses_no_higher_than_she_has_opened(NewExpeditionMenu);
    chooses_no_higher_than_she_has_opened(NewCampaignMenu);
    chooses_no_higher_than_she_has_opened(BossRushMenu);
}

#[test]
fn only_a_first_win_at_a_level_announces_the_next() {
    for (level, won, opened) in
        [(0, None, Some("Lunacy 1: Parting Shots")), (1, Some(1), None), (10, Some(9), None)]
    {
        let mut game = at_lunacy(level);
        game.profile.career.lunacies_won.extend(won);
        game.run.session.journey.as_mut().unwrap().outcome = Some((Outcome::Won, Ticks(0)));
        game.clear_events();
        let mut titles = game.profile.earnings.opened.iter().map(String::as_str);
        assert_eq!(titles.find(|title| title.starts_with("Lunacy")), opened);
        assert!(game.profile.career.lunacies_won.contains(&level));
    }
}

#[test]
fn the_pause_menu_lists_the_rules_in_force_if_there_are_any() {
    let has_row = |level| labels(&PauseMenu, &at_lunacy(level)).contains(&"Rules in force…".into());
    assert_eq!([0, 2].map(has_row), [false, true]);
    assert_eq!(labels(&RunRulesMenu, &at_lunacy(2)), ["Cherry Bombs", "Parting Shots", "Back"]);
}
