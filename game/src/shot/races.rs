//! The scenes of dailies, codes, ghosts and the history. Bots play the runs behind them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hecatia_bot::{Bot, BotKind};
use hecatia_client::demo::Demo;
use hecatia_client::race::Race;
use hecatia_client::screens::home::daily::DailyScreen;
use hecatia_client::screens::home::history::HistoryScreen;
use hecatia_client::screens::title::extras::scores::BestScoresMenu;
use hecatia_client::screens::title::new_run::code::CodeEntryScreen;
use hecatia_client::screens::{Menu, RunCommand};
use hecatia_client::{Assets, Error, Game, KeyScript};
use hecatia_data::WorldSource;
use hecatia_engine::input::EventKind;
use hecatia_save::{Day, RunCode, RunResult, SaveManager, SavedRun, Verdict};
use hecatia_sim::units::{Beats, Lunacy, Micros};
use hecatia_worldgen::{WorldParams, WorldSize};

use super::scenes::Scene;
use super::staging::PATIENCE;
use crate::refuse;

/// The day that is shown if the seed is not a date.
const DATE: u64 = 20_280_302;
const POLL: Duration = Duration::from_millis(5);

/// A data folder for the bots' replays, which goes when the scene has been staged.
struct TemporaryHome(PathBuf);

impl Drop for TemporaryHome {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

pub fn stage(assets: &Arc<Assets>, scene: Scene, params: WorldParams) -> Result<Demo, Error> {
    let home = std::env::temp_dir().join(format!("hecatia-shot-{}", std::process::id()));
    std::fs::create_dir(&home).map_err(|error| Error::writing(&home, error))?;
    let home = TemporaryHome(home);
    let mut game = Demo::title(assets, 0)?;
    game.profile.settings.calibration_offered = true;
    game.profile.today = if Day::from_date(params.seed).is_some() { params.seed } else { DATE };
    game.profile.saves = SaveManager::open(home.0.clone(), &assets.data);
    match scene {
        Scene::CodeEntry => {
            game.open(CodeEntryScreen::default());
            for symbol in RunCode(params).to_string().chars() {
                game.handle(Micros(0), EventKind::Typed(symbol));
            }
        }
        Scene::Daily => {
            play_a_week(&mut game)?;
            game.open(Menu::new(DailyScreen { is_after_a_run: false }));
        }
        Scene::History | Scene::BestScores => {
            game.profile.next_world.size = play_some_runs(&mut game, params)?;
            if scene == Scene::History {
                game.open(Menu::new(HistoryScreen));
            } else {
                game.open(Menu::new(BestScoresMenu));
            }
        }
        _ => {
            let mut demo = race(game, scene, params)?;
            // A later write would bring the folder back.
            demo.game.profile.saves.flush()?;
            return Ok(demo);
        }
    }
    Demo::new(game, KeyScript::default())
}

/// Has a bot play a run, and waits until its score is checked. Returns its replay.
fn play(game: &mut Game, player: BotKind, params: WorldParams) -> Result<PathBuf, Error> {
    let source = WorldSource::Generated(params);
    game.execute(RunCommand::Start(source));
    Bot::new(player, params.seed).play_out(game, |_| ())?;
    let result = RunResult::of(&game.run.session);
    game.execute(RunCommand::GoToTitle);
    game.profile.saves.flush()?;
    let mut verdict = Verdict::Checking;
    // A run that ends makes the earlier verdicts be asked for again.
    let earlier = game.profile.career.history.runs().iter().map(|run| (run.source(), run.result));
    for (source, result) in earlier.chain([(source, result)]) {
        let ask = || game.profile.saves.verdict(source, result, &game.assets.data);
        while ask() == Verdict::Checking {
            std::thread::sleep(POLL);
        }
        verdict = ask();
    }
    Ok(verdict
        .replay()
        .map_or_else(|| refuse("the bot did not finish that world; try another seed"), Path::to_owned))
}

/// The earlier days are made up, with a gap in them.
fn play_a_week(game: &mut Game) -> Result<(), Error> {
    let today = game.state().today();
    for (ago, points) in [(1, 11_480), (2, 4215), (3, 9870), (4, 12_036), (6, 3150)] {
        if let Some(day) = today.before(ago) {
            game.profile
                .career
                .dailies
                .add(day, RunResult { points, is_won: points > 9000, ..RunResult::default() });
        }
    }
    let params = game.state().expedition_of(today);
    play(game, BotKind::Human, params).map(drop)
}

fn play_some_runs(game: &mut Game, params: WorldParams) -> Result<WorldSize, Error> {
    let size = WorldSize::Rooms(6);
    for (later, (player, lunacy)) in
        (0..).zip([(BotKind::Expert, 0), (BotKind::Expert, 3), (BotKind::Human, 10)])
    {
        let mut params = WorldParams { seed: params.seed.wrapping_add(later), size, ..params };
        params.variant.lunacy = Lunacy(lunacy);
        play(game, player, params)?;
    }
    Ok(size)
}

/// Has the expert race the ghost of the bot that errs.
fn race(mut game: Game, scene: Scene, params: WorldParams) -> Result<Demo, Error> {
    let path = play(&mut game, BotKind::Human, params)?;
    let race = Race::against(SavedRun::read(&path, &game.assets.data)?, path, &game.assets.data);
    game.execute(RunCommand::Race(race.into()));
    while game.run.race.as_ref().is_some_and(|race| race.track().is_none()) {
        std::thread::sleep(POLL);
    }
    let bot = Bot::new(BotKind::Expert, params.seed);
    if scene == Scene::RaceResult {
        bot.play_out(&mut game, |_| ())?;
        let mut demo = Demo::new(game, KeyScript::default())?;
        return demo.play_for(Beats(2)).map(|()| demo);
    }
    let latest = game.run.session.now + PATIENCE;
    let is_due = |game: &Game| {
        let session = &game.run.session;
        let is_there = match scene {
            Scene::Ghost => session
                .sim()
                .is_some_and(|sim| sim.is_fighting() && 2 * sim.stones_left() <= sim.stones.len()),
            _ => session.march().is_some_and(|march| !march.is_safe() && march.step >= 10),
        };
        let race = game.run.race.as_ref();
        is_there
            && race.is_some_and(|race| race.ghost_in_sight(session, session.tick.beat().0 as f64).is_some())
    };
    let mut demo = Demo::new(game, KeyScript::default())?;
    demo.bot = Some(Box::new(bot));
    demo.play_while(|game| !is_due(game) && game.run.session.now < latest)?;
    demo.play_for(Beats::ONE).map(|()| demo)
}
