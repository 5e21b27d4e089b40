//! Begins, resumes and ends runs, and opens the screens that a run calls for as it goes.

use hecatia_data::WorldSource;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::{Playback, Session};
use hecatia_sim::world::Room;

use crate::profile::saves::{HighScore, ReplayFile};
use crate::run::{GameMode, ReplayViewer, SaveTarget};
use crate::screens::boon::BoonChoice;
use crate::screens::options::calibration::prompts::CalibrationOffer;
use crate::screens::results::Results;
use crate::screens::story::StoryScreen;
use crate::screens::title::Title;
use crate::screens::title::extras::credits::Credits;
use crate::screens::title::saves::ReplaceSave;
use crate::screens::title::songs::SongBrowser;
use crate::screens::{Menu, RunCommand};
use crate::{Error, Game};

pub(super) fn execute(game: &mut Game, command: RunCommand) {
    match command {
        RunCommand::Start(source) => start(game, source),
        RunCommand::StartWithListedSongs => {
            let songs = game.screens.find::<SongBrowser>().map(SongBrowser::songs_from_cursor);
            start(game, WorldSource::Generated(game.profile.next_world));
            game.profile.songs.choose(songs.unwrap_or_default());
        }
        RunCommand::Overwrite(source, slot) => begin_world(game, SaveTarget { source, slot: Some(slot) }),
        RunCommand::Practise(mode) => begin(game, mode, None),
        RunCommand::Resume(slot) => resume(game, slot),
        RunCommand::Watch(file) => watch(game, &file),
        RunCommand::Restart => restart(game),
        RunCommand::GoToTitle => go_to_title(game),
    }
}

/// Goes on under new rules: from the save if there is one, and otherwise from the beginning.
pub(super) fn reload(game: &mut Game, room: Option<Room>) -> Result<(), Error> {
    let content = game.assets.data.content.clone();
    game.profile.practice.world = None;
    match (game.run.save_target.take(), room) {
        (Some(SaveTarget { slot: Some(slot), .. }), _) if game.profile.saves.saved(slot).is_some() => {
            resume(game, slot)
        }
        (Some(target), _) => begin_world(game, target),
        (None, Some(room)) => {
            game.run.setup.set_mode(GameMode::Room(room.into()), content);
            restart(game);
        }
        (None, None) => {
            let route = game.assets.data.world(WorldSource::Route(0))?;
            game.run.setup.set_mode(GameMode::World(route), content);
            go_to_title(game);
        }
    }
    Ok(())
}

/// Updates the records, and opens the results, a scene or the choice of a boon when one is due.
pub(super) fn follow_progress(game: &mut Game) {
    if let Some(source) = game.run.take_record_update() {
        update_records(game, source);
    }
    if game.screens.is_empty()
        && let Some(scene) = game.run.take_scene(&game.assets.data.story)
    {
        game.open(StoryScreen::new(scene, &game.state()));
    }
    if game.screens.is_empty() && game.run.is_boon_due() {
        game.open(Menu::unexpected(BoonChoice, &game.run));
    }
}

fn update_records(game: &mut Game, source: WorldSource) {
    let session = &game.run.session;
    let Some(journey) = &session.journey else { return };
    let records = &mut game.profile.saves.records;
    records.meet(source, journey, session.party());
    if !game.run.is_over() {
        return;
    }
    let has_won_campaign = journey.world.is_campaign() && matches!(journey.outcome, Some((Outcome::Won, _)));
    let score = source.params().and_then(|params| HighScore::of(params, session, game.profile.today));
    if let Some(score) = score {
        records.add_score(score);
    }
    game.open(Menu::unexpected(Results { score }, &game.run));
    if has_won_campaign && let Some(ending) = StoryScreen::named("ending", &game.state()) {
        game.open(Menu::new(Credits));
        game.open(ending);
    }
}

/// Begins a run in a free slot, or else asks which saved run to give up.
fn start(game: &mut Game, source: WorldSource) {
    match game.profile.saves.empty_slot() {
        None if game.profile.saves.has_saves() => game.open(Menu::new(ReplaceSave { source })),
        slot => begin_world(game, SaveTarget { source, slot }),
    }
}

fn begin_world(game: &mut Game, target: SaveTarget) {
    match game.assets.data.world(target.source) {
        Ok(world) => begin(game, GameMode::World(world), Some(target)),
        Err(error) => game.context().refuse(error),
    }
}

/// The player's first game begins with the offer to calibrate.
fn begin(game: &mut Game, mode: GameMode, target: Option<SaveTarget>) {
    game.run.setup.set_mode(mode, game.assets.data.content.clone());
    enter(game, game.run.setup.begin(game.run.session.now, 0), target);
    game.profile.roll_seed();
    if game.input.has_sound && !game.profile.settings.calibration_offered {
        game.profile.settings.calibration_offered = true;
        game.open(Menu::new(CalibrationOffer));
    }
}

fn restart(game: &mut Game) {
    let run = &game.run;
    enter(game, run.setup.begin(run.session.now, run.attempt + 1), run.save_target);
}

/// If the rules have changed since the run was saved, it goes on from the start of its room.
fn resume(game: &mut Game, slot: usize) {
    let Some(file) = game.profile.saves.saved(slot).cloned() else { return };
    let mut session = file.recording.play_out().unwrap_or_else(|_| {
        let words = &game.assets.words;
        game.outbox
            .notify(words.tr("This save is from another version, so its room begins again"), &game.run);
        Session::restore(file.recording.start.clone())
    });
    session.rejoin(game.run.session.now);
    session.resume();
    game.run
        .setup
        .set_mode(GameMode::World(file.recording.start.journey.world.clone()), session.content.clone());
    enter(game, session, Some(SaveTarget { source: file.origin, slot: Some(slot) }));
    // The scene of this place was told before the run was saved.
    game.run.take_scene(&game.assets.data.story);
}

fn watch(game: &mut Game, file: &ReplayFile) {
    let (playback, mut session) = Playback::begin(file.recording.clone());
    session.rejoin(game.run.session.now);
    game.run
        .setup
        .set_mode(GameMode::World(file.recording.start.journey.world.clone()), session.content.clone());
    enter(game, session, None);
    game.run.replay = Some(ReplayViewer::new(playback));
}

fn go_to_title(game: &mut Game) {
    enter(game, game.run.setup.begin(game.run.session.now, 0), None);
    game.run.is_at_title = true;
    game.profile.songs.choose(Vec::new());
    game.open(Menu::new(Title));
}

fn enter(game: &mut Game, session: Session, target: Option<SaveTarget>) {
    game.run.enter(session, target);
    game.screens.clear();
    game.input.steering.select(None);
    game.sync_session();
}
