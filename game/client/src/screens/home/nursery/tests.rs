use hecatia_sim::content::{ItemAction, Kit};
use hecatia_sim::party::Party;
use hecatia_sim::units::RunVariant;
use hecatia_worldgen::WorldParams;

use super::*;
use crate::Game;
use crate::demo::Demo;
use crate::profile::Profile;
use crate::screens::RunCommand;
use crate::soundtrack::PIECES;
use crate::testing::{assets, content, tap};

fn in_the_nursery(fairies: u32) -> Game {
    let mut game = Demo::title(&assets(), 0).unwrap();
    game.profile.career.fairies = fairies;
    game.open(NurseryScreen::new(&game.state()));
    game
}

/// Returns the names of the charms that 300 first picks offer her.
fn offered(profile: &Profile) -> Vec<String> {
    let content = content();
    let variant = profile.with_pool(WorldParams::default(), &content).variant;
    let mut party = Party::setting_out(&content, 0, variant);
    party.charms.due = 1;
    let ids = (0..300).flat_map(|seed| party.charms_offered(seed));
    Vec::from_iter(std::collections::BTreeSet::from_iter(ids.map(|id| content.charm(id).name.clone())))
}

#[test]
fn buying_takes_the_price_once_and_widens_the_pool() {
    let mut game = in_the_nursery(31);
    assert_eq!(offered(&game.profile).len(), 12);
    tap(&mut game, "Enter Enter Right Enter");
    assert_eq!(Vec::from_iter(&game.profile.career.unlocks), [(&"weather".to_owned(), &30)]);
    assert_eq!(game.profile.career.idle_fairies(), 1);
    let pool = offered(&game.profile);
    assert!(pool.len() == 14 && pool.contains(&"lightning".to_owned()));
}

#[test]
fn the_arrows_reach_every_unlock_and_then_the_pool_is_whole() {
    let mut game = in_the_nursery(9999);
    tap(&mut game, "Enter Right ".repeat(content().unlocks.unlocks.len()).trim_end());
    assert_eq!(game.profile.closed_unlocks(&content()).count(), 0);
    assert_eq!(game.profile.with_pool(WorldParams::default(), &content()), WorldParams::default());
}

#[test]
fn the_option_opens_everything_and_spends_nothing() {
    let mut game = in_the_nursery(100);
    game.profile.settings.opens_everything = true;
    tap(&mut game, "Enter");
    let profile = &game.profile;
    assert_eq!((profile.career.idle_fairies(), offered(profile).len()), (100, 39));
    assert!(PIECES.iter().all(|piece| profile.has_piece(piece, &content())));
    assert!(hecatia_sim::units::Aspect::ALL.iter().all(|&aspect| profile.has_aspect(aspect)));
    assert_eq!(profile.most_lunacy(), hecatia_sim::units::Lunacy::MOST);
}

#[test]
fn a_run_from_the_forms_has_her_pool_and_only_a_kit_that_she_has() {
    let content = content();
    let kit = content.unlocks.unlocks.iter().find(|it| it.kit().is_some()).unwrap();
    let params = WorldParams {
        variant: RunVariant { kit: Some(kit.id()), ..Default::default() },
        ..Default::default()
    };
    let mut game = in_the_nursery(kit.price);
    for is_bought in [false, true] {
        game.execute(RunCommand::SetOut(params));
        let party = game.run.session.party();
        assert_ne!(party.variant.closed, Default::default());
        assert_eq!(party.members.0[0].charms[0].is_some(), is_bought);
        assert_eq!(party.members.0[0].trinkets[0].is_some(), is_bought);
        game.profile.buy(kit);
    }
}

#[test]
fn every_name_exists_and_no_kit_is_worth_more_than_the_usual_one() {
    let content = content();
    let dearest = content.items.items.iter().map(|item| item.price).max().unwrap();
    let price_of = |action: &ItemAction| match action {
        ItemAction::Obols(obols) => *obols,
        ItemAction::Give(name) => content.item(content.item_named(name).unwrap()).price,
        // A trinket that is not chosen is worth what a shop would pay for it.
        _ => dearest / 2,
    };
    let worth = |actions: &[ItemAction]| actions.iter().map(price_of).sum::<i32>();
    for unlock in &content.unlocks.unlocks {
        let is_sound = match &unlock.opens {
            Unlocked::Charms(names) => names.iter().all(|it| content.charm_named(it).is_ok()),
            Unlocked::Encounters(names) => names.iter().all(|it| content.encounter_named(it).is_ok()),
            Unlocked::Pieces(names) => names.iter().all(|it| PIECES.contains(&it.as_str())),
            Unlocked::Kit(Kit { charm, gives, .. }) => {
                charm.iter().all(|it| content.charm_named(it).is_ok())
                    && worth(gives) <= worth(&content.items.kit)
            }
            Unlocked::Outfit => true,
        };
        assert!(is_sound, "{}", unlock.name);
    }
}
