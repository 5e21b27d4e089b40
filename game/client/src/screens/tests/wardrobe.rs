//! The wardrobe, and through it the grid that the feats and the bestiary share.

use hecatia_sim::units::Body;

use super::*;
use crate::profile::Outfit;
use crate::screens::home;
use crate::views::rig::Rig;

fn in_the_wardrobe() -> Game {
    let mut game = title();
    game.profile.career.unlocks.insert("outfit-pyjamas".to_owned(), 0);
    let next = home::wardrobe::open(&mut game.context());
    game.apply(next);
    game
}

#[test]
fn only_an_open_outfit_can_be_worn() {
    let mut game = in_the_wardrobe();
    tap(&mut game, "Down Enter");
    assert_eq!(game.profile.outfit(), Outfit::Usual);
    tap(&mut game, "Down Enter");
    assert_eq!((game.profile.outfit(), game.profile.career.outfit.as_str()), (Outfit::Pyjamas, "pyjamas"));
    game.profile.career.unlocks.clear();
    assert_eq!(game.profile.outfit(), Outfit::Usual);
}

#[test]
fn arrows_reach_the_back_button_from_either_end() {
    for keys in ["Up Enter", "Left Down Enter"] {
        let mut game = in_the_wardrobe();
        let depth = game.screens.len();
        tap(&mut game, keys);
        assert_eq!(game.screens.len(), depth - 1, "{keys}");
    }
}

#[test]
fn every_outfit_dresses_each_body_for_the_stage() {
    let files = &assets().data.files;
    for (outfit, body) in Outfit::ALL[1..].iter().flat_map(|&outfit| Body::ALL.map(|body| (outfit, body))) {
        let rig = Rig::dressed(files, body, outfit).unwrap();
        let clothes = Rig::load(files, &format!("{}-{}", outfit.name(), body.name())).unwrap();
        assert_eq!(rig.parts.iter().filter(|part| part.sheet == 1).count(), clothes.parts.len());
        assert!(rig.to_puppet().unwrap().part("over-head").is_some(), "{outfit:?} {body:?}");
    }
}
