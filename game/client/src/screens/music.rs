//! What should be playing: the piece that belongs to the place, and the parts of it that answer the game.

use hecatia_engine::music::Tempo;

use super::{Dialog, Game, Page, Screen, Sense};
use crate::settings::Volume;
use crate::storage::{CALIBRATION, PRACTICE};
use hecatia_sim::content::{Content, EffectKind};
use hecatia_sim::hallway::Course;
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Character;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::{ActivePlace, Phase};
use hecatia_sim::units::{Beats, Body, Ticks, Trio};
use hecatia_sim::world::{RoomRole, World};

/// The effects alone, for playing over one of the player's songs.
pub const SONG: &str = "song";
/// The soundtrack, in the order of the music room.
pub const PIECES: [&str; 13] = [
    "title",
    "temple",
    "hamlet",
    "weald",
    "swamp",
    "caves",
    "warrens",
    "wasteland",
    "castle",
    "camp",
    "boss",
    "last-boss",
    "ending",
];
/// What follows a piece's name in a playlist, to swap the parts of its rooms and its hallways.
const VARIATION: &str = "-variation";
/// The words in the names of the parts that stones add.
const STONE_PARTS: [&str; 3] = ["first", "second", "third"];

/// Feet are slower than fingers.
const FASTEST_DANCE_BPM: f64 = 124.0;
/// What each body adds to the music's unease: at most from stress alone, and from an affliction.
const STRESSED_UNEASE: f32 = 0.12;
const AFFLICTED_UNEASE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music<'a> {
    pub piece: &'a str,
    pub arrangement: Arrangement,
}

/// Which of a piece's parts are heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub is_variation: bool,
    /// Each adds a part, up to [`Self::MOST_STONES`].
    pub stones: usize,
    pub motifs: Trio<bool>,
}

impl Arrangement {
    pub const MOST_STONES: usize = STONE_PARTS.len();
    pub const FULL: Self = Self { is_variation: false, stones: Self::MOST_STONES, motifs: Trio([true; 3]) };

    /// The words in the names of the instruments that are silent.
    pub fn muted(self) -> Vec<&'static str> {
        let fallen = Body::ALL.into_iter().filter(|&body| !self.motifs[body]).map(Body::name);
        let other_place = if self.is_variation { "room" } else { "hall" };
        fallen.chain(STONE_PARTS.into_iter().skip(self.stones)).chain([other_place]).collect()
    }
}

impl Game {
    /// For the first bar line from `soonest` on. If they leave on that line, it is the next place's.
    pub fn music(&self, soonest: Ticks) -> Music<'_> {
        let whole = |piece| Music { piece, arrangement: Arrangement::FULL };
        let session = &self.session;
        let journey = match (self.dialogs.last(), &session.journey) {
            (Some(Dialog::Calibration(_)), _) => return whole(CALIBRATION),
            (Some(Dialog::MusicRoom(room)), _) => return room.music(),
            _ if self.screen == Screen::Title => return whole("title"),
            (_, None) => return whole(PRACTICE),
            (_, Some(Journey { outcome: Some((Outcome::Won, _)), is_practice: false, .. })) => {
                return whole("ending");
            }
            (_, Some(journey)) => journey,
        };
        let is_due = |at: Ticks| {
            session.phase == Phase::Running && at + session.lag.ticks() - Beats::BAR.ticks() < soonest
        };
        let next = journey
            .departure
            .filter(|passage| is_due(passage.at))
            .map(|passage| journey.place_after(passage));
        let stones = match (next, &session.place) {
            (Some(Place::Room(room)), _) if journey.exploration.rooms[room].is_cleared => {
                journey.world.rooms[room].stones()
            }
            (Some(_), _) => 0,
            (None, ActivePlace::Room(active))
                if let Some(boss) =
                    active.sim.mini_boss().filter(|it| session.content.foe(it.kind).is_boss()) =>
            {
                boss.phase
            }
            (None, ActivePlace::Room(active)) => active.sim.room.stones.len() - active.sim.stones_left(),
            // A hallway builds up by its quarters.
            (None, ActivePlace::SideView(march)) => (march.tally.segments.min(Course::QUARTERS - 1)) as usize,
        };
        let (piece, is_variation) = piece_of(journey, next.unwrap_or(journey.at), &session.content);
        let motifs = Trio::from_fn(|body| session.party().standing().any(|it| it == body));
        Music {
            piece,
            arrangement: Arrangement { is_variation, stones: stones.min(Arrangement::MOST_STONES), motifs },
        }
    }

    pub fn is_calibrating(&self) -> bool {
        matches!(self.dialogs.last(), Some(Dialog::Calibration(_)))
    }

    /// The piece that [`Game::music`] last asked for starts on `beat`.
    pub fn music_begins(&mut self, beat: Beats) {
        if let Some(Dialog::Calibration(calibration)) = self.dialogs.last_mut() {
            calibration.first_beat = Some(beat);
        }
    }

    /// The bare clicks are the metronome, and cannot be calibrated to unless they are heard.
    pub fn music_volume(&self) -> Volume {
        match self.music(Ticks(0)).piece {
            CALIBRATION => Volume::FULL,
            PRACTICE if self.songs.playing.is_none() => self.settings.metronome_volume,
            _ => self.settings.music_volume,
        }
    }

    /// A bomb is built to the open music, a scene is played to it, and a volume is set to it.
    pub fn is_muffled(&self) -> bool {
        let is_open = |dialog: &Dialog| {
            matches!(dialog, Dialog::Bomb(_) | Dialog::Talk(_))
                || matches!(
                    dialog.page(),
                    Some(
                        Page::Sound
                            | Page::Beat
                            | Page::Boon
                            | Page::Taker(_)
                            | Page::Results(_)
                            | Page::Credits
                    )
                )
        };
        self.screen == Screen::Room && !self.dialogs.last().is_none_or(is_open)
    }

    /// How far out of tune the music is, from 0 to 1: a little under stress, and much under an affliction.
    pub fn unease(&self) -> f32 {
        let party = self.session.party();
        let share = |body| match party[body].has(EffectKind::Affliction) {
            true => AFFLICTED_UNEASE,
            false => {
                STRESSED_UNEASE
                    * (2.0 * party[body].stress as f32 / Character::MOST_STRESS as f32 - 1.0).max(0.0)
            }
        };
        party.standing().map(share).sum::<f32>().min(1.0)
    }

    /// It does wherever a song's beat is being checked, unless that is being tapped.
    pub fn clicks_each_beat(&self) -> bool {
        let is_checking = self.dialogs.last().and_then(Dialog::page) == Some(Page::Beat);
        if is_checking { self.songs.taps.0.is_empty() } else { self.settings.beat_click }
    }

    pub fn is_silenced(&self) -> bool {
        self.is_away
            || matches!(self.dialogs.last(), Some(Dialog::Calibration(it)) if it.sense == Sense::Sight)
    }

    /// The tempo to play a piece at that is written at `own`.
    pub fn wanted_tempo(&self, own: Tempo) -> Tempo {
        if self.is_calibrating()
            || self.browser().is_some()
            || matches!(self.dialogs.last(), Some(Dialog::MusicRoom(_)))
        {
            return own;
        }
        let (slowest, fastest) = Tempo::BPM_RANGE.into_inner();
        let fastest = if self.session.options().is_assisted
            && self.watching.is_none()
            && self.songs.playing.is_none()
        {
            FASTEST_DANCE_BPM
        } else {
            fastest
        };
        let usual = if self.has_exact_tempo && self.songs.playing.is_none() {
            self.session.grid.milli_bpm() as f64 / 1000.0
        } else {
            own.bpm()
        };
        let percent = self.watching.as_ref().map_or(self.tempo.get(), |watching| watching.speed);
        Tempo::from_bpm((usual * percent as f64 / 100.0).clamp(slowest, fastest)).unwrap_or(own)
    }
}

/// Also says whether it is the piece's variation.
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
