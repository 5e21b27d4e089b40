//! Begins, resumes and ends runs, and opens the screens that a run calls for as it goes.

use std::path::PathBuf;

use hecatia_data::WorldSource;
use hecatia_save::{RunInfo, RunWorld, SaveManager, SavedRun};
use hecatia_sim::session::{Playback, Recording, Session};
use hecatia_sim::story;
use hecatia_sim::world::Room;
use hecatia_worldgen::WorldParams;

use crate::outbox::MenuSound;
use crate::race::Race;
use crate::run::{GameMode, ReplayViewer};
use crate::screens::boon::BoonMenu;
use crate::screens::charm_pick::CharmPickScreen;
use crate::screens::encounter::EncounterMenu;
use crate::screens::home::daily::DailyScreen;
use crate::screens::home::garden;
use crate::screens::options::calibration::prompts::CalibrationOffer;
use crate::screens::race_result::RaceResult;
use crate::screens::results::ResultsScreen;
use crate::screens::story::StoryScreen;
use crate::screens::title::TitleMenu;
use crate::screens::title::extras::credits::CreditsScreen;
use crate::screens::title::saves::ReplaceSaveMenu;
use crate::screens::title::songs::SongBrowser;
use crate::screens::{Menu, RunCommand};
use crate::{Error, Game};

/// So many accents in one run are no accident.
const ACCENTS_KNOWN: u32 = 32;

pub(super) fn execute(game: &mut Game, command: RunCommand) {
    match command {
        RunCommand::Start(source) => start(game, source, Vec::new()),
        RunCommand::SetOut(params) => set_out(game, params, Vec::new()),
        RunCommand::StartWithListedSongs => {
            let songs = game.screens.find::<SongBrowser>().map(SongBrowser::songs_from_cursor);
            set_out(game, game.profile.next_world, songs.unwrap_or_default());
        }
        RunCommand::StartInSlot(info, slot) => begin_world(game, info, Some(slot)),
        RunCommand::Practise(mode, content) => {
            game.run.setup.set_mode(mode, content);
            begin(game);
        }
        RunCommand::Resume(slot) => resume(game, slot),
        RunCommand::Watch(file) => watch(game, &file),
        RunCommand::Race(race) => begin_race(game, *race),
        RunCommand::Restart => restart(game),
        RunCommand::GoToTitle => go_to_title(game),
        RunCommand::GoHome => {
            go_to_title(game);
            let next = garden::open(&mut game.context());
            game.apply(next);
        }
    }
}

pub(super) fn set_out(game: &mut Game, params: WorldParams, songs: Vec<PathBuf>) {
    let params = game.profile.with_pool(params, &game.assets.data.content);
    start(game, WorldSource::Generated(params), songs);
}

/// Begins a run in a free slot. If the usual ones are taken, the player is asked first.
fn start(game: &mut Game, source: WorldSource, songs: Vec<PathBuf>) {
    let info = RunInfo { source, mods: game.assets.data.files.mod_names(), songs };
    let slot = game.profile.saves.free_slot();
    if game.profile.saves.has_saves() && slot.is_none_or(|slot| slot >= SaveManager::USUAL_SLOTS) {
        game.open(Menu::new(ReplaceSaveMenu { info }));
    } else {
        begin_world(game, info, slot);
    }
}

/// Has the present session saved in `slot`, recorded and scored from now on.
pub(super) fn record(game: &mut Game, info: RunInfo, slot: Option<usize>) {
    game.profile.songs.choose(info.songs.clone());
    game.profile.saves.begin(info, slot, game.profile.today, &game.run.session, &game.assets.data);
    crate::progress::begin(game);
}

/// Goes on under the assets' new rules. A replay, and practice in a world, keep their own.
pub(super) fn reload(game: &mut Game, room: Option<Room>) -> Result<(), Error> {
    let data = game.assets.data.clone();
    let was_held = !game.screens.is_empty();
    match (active_run(game), room) {
        (Some((info, slot)), _) => reload_recorded(game, info, slot)?,
        (None, _) if game.run.is_at_title => {
            game.run
                .setup
                .set_mode(GameMode::World(data.world(WorldSource::Route(0))?), data.content.clone());
            go_to_title(game);
        }
        (None, Some(room)) => {
            game.run.setup.set_mode(GameMode::Room(room.into()), data.content.clone());
            restart(game);
        }
        (None, None) => return Ok(()),
    }
    // A modder is usually in her editor, and the game must wait for her.
    if was_held {
        game.interrupt();
    }
    Ok(())
}

fn reload_recorded(game: &mut Game, info: RunInfo, slot: Option<usize>) -> Result<(), Error> {
    let data = game.assets.data.clone();
    let new = RunWorld::generate(info.source, &data)?;
    let session = &game.run.session;
    if let Some(recording) =
        Recording::of(session).filter(|_| session.has_begun() && session.outcome().is_none())
    {
        let changed = SavedRun::new(info, recording).with_rules_of(&new);
        let changed = changed.map_err(|cause| Error::file(data.files.path("content"), cause))?;
        game.profile.saves.expect_edit();
        go_on(game, &changed, slot);
        if changed.world().world != new.world {
            let text = game
                .assets
                .words
                .tr("The map has changed, so this run keeps its old rooms. A new run has the new ones");
            game.outbox.notify(text, &game.run);
        }
        return Ok(());
    }
    let is_over = session.outcome().is_some();
    set_world(game, new);
    if !is_over {
        enter_anew(game, 0);
        record(game, info, slot);
    }
    Ok(())
}

/// Opens the results, a scene or the choice of a boon or a charm when one is due.
pub(super) fn follow_progress(game: &mut Game) {
    let tally = game.run.session.party().groove.tally;
    game.profile.settings.knows_accents |= tally.accents >= ACCENTS_KNOWN;
    game.profile.settings.knows_trinity |= tally.trinities > 0;
    if game.run.session.is_boss_falling() {
        return;
    }
    if game.profile.saves.active().is_some() && game.run.take_results() {
        game.open(Menu::unexpected(ResultsScreen, &game.run));
        if game.state().daily_in_play().is_some() {
            game.open(Menu::unexpected(DailyScreen { is_after_a_run: true }, &game.run));
        }
        if let Some(finishes) = game.run.race.as_ref().and_then(|race| race.finishes(&game.run.session)) {
            game.open(Menu::unexpected(RaceResult(finishes), &game.run));
        }
        if let Some(ending) = story::ending(&game.run.session, &game.assets.data.story)
            && let Some(ending) = StoryScreen::named(&ending.name, &game.state())
        {
            game.open(Menu::new(CreditsScreen));
            game.open(ending);
        }
    }
    if game.screens.is_empty()
        && let Some(scene) = game.run.take_scene(&game.assets.data.story)
    {
        game.open(StoryScreen::new(scene, &game.state()));
    }
    if game.screens.is_empty() && game.run.session.is_boon_due() {
        game.open(Menu::unexpected(BoonMenu, &game.run));
    }
    if game.screens.is_empty() && game.run.session.is_encounter_due() {
        game.open(EncounterMenu::open(&game.run));
        game.outbox.chime(MenuSound::Encounter);
    }
    if game.screens.is_empty() && game.run.session.is_charm_due() {
        game.open(CharmPickScreen::new(&game.run));
        game.outbox.chime(MenuSound::CharmOffer);
    }
}

fn begin_world(game: &mut Game, info: RunInfo, slot: Option<usize>) {
    match RunWorld::generate(info.source, &game.assets.data) {
        Ok(world) => {
            set_world(game, world);
            begin(game);
            record(game, info, slot);
        }
        Err(error) => game.context().refuse(error),
    }
}

fn begin_race(game: &mut Game, race: Race) {
    set_world(game, race.file.world());
    // She has the ghost's luck too, until she starts again.
    game.run.setup.seed = race.file.recording.start.journey.seed;
    begin(game);
    if race.file.is_unmodified(&game.assets.data) {
        // A friend's songs are not on this machine.
        let info = RunInfo { songs: Vec::new(), ..race.file.info.clone() };
        record(game, info, game.profile.saves.free_slot());
    } else {
        let text =
            game.assets.words.tr("This replay has other rules, so the race is not saved and earns nothing");
        game.outbox.notify(text, &game.run);
    }
    game.run.race = Some(race);
}

/// Begins what the setup says. The player's first game begins with the offer to calibrate.
fn begin(game: &mut Game) {
    enter_anew(game, 0);
    game.profile.roll_seed();
    if game.input.has_sound && !game.profile.settings.calibration_offered {
        game.profile.settings.calibration_offered = true;
        game.open(Menu::new(CalibrationOffer));
    }
}

fn restart(game: &mut Game) {
    let active = active_run(game);
    let race = game.run.race.take();
    enter_anew(game, game.run.attempt + 1);
    game.run.race = race.map(Race::begun_again);
    if let Some((info, slot)) = active {
        record(game, info, slot);
    }
}

fn resume(game: &mut Game, slot: usize) {
    let Some(saved) = game.profile.saves.saved(slot).cloned() else { return };
    if !go_on(game, &saved, Some(slot)) {
        let words = &game.assets.words;
        game.outbox.notify(
            words.tr("This save does not play back as it was saved, so its room begins again"),
            &game.run,
        );
    }
}

/// Takes up `saved`. Returns false if its room had to begin again.
fn go_on(game: &mut Game, saved: &SavedRun, slot: Option<usize>) -> bool {
    let (mut session, is_exact) = saved.resume();
    session.rejoin(game.run.now_on(session.grid));
    session.resume();
    set_world(game, saved.world());
    enter(game, session);
    record(game, saved.info.clone(), slot);
    // The scene of this place was told before the run was saved.
    game.run.take_scene(&game.assets.data.story);
    is_exact
}

fn watch(game: &mut Game, file: &SavedRun) {
    let (playback, mut session) = Playback::begin(file.recording.clone());
    session.rejoin(game.run.now_on(session.grid));
    set_world(game, file.world());
    enter(game, session);
    game.run.replay = Some(ReplayViewer::new(playback));
}

fn go_to_title(game: &mut Game) {
    enter_anew(game, 0);
    game.run.is_at_title = true;
    game.profile.songs.choose(Vec::new());
    game.open(TitleMenu::menu());
}

fn active_run(game: &Game) -> Option<(RunInfo, Option<usize>)> {
    game.profile.saves.active().map(|(info, slot)| (info.clone(), slot))
}

fn set_world(game: &mut Game, RunWorld { world, content }: RunWorld) {
    game.run.setup.set_mode(GameMode::World(world), content);
}

fn enter_anew(game: &mut Game, attempt: u64) {
    let setup = &game.run.setup;
    enter(game, setup.begin(game.run.now_on(setup.grid), attempt));
}

/// Saves the run that is being left, and puts `session` in its place.
fn enter(game: &mut Game, session: Session) {
    game.end_run();
    for notice in &mut game.outbox.notices {
        notice.until = game.run.session.grid.convert(notice.until, session.grid);
    }
    game.run.enter(session);
    game.screens.clear();
    game.input.steering.select(None);
    game.sync_session();
}
