//! Decides what should be heard: the piece or song for the place, its parts, its tempo and its effects.

use hecatia_engine::music::Tempo;
use hecatia_sim::content::{Content, EffectCategory};
use hecatia_sim::hallway::Course;
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Party;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::{ActivePlace, SessionPhase};
use hecatia_sim::units::{Beats, Ticks, Trio};
use hecatia_sim::world::{RoomRole, World};

use crate::Game;
use crate::profile::settings::Volume;
use crate::profile::songs::SongRequest;
use crate::screens::home::garden::GardenScreen;
use crate::screens::title::songs::SongBrowser;
use crate::soundtrack::{ArrangedPiece, Arrangement, CALIBRATION, PRACTICE, VARIATION};

/// The music is no faster than this for a dancer, since feet are slower than fingers.
const FASTEST_DANCE_BPM: f64 = 124.0;
/// A song that is faster than this is stepped on every other beat. A dancer knows her songs at their own tempo, and
/// takes one step a press, so hers are halved only where no chart would step on every beat, or if she asks.
const FASTEST_SONG_BY_HAND: u32 = 175;
const FASTEST_SONG_BY_FOOT: u32 = 300;
const FASTEST_SONG_AT_HALF_TEMPO: u32 = 135;
/// The most that one body's stress adds to the music's unease.
const STRESSED_UNEASE: f32 = 0.12;
/// What one body's affliction adds to it.
const AFFLICTED_UNEASE: f32 = 0.6;

/// Returns the music for the first bar line from `soonest` on. If the bodies leave on that line, it is the next place's.
pub fn wanted_music(game: &Game, soonest: Ticks) -> ArrangedPiece<'_> {
    if let Some(music) = screen_music(game) {
        return music;
    }
    if let Some(piece) = game.screens.find::<SongBrowser>().and_then(|it| it.selected_piece(&game.profile)) {
        return ArrangedPiece::full(piece);
    }
    let session = &game.run.session;
    let journey = match &session.journey {
        _ if game.screens.find::<GardenScreen>().is_some() => {
            let has_ended = game.profile.career.heard.of(&game.assets.garden.ending) > 0;
            return ArrangedPiece::full(if has_ended { "ending" } else { "camp" });
        }
        _ if game.run.is_at_title => return ArrangedPiece::full("title"),
        None => return ArrangedPiece::full(PRACTICE),
        Some(Journey { outcome: Some((Outcome::Won, _)), is_practice: false, .. }) => {
            return ArrangedPiece::full("ending");
        }
        Some(journey) => journey,
    };
    let is_due = |at: Ticks| {
        session.phase == SessionPhase::Running && at + session.lag.ticks() - Beats::BAR.ticks() < soonest
    };
    let next = journey
        .departure
        .filter(|departure| is_due(departure.at))
        .map(|departure| journey.place_after(departure));
    let has_groove = session.content.rules.rhythm.is_some();
    let level = session.party().groove.level();
    let stones = match (next, &session.place) {
        (Some(_), _) if has_groove => level,
        (Some(Place::Room(room)), _) if journey.exploration.rooms[room].is_cleared => {
            journey.world.rooms[room].stones()
        }
        (Some(_), _) => 0,
        (None, ActivePlace::Room(active)) => match active.sim.mini_boss() {
            Some(boss) if session.content.foe(boss.kind).is_boss() => boss.phase,
            _ if has_groove => level,
            _ => active.sim.room.stones.len() - active.sim.stones_left(),
        },
        (None, ActivePlace::SideView(_)) if has_groove => level,
        // Without a groove, a hallway's music gains a part with each quarter of its length.
        (None, ActivePlace::SideView(march)) => march.tally.segments.min(Course::QUARTERS - 1) as usize,
    };
    let stones = stones.min(Arrangement::MOST_STONES);
    let groove = if has_groove { level } else { stones };
    let (piece, is_variation) = piece_of(journey, next.unwrap_or(journey.at), &session.content);
    let motifs = Trio::from_fn(|body| session.party().standing().any(|it| it == body));
    ArrangedPiece { piece, arrangement: Arrangement { is_variation, stones, groove, motifs } }
}

/// Returns the parts that play over one of the player's songs. In the song browser there are none.
pub fn arrangement_over_song(game: &Game) -> Arrangement {
    let session = &game.run.session;
    let has_groove = session.content.rules.rhythm.is_some() && game.screens.find::<SongBrowser>().is_none();
    Arrangement { groove: if has_groove { session.party().groove.level() } else { 0 }, ..Arrangement::FULL }
}

/// Returns the player's song that is `ahead` of the one that should be playing, or `None` for the soundtrack.
pub fn wanted_song(game: &Game, ahead: usize) -> Option<SongRequest> {
    let songs = &game.profile.songs;
    let session = &game.run.session;
    let browser = game.screens.find::<SongBrowser>();
    let path = match browser {
        _ if is_calibrating(game) || game.run.replay.is_some() => return None,
        Some(browser) => &browser.selected_song().filter(|song| !songs.failed.contains(&song.path))?.path,
        None if game.run.is_at_title => return None,
        None => songs.queued(ahead, session.journey.as_ref().is_some_and(|it| it.world.is_expedition))?,
    };
    Some(SongRequest {
        path: path.clone(),
        correction: songs.correction(path),
        is_preview: browser.is_some(),
        fastest_bpm: match (session.options().is_assisted, game.profile.settings.half_tempo_on_mat) {
            (false, _) => FASTEST_SONG_BY_HAND,
            (true, false) => FASTEST_SONG_BY_FOOT,
            (true, true) => FASTEST_SONG_AT_HALF_TEMPO,
        },
    })
}

/// Returns the tempo at which to play a piece that is written at `own`.
pub fn wanted_tempo(game: &Game, own: Tempo) -> Tempo {
    if screen_music(game).is_some() || game.screens.find::<SongBrowser>().is_some() {
        return own;
    }
    let Game { run, profile, .. } = game;
    let is_soundtrack = profile.songs.playing.is_none();
    let (slowest, fastest) = Tempo::BPM_RANGE.into_inner();
    let is_danced = run.session.options().is_assisted && run.replay.is_none() && is_soundtrack;
    let fastest = if is_danced { FASTEST_DANCE_BPM } else { fastest };
    let usual = if profile.has_exact_tempo && is_soundtrack {
        run.setup.grid.milli_bpm() as f64 / 1000.0
    } else {
        own.bpm()
    };
    let percent = run.replay.as_ref().map_or(profile.tempo().get(), |viewer| viewer.speed_percent);
    Tempo::from_bpm((usual * percent as f64 / 100.0).clamp(slowest, fastest)).unwrap_or(own)
}

/// Returns whether the calibration's clicks are playing. Nothing else may be heard with them.
pub fn is_calibrating(game: &Game) -> bool {
    screen_music(game).is_some_and(|music| music.piece == CALIBRATION)
}

/// Returns the music's volume. Practice clicks count as the metronome, and the calibration's must always be heard.
pub fn volume(game: &Game) -> Volume {
    match wanted_music(game, Ticks(0)).piece {
        CALIBRATION => Volume::FULL,
        PRACTICE if game.profile.songs.playing.is_none() => game.profile.settings.metronome_volume,
        _ => game.profile.settings.music_volume,
    }
}

pub fn is_muffled(game: &Game) -> bool {
    !game.run.is_at_title && game.screens.top_info().is_some_and(|info| info.muffles_music)
}

pub fn is_silenced(game: &Game) -> bool {
    game.input.is_unfocused || game.screens.top_info().is_some_and(|info| info.silences_music)
}

/// Returns whether the metronome clicks on each beat.
/// It does while a song's beat is checked, but not while it is tapped.
pub fn clicks_each_beat(game: &Game) -> bool {
    if game.screens.top_info().is_some_and(|info| info.checks_the_beat) {
        game.profile.songs.taps.is_empty()
    } else {
        game.profile.settings.beat_click
    }
}

/// Returns how far out of tune the music is, from 0 to 1: a little under stress, and much under an affliction.
pub fn unease(party: &Party) -> f32 {
    let share = |body| {
        if party[body].has(EffectCategory::Affliction) {
            AFFLICTED_UNEASE
        } else {
            STRESSED_UNEASE
                * (2.0 * party[body].stress as f32 / party.content.rules.stress.most as f32 - 1.0).max(0.0)
        }
    };
    party.standing().map(share).sum::<f32>().min(1.0)
}

fn screen_music(game: &Game) -> Option<ArrangedPiece<'static>> {
    game.screens.top_info()?.music
}

/// Returns the name of the piece for `place`, and whether its variation is played.
fn piece_of<'a>(journey: &'a Journey, place: Place, content: &'a Content) -> (&'a str, bool) {
    let world: &World = &journey.world;
    let (room, is_side_view) = match place {
        Place::Hallway(link) => (world.links[link].to, true),
        Place::Room(room) => match world.rooms[room].role {
            RoomRole::Camp => return ("camp", false),
            RoomRole::Boss if !journey.exploration.rooms[room].is_cleared => {
                let own = world.rooms[room]
                    .monsters
                    .iter()
                    .find_map(|it| content.foe(it.planted.kind).piece.as_deref());
                return (own.unwrap_or("boss"), false);
            }
            role => (room, role.is_side_view()),
        },
    };
    let listed = &world.regions[world.rooms[room].region].piece;
    listed.strip_suffix(VARIATION).map_or((listed, is_side_view), |piece| (piece, !is_side_view))
}
