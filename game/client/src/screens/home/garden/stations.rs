//! What each station is called, what it opens, and when it has news.

use crate::GameState;
use crate::garden::Station;
use crate::screens::home::{bestiary, daily, feats, history, nursery, talk, wardrobe};
use crate::screens::title::extras::music_room::MusicRoomScreen;
use crate::screens::title::new_run::{BossRushMenu, NewCampaignMenu, NewExpeditionMenu};
use crate::screens::title::practice::PracticeMenu;
use crate::screens::title::saves::ContinueMenu;
use crate::screens::title::songs::SongBrowser;
use crate::screens::{Context, Menu, Next};
use crate::words::Words;

pub fn is_open(station: Station, game: &GameState) -> bool {
    station != Station::Continue || game.profile.saves.has_saves()
}

pub fn has_news(station: Station, game: &GameState) -> bool {
    match station {
        Station::Continue => true,
        Station::Campaign => {
            !game.profile.saves.records.worlds.iter().any(|world| world.source.is_campaign())
        }
        Station::Daily => {
            game.profile.career.runs > 0 && game.profile.career.dailies.best(game.today()).is_none()
        }
        Station::Nursery => game.profile.can_buy_something(&game.assets.data.content),
        _ => talk::has_news(game, station.name()),
    }
}

pub fn open(station: Station, cx: &mut Context) -> Next {
    match station {
        Station::Continue => Next::open(Menu::new(ContinueMenu).with_cursor(cx.profile.saves.latest)),
        Station::Campaign => Next::open(Menu::new(NewCampaignMenu)),
        Station::Expedition => Next::open(Menu::new(NewExpeditionMenu)),
        Station::Daily => daily::open(cx),
        Station::History => history::open(cx),
        Station::BossRush => Next::open(Menu::new(BossRushMenu)),
        Station::Practice => PracticeMenu::open(cx),
        Station::Parade => Next::open(SongBrowser::new(cx.profile, cx.assets)),
        Station::Music => Next::open(MusicRoomScreen::default()),
        Station::Nursery => nursery::open(cx),
        Station::Wardrobe => wardrobe::open(cx),
        Station::Feats => feats::open(cx),
        Station::Bestiary => bestiary::open(cx),
        _ => talk::open(cx, station.name()),
    }
}

/// Returns its label, and a line about it.
pub fn text(station: Station, words: &Words) -> (&str, &str) {
    match station {
        Station::Junko => (words.tr("Junko"), words.tr("It is her garden. She has opinions.")),
        Station::Shopkeeper => (words.tr("Shopkeeper"), words.tr("Off duty. Gossip is free.")),
        Station::Clownpiece => (words.tr("Clownpiece"), words.tr("She came for the parade, and stayed.")),
        Station::Okina => (words.tr("Okina"), words.tr("She let herself in by the back door.")),
        Station::GreatStone => (words.tr("The Great Stone"), words.tr("It has taken root.")),
        Station::Hisami => (words.tr("Hisami"), words.tr("She looks after the vines.")),
        Station::Continue => (words.tr("Continue"), words.tr("Go back to a run that is under way.")),
        Station::Campaign => (words.tr("Campaign"), words.tr("The whole story. It teaches you to play.")),
        Station::Expedition => {
            (words.tr("Expedition"), words.tr("One dungeon, and home again with its fairies."))
        }
        Station::Daily => (words.tr("Daily"), words.tr("Today's dungeon. Everybody has the same.")),
        Station::BossRush => (words.tr("Boss rush"), words.tr("The four bosses in turn.")),
        Station::Practice => {
            (words.tr("Practice"), words.tr("Anything that you have met, with nothing to lose."))
        }
        Station::Parade => (words.tr("Parade"), words.tr("Dance one song from start to end.")),
        Station::Music => (words.tr("Music"), words.tr("Listen to the band.")),
        Station::Nursery => (words.tr("Nursery"), words.tr("Set fairies to work on new things to try.")),
        Station::Wardrobe => (words.tr("Wardrobe"), words.tr("Something else to wear.")),
        Station::Feats => (words.tr("Feats"), words.tr("What you have dared, and what is left to dare.")),
        Station::Bestiary => (words.tr("Bestiary"), words.tr("Everybody whom you have met.")),
        Station::History => (words.tr("History"), words.tr("Past runs, with their builds and replays.")),
    }
}
