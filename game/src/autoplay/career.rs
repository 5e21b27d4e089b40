//! Has a bot play runs in turn on one new profile, and spend what it earns.

use std::sync::Arc;

use hecatia_bot::{Bot, BotRunOutcome, RunReport};
use hecatia_client::profile::Profile;
use hecatia_client::run::GameMode;
use hecatia_client::{Assets, Error};
use hecatia_data::WorldSource;
use hecatia_sim::content::{Content, Unlock};
use hecatia_worldgen::WorldParams;
use indicatif::ProgressIterator;

use super::{Options, begin};

/// One run of a career.
pub struct CareerRun {
    pub is_won: bool,
    pub fairies: u32,
    pub feats: Vec<String>,
    /// The names of the unlocks, and the titles of the trios and levels of lunacy.
    pub unlocked: Vec<String>,
}

type Played = (Vec<(u64, RunReport)>, Vec<CareerRun>);

pub fn play(assets: &Arc<Assets>, options: &Options) -> Result<Played, Error> {
    let content = &assets.data.content;
    let first = options.world.params();
    let mut profile = Profile::default();
    let mut played = Played::default();
    for run in (0..options.runs).progress_count(options.runs) {
        let params = profile.with_pool(WorldParams { seed: first.seed.wrapping_add(run), ..first }, content);
        let source = WorldSource::Generated(params);
        let mut game = begin(assets, options, GameMode::World(assets.data.world(source)?), params.seed);
        game.profile.career = profile.career;
        game.record_run(source);
        let report = Bot::new(options.player, params.seed).play_out(&mut game, |_| ())?;
        profile = game.profile;
        let earnings = std::mem::take(&mut profile.earnings);
        let present = earnings.present.and_then(|id| content.unlocks.get(id));
        let names = present.into_iter().chain(spend(&mut profile, content)).map(|it| it.name.clone());
        played.1.push(CareerRun {
            is_won: report.ending == BotRunOutcome::Won,
            fairies: earnings.fairies,
            feats: earnings.feats,
            unlocked: names.chain(earnings.opened).collect(),
        });
        played.0.push((params.seed, report));
    }
    Ok(played)
}

/// Buys the cheapest things that are closed, for as long as the fairies last.
fn spend<'a>(profile: &mut Profile, content: &'a Content) -> Vec<&'a Unlock> {
    let mut closed = Vec::from_iter(profile.closed_unlocks(content));
    closed.sort_by_key(|unlock| unlock.price);
    closed.retain(|unlock| profile.buy(unlock));
    closed
}
