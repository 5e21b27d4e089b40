//! The forms that begin a campaign, an expedition or a boss rush.

pub mod code;
mod kit;
pub mod lunacy;
pub mod seed;
pub mod trio;

use hecatia_sim::world::{SkillLevel, Theme};
use hecatia_worldgen::{MonsterAmount, RegionMusicOrder, WorldParams, WorldSize};

use self::code::CodeEntryScreen;
use self::lunacy::lunacy_row;
use self::seed::SeedEntryScreen;
use crate::GameState;
use crate::screens::home::daily;
use crate::screens::menu::RowValue;
use crate::screens::options::playlist_row;
use crate::screens::{Next, Page, Row, RunCommand, cycle};
use crate::words::{Words, counted, phrase};

/// A number of rooms for each size that has a name.
const NAMED_SIZES: [usize; 7] = [4, 8, 12, 18, 24, 30, 36];

#[derive(Debug)]
pub struct NewCampaignMenu;

impl Page for NewCampaignMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Campaign")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let WorldParams { seed, skill, theme, playlist, variant, .. } = game.profile.next_world;
        let size = WorldSize::Campaign;
        let params = WorldParams { size, seed, skill, theme, playlist, variant, ..WorldParams::default() };
        let mut rows = vec![
            start_row(words.tr("Begin"), params).with_help(words.tr(
                "The whole story, from Junko's garden, which teaches you to play. It is saved at every room.",
            )),
            skill_row(game),
            seed_row(game),
            theme_row(game).with_help(words.tr("Mixed gives each of the eight regions a theme of its own.")),
            order_row(game),
            Row::back(words),
        ];
        rows.splice(1..1, kit::kit_row(game));
        rows.splice(1..1, lunacy_row(game));
        rows.insert(1, trio::row(game));
        rows
    }
}

#[derive(Debug)]
pub struct BossRushMenu;

impl Page for BossRushMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Boss rush")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let WorldParams { seed, skill, variant, .. } = game.profile.next_world;
        let params =
            WorldParams { size: WorldSize::BossRush, seed, skill, variant, ..WorldParams::default() };
        let best = game.profile.saves.records.rivals(params).next();
        let best = best.map(|score| phrase!(words, "Best: {points}", points = score.points).to_string());
        let mut rows = vec![
            start_row(words.tr("Begin"), params)
                .with_value(RowValue::Fixed(best.unwrap_or_default()))
                .with_help(words.tr(
                "The four bosses in turn, with charms and a camp after each. If all three fall, it is lost.",
            )),
            skill_row(game),
            seed_row(game),
            Row::back(words),
        ];
        rows.splice(1..1, kit::kit_row(game));
        rows.splice(1..1, lunacy_row(game));
        rows.insert(1, trio::row(game));
        rows
    }
}

#[derive(Debug)]
pub struct NewExpeditionMenu;

impl Page for NewExpeditionMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Expedition")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![
            start_row(words.tr("Begin"), game.profile.next_world)
                .with_help(words.tr("One dungeon, with a shop before it. If all three fall, it is lost.")),
            size_row(game),
            theme_row(game),
            skill_row(game),
            monsters_row(game),
            seed_row(game),
            order_row(game),
        ];
        rows.splice(1..1, kit::kit_row(game));
        rows.splice(1..1, lunacy_row(game));
        rows.insert(1, trio::row(game));
        rows.extend(playlist_row(game));
        rows.extend([CodeEntryScreen::row(words), daily::row(game), Row::back(words)]);
        rows
    }
}

pub fn size_row(game: &GameState) -> Row {
    let words = game.words();
    let rooms = match game.profile.next_world.size {
        WorldSize::Rooms(rooms) => rooms,
        WorldSize::Campaign | WorldSize::BossRush => WorldSize::USUAL_ROOMS,
    };
    let names = [
        words.tr("Tiny"),
        words.tr("Short"),
        words.tr("Medium"),
        words.tr("Long"),
        words.tr("Extended"),
        words.tr("Ultra"),
        words.tr("Marathon"),
    ];
    let size = names[(rooms.saturating_sub(2) / 5).min(names.len() - 1)];
    let value = counted!(words, "{size}: {rooms} room", "{size}: {rooms} rooms", rooms, size);
    Row::choice(words.tr("Size"), value, move |by, cx| {
        let sizes = WorldSize::ROOMS.filter(|&it| it == rooms || NAMED_SIZES.contains(&it));
        cx.profile.next_world.size = WorldSize::Rooms(cycle(sizes, rooms, by));
    })
    .on_choose(move |cx| {
        cx.profile.next_world.size = WorldSize::Rooms(cycle(WorldSize::ROOMS, rooms, 1));
        Next::Stay
    })
    .with_help(words.tr("Choose this to add one room at a time."))
}

pub fn skill_row(game: &GameState) -> Row {
    let words = game.words();
    let skill = game.profile.next_world.skill;
    let name = [words.tr("Easy"), words.tr("Medium"), words.tr("Hard")][skill as usize];
    Row::choice(words.tr("Skill"), name, move |by, cx| {
        cx.profile.next_world.skill = cycle(SkillLevel::ALL, skill, by)
    })
    .with_help(words.tr("How many foes there are, how hard they hit, and how tricky the hallways are."))
}

fn start_row(label: &str, params: WorldParams) -> Row {
    Row::button(label, move |_| Next::Run(RunCommand::SetOut(params)))
}

fn theme_row(game: &GameState) -> Row {
    let words = game.words();
    let theme = game.profile.next_world.theme;
    let names = [
        words.tr("Castle"),
        words.tr("Caves"),
        words.tr("Hamlet"),
        words.tr("Ruins"),
        words.tr("Swamp"),
        words.tr("Warrens"),
        words.tr("Wasteland"),
        words.tr("Weald"),
    ];
    let name = theme.map_or(words.tr("Mixed"), |theme| names[theme as usize]);
    Row::choice(words.tr("Theme"), name, move |by, cx| {
        cx.profile.next_world.theme = cycle([None].into_iter().chain(Theme::ALL.map(Some)), theme, by);
    })
}

fn order_row(game: &GameState) -> Row {
    let words = game.words();
    let order = game.profile.next_world.playlist;
    let name = [words.tr("By theme"), words.tr("Shuffled")][order as usize];
    Row::choice(words.tr("Playlist"), name, move |by, cx| {
        cx.profile.next_world.playlist = cycle(RegionMusicOrder::ALL, order, by)
    })
    .with_help(words.tr("Each region plays its theme's piece, or one from a shuffle of them all."))
}

fn monsters_row(game: &GameState) -> Row {
    let words = game.words();
    let amount = game.profile.next_world.monsters;
    let name = [words.tr("Few"), words.tr("Normal"), words.tr("Many")][amount as usize];
    Row::choice(words.tr("Monsters"), name, move |by, cx| {
        cx.profile.next_world.monsters = cycle(MonsterAmount::ALL, amount, by)
    })
}

fn seed_row(game: &GameState) -> Row {
    let words = game.words();
    let seed = game.profile.next_world.seed;
    Row::choice(words.tr("Seed"), seed, |_, cx| cx.profile.roll_seed())
        .on_choose(move |_| Next::open(SeedEntryScreen::new(seed)))
        .with_help(words.tr(
            "The same seed always gives the same world. Choose this to type one, or go sideways for another.",
        ))
}
