//! What is on each page of the menus.

use super::{Game, Measured};
use crate::controls::{Action, Device};
use crate::saves::{Origin, Score};
use hecatia_sim::units::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Saves,
    Campaign,
    Expedition,
    /// Every slot is taken, and this is waiting to begin.
    Replace(Origin),
    /// Whether the run in this slot may really be lost for it.
    Overwrite(Origin, usize),
    Practice,
    Extras,
    Replays,
    Scores,
    Credits,
    Pause,
    /// What to do with the song that the browser is on.
    Song,
    /// Correcting the beat of the song that is playing.
    Beat,
    Boon,
    /// Who is to have the boon that is at this place among those on offer.
    Taker(usize),
    /// The authored route has no score.
    Results(Option<Score>),
    Options,
    Controls,
    Rhythm,
    Sound,
    Picture,
    Access,
    Bindings(Device),
    OfferCalibration,
    Calibrated(Measured),
    /// Late is positive.
    Correction {
        millis: i64,
    },
    /// The keyboard blocks a chord.
    OfferLatched,
    SoundLost,
    /// Starting again would lose the way that they have come.
    GiveUp,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Another page.
    Open(Page),
    Begin,
    Daily,
    Size,
    Theme,
    Skill,
    Monsters,
    Seed,
    Slot(usize),
    World,
    Sort,
    Place,
    Pilgrimage,
    Replay(usize),
    Boon(usize),
    Taker(Body),
    Resume,
    Pack,
    Map,
    SkipGarden,
    Restart,
    Title,
    Quit,
    Back,
    /// Say yes, or no, to what the page offers.
    Accept,
    Decline,
    MusicRoom,
    Songs,
    /// Whether an expedition has its own music, or the playlist.
    Soundtrack,
    PlaySong,
    InPlaylist,
    Tap,
    Doubling,
    Nudge,
    ForgetCorrection,
    MusicVolume,
    EffectsVolume,
    MetronomeVolume,
    BeatClick,
    Scheme,
    Calm,
    Fullscreen,
    Vsync,
    FrameCap,
    Shapes,
    LargeText,
    VisualMetronome,
    Captions,
    Damage,
    Hunger,
    AutoAim,
    CoOp,
    Diagonals,
    HalfSteps,
    HoldToWalk,
    Rumble,
    Rebind,
    SetUpMat,
    Test,
    Tempo,
    Free,
    Calibrate,
    AudioOffset,
    VideoOffset,
    Meter,
    Device,
    /// Whether a learned pad is a mat or a gamepad.
    UsedAs,
    Binding(Action),
    Reset,
}

impl Item {
    pub(super) fn is_a_slider(self) -> bool {
        use Item::*;
        matches!(
            self,
            Tempo
                | AudioOffset
                | VideoOffset
                | MusicVolume
                | EffectsVolume
                | MetronomeVolume
                | Size
                | Place
                | Nudge
        )
    }

    fn is_offered(self, page: Page, game: &Game) -> bool {
        let journey = game.session.journey.as_ref();
        match self {
            Self::Open(Page::Saves) => {
                (0..game.shelf.slots.len()).any(|slot| game.shelf.saved(slot).is_some())
            }
            Self::Soundtrack => !game.songs.kept.playlist.is_empty(),
            Self::Open(Page::Beat) => page == Page::Song || game.songs.playing.is_some(),
            // A simfile's tempo is its author's.
            Self::Tap | Self::Doubling => {
                game.songs.playing.as_ref().is_none_or(|it| it.song.origin != hecatia_songs::Origin::Simfile)
            }
            Self::Map => journey.is_some(),
            Self::SkipGarden => journey.is_some_and(|it| it.past_the_garden().is_some()),
            // A campaign is too long to be thrown away from the pause menu.
            Self::Restart => !journey.is_some_and(|it| it.world.is_campaign() && !it.is_practice),
            Self::UsedAs => game.devices.pad(page.device()).is_some_and(|pad| pad.is_learned),
            Self::Boon(offer) => {
                journey.is_some_and(|it| offer < game.session.party().boons_offered(it.world.seed).count())
            }
            _ => true,
        }
    }
}

impl Page {
    /// Whose bindings it is about.
    pub fn device(self) -> Device {
        if let Self::Bindings(device) = self { device } else { Device::Keyboard }
    }

    /// Whether its items stand side by side.
    pub fn is_a_row(self) -> bool {
        matches!(self, Self::Title | Self::Boon | Self::Taker(_) | Self::Results(_))
    }

    pub(super) fn must_be_answered(self) -> bool {
        matches!(self, Self::Boon | Self::Results(_))
    }

    pub fn items(self, game: &Game) -> impl Iterator<Item = Item> {
        use Item::*;
        let (first, last): (&[Item], &[Item]) = match self {
            Self::Title => (
                &[
                    Open(Self::Saves),
                    Open(Self::Campaign),
                    Open(Self::Expedition),
                    Open(Self::Practice),
                    Open(Self::Extras),
                    Songs,
                    Open(Self::Options),
                ],
                &[Quit],
            ),
            Self::Saves | Self::Replace(_) => (&[Slot(0), Slot(1), Slot(2)], &[Back]),
            Self::Campaign => (&[Begin, Skill, Seed], &[Back]),
            Self::Expedition => (&[Begin, Size, Theme, Skill, Monsters, Seed, Soundtrack, Daily], &[Back]),
            Self::Practice => (&[Begin, World, Sort, Place], &[Back]),
            Self::Extras => (
                &[Pilgrimage, MusicRoom, Open(Self::Replays), Open(Self::Scores), Open(Self::Credits)],
                &[Back],
            ),
            Self::Scores => (&[Size, Skill], &[Back]),
            Self::Replays | Self::Credits => (&[], &[Back]),
            Self::Pause => (
                &[
                    Resume,
                    Pack,
                    Map,
                    SkipGarden,
                    Restart,
                    Scheme,
                    Open(Self::Controls),
                    Open(Self::Rhythm),
                    Open(Self::Sound),
                    Open(Self::Options),
                ],
                &[Quit],
            ),
            Self::Boon => (&[Boon(0), Boon(1), Boon(2)], &[]),
            Self::Taker(_) => (&[Taker(Body::Hell), Taker(Body::Earth), Taker(Body::Moon)], &[]),
            Self::Results(_) => (&[Title, Restart], &[]),
            Self::Options => (
                &[
                    Scheme,
                    Open(Self::Controls),
                    Open(Self::Rhythm),
                    Open(Self::Sound),
                    Open(Self::Picture),
                    Open(Self::Access),
                ],
                &[Back],
            ),
            Self::Sound => (
                &[MusicVolume, EffectsVolume, MetronomeVolume, BeatClick, Soundtrack, Open(Self::Beat)],
                &[Back],
            ),
            Self::Song => (&[PlaySong, InPlaylist, Open(Self::Beat)], &[Back]),
            Self::Beat => (&[Tap, Doubling, Nudge, ForgetCorrection], &[Back]),
            Self::Picture => (&[Fullscreen, Vsync, FrameCap, Calm], &[Back]),
            Self::Access => {
                (&[Shapes, LargeText, VisualMetronome, Captions, Damage, Hunger, AutoAim], &[Back])
            }
            Self::Controls => {
                (&[Rebind, CoOp, Diagonals, HalfSteps, HoldToWalk, Rumble, SetUpMat, Test], &[Back])
            }
            Self::Rhythm => (&[Tempo, Free, Calibrate, AudioOffset, VideoOffset, Meter], &[Back]),
            Self::Bindings(_) => (&[Device, UsedAs], &[Reset, Back]),
            Self::OfferCalibration | Self::Correction { .. } | Self::OfferLatched => {
                (&[Accept, Decline], &[])
            }
            Self::Calibrated(measured) if measured == Measured::default() => (&[Calibrate, Decline], &[]),
            Self::Calibrated(_) => (&[Accept, Calibrate, Decline], &[]),
            Self::SoundLost => (&[Decline], &[]),
            Self::Overwrite(..) => (&[Back, Begin], &[]),
            Self::GiveUp => (&[Back, Restart], &[]),
            Self::Leave => (&[Back, Quit, Title], &[]),
        };
        let bindings = Action::all().filter(move |_| matches!(self, Self::Bindings(_))).map(Binding);
        let replays = (0..game.shelf.replays.len()).filter(move |_| self == Self::Replays).map(Replay);
        first
            .iter()
            .copied()
            .chain(bindings)
            .chain(replays)
            .chain(last.iter().copied())
            .filter(move |item| item.is_offered(self, game))
    }
}
