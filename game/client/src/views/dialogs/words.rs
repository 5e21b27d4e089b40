//! What the menus say.

use std::fmt;

use crate::saves::Slot;
use crate::screens::{Game, Item, Measured, Page};
use crate::settings::Offset;
use crate::words::{phrase, tr};
use hecatia_sim::world::{Skill, Theme};

pub fn heading(page: Page) -> &'static str {
    match page {
        Page::Title | Page::Results(_) | Page::Taker(_) => "",
        Page::Saves => tr("Continue"),
        Page::Campaign => tr("Campaign"),
        Page::Expedition => tr("Expedition"),
        Page::Replace(_) => tr("Every slot is taken"),
        Page::Overwrite(..) => tr("Give it up?"),
        Page::Practice => tr("Practice"),
        Page::Extras => tr("Extras"),
        Page::Replays => tr("Replays"),
        Page::Scores => tr("Best scores"),
        Page::Credits => tr("Hecatia Dungeon"),
        Page::Boon => tr("Choose a boon"),
        Page::Song => tr("This song"),
        Page::Beat => tr("Correct the beat"),
        Page::Picture => tr("Picture"),
        Page::Access => tr("Access and assists"),
        Page::Pause => tr("Paused"),
        Page::Options => tr("Options"),
        Page::Controls => tr("Controls"),
        Page::Rhythm => tr("Rhythm"),
        Page::Sound => tr("Sound"),
        Page::Bindings(_) => tr("Buttons"),
        Page::OfferCalibration => tr("Find the beat"),
        Page::Calibrated(measured) if measured == Measured::default() => tr("Too uneven"),
        Page::Calibrated(_) => tr("Calibrated"),
        Page::Correction { millis: ..0 } => tr("A little early"),
        Page::Correction { .. } => tr("A little late"),
        Page::OfferLatched => tr("Blocked chords"),
        Page::SoundLost => tr("The sound has gone"),
        Page::Leave => tr("Quit?"),
        Page::GiveUp => tr("Start again?"),
    }
}

/// The two lines that a page which asks something has above its answers.
pub struct Question<'a>(Page, &'a Game);

impl<'a> Question<'a> {
    pub fn on(page: Page, game: &'a Game) -> Option<Self> {
        use Page::*;
        let asks = matches!(
            page,
            OfferCalibration
                | Calibrated(_)
                | Correction { .. }
                | OfferLatched
                | SoundLost
                | GiveUp
                | Leave
                | Overwrite(..)
        );
        asks.then_some(Self(page, game))
    }
}

impl fmt::Display for Question<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Page::Calibrated(Measured { audio, video }) => {
                phrase!("Sound: {audio}\nPicture: {video}", audio = Lag(audio), video = Lag(video)).fmt(out)
            }
            Page::Correction { millis } => {
                let side = if millis < 0 { tr("before") } else { tr("after") };
                phrase!(
                    "You stepped a steady {millis} ms {side} the beat.\nShall the game allow for that?",
                    millis = millis.abs(),
                    side
                )
                .fmt(out)
            }
            Page::OfferLatched => out.write_str(
                "This keyboard drops some chords. The latched\nscheme never needs two keys at once.",
            ),
            Page::SoundLost => out.write_str(tr(
                "Plug it in again, or choose another device,\nand you will be counted back in.",
            )),
            Page::GiveUp => out
                .write_str(tr("The way that you have come will be lost.\nEvery stone will be whole again.")),
            Page::Leave if self.1.run.is_some() && !self.1.session.has_begun() => {
                out.write_str(tr("They have not set out, so there is nothing to save."))
            }
            Page::Leave if self.1.run.is_some() && self.1.shelf.is_failing => out.write_str(tr(
                "The last save could not be written.\nMake room on the disk first, and it will try again.",
            )),
            Page::Leave if self.1.run.is_some_and(|run| run.slot.is_some()) => {
                out.write_str(tr("The game is saved as it is.\nContinue takes it up from this very beat."))
            }
            Page::Leave if self.1.run.is_some() => {
                out.write_str(tr("This run has no slot, so it is not saved."))
            }
            Page::Leave => out.write_str(tr("It can be practised again at any time.")),
            Page::Overwrite(_, slot) => {
                let run = Name(Item::Slot(slot), Page::Saves, self.1);
                phrase!("{run}\nwill be lost once the new run is under way.", run).fmt(out)
            }
            _ => out.write_str(
                "Speakers and screens lag, Bluetooth most of all.\nHalf a minute of tapping measures yours.",
            ),
        }
    }
}

struct Lag(Option<Offset>);

impl fmt::Display for Lag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0.map(Offset::get) {
            None => out.write_str(tr("not measured")),
            Some(millis) => phrase!(
                "{millis} ms {late}",
                millis = millis.abs(),
                late = if millis < 0 { tr("early") } else { tr("late") }
            )
            .fmt(out),
        }
    }
}

/// An item's name, on its page.
pub struct Name<'a>(pub Item, pub Page, pub &'a Game);

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match (self.0, self.1) {
            (Item::Binding(action), _) => return action.fmt(out),
            (Item::Accept, Page::OfferCalibration) => tr("Calibrate"),
            (Item::Accept, Page::Calibrated(_)) => tr("Keep these"),
            (Item::Accept, Page::OfferLatched) => tr("Use the latched scheme"),
            (Item::Accept, _) => tr("Allow for it"),
            (Item::Decline, Page::OfferCalibration) => tr("Skip (it is in the menu, under Rhythm)"),
            (Item::Decline, Page::SoundLost) => tr("Play on in silence"),
            (Item::Decline, _) => tr("Leave things as they are"),
            (Item::Calibrate, Page::Calibrated(_)) => tr("Try again"),
            (Item::Calibrate, _) => tr("Calibrate…"),
            (Item::Open(page), Page::Title) => heading(page),
            (Item::Open(Page::Credits), _) => tr("Credits…"),
            (Item::Open(page), _) => return write!(out, "{}…", heading(page)),
            (Item::Begin, Page::Overwrite(..)) => tr("Give it up, and begin"),
            (Item::Begin, _) => tr("Begin"),
            (Item::Songs, _) => tr("Songs"),
            (Item::Soundtrack, _) => tr("An expedition's music"),
            (Item::PlaySong, _) => tr("Play an expedition to it"),
            (Item::InPlaylist, _)
                if self.2.wanted_song(0).is_some_and(|it| self.2.songs.kept.playlist.contains(&it.path)) =>
            {
                tr("Take it off your playlist")
            }
            (Item::InPlaylist, _) => tr("Add it to your playlist"),
            (Item::Tap, _) => tr("Tap along"),
            (Item::Doubling, _) => tr("Halve or double"),
            (Item::Nudge, _) => tr("Nudge"),
            (Item::ForgetCorrection, _) => tr("Undo all corrections"),
            (Item::Daily, _) => tr("Today's expedition"),
            (Item::Size, _) => tr("Size"),
            (Item::Theme, _) => tr("Theme"),
            (Item::Skill, _) => tr("Skill"),
            (Item::Monsters, _) => tr("Monsters"),
            (Item::Seed, _) => tr("Seed"),
            (Item::Slot(slot), _) => {
                let name = match &self.2.shelf.slots[slot] {
                    Slot::Saved(reel) => &reel.recording.start.journey.world.name,
                    Slot::Empty => tr("Empty"),
                    Slot::Barred => tr("Not for this copy to use"),
                };
                return write!(out, "{}. {name}", slot + 1);
            }
            (Item::World, _) => tr("World"),
            (Item::Sort, _) => tr("Kind"),
            (Item::Place, _) => tr("Which"),
            (Item::Pilgrimage, _) => tr("The Pilgrimage"),
            (Item::Replay(index), _) => {
                let name = self.2.shelf.replays[index].file_stem().unwrap_or_default().to_string_lossy();
                return match name.splitn(6, '-').collect::<Vec<_>>()[..] {
                    [year, month, day, time, kind @ ("campaign" | "expedition" | "pilgrimage"), ..]
                        if let Some((hour, minute)) = time.get(..2).zip(time.get(2..4)) =>
                    {
                        let kind = match kind {
                            "campaign" => tr("Campaign"),
                            "expedition" => tr("Expedition"),
                            _ => tr("The Pilgrimage"),
                        };
                        write!(out, "{kind}  ·  {year:.4}-{month:.2}-{day:.2}  {hour}:{minute} UTC")
                    }
                    _ => write!(out, "{name:.38}"),
                };
            }
            (Item::Boon(_) | Item::Taker(_), _) => "",
            (Item::SkipGarden, _) => tr("Skip the garden"),
            (Item::Title, _) => tr("To the title"),
            (Item::Fullscreen, _) => tr("Full screen"),
            (Item::Vsync, _) => tr("Wait for the screen (vsync)"),
            (Item::FrameCap, _) => tr("Frame cap"),
            (Item::Shapes, _) => tr("Shapes for colours"),
            (Item::LargeText, _) => tr("Larger text"),
            (Item::VisualMetronome, _) => tr("Visual metronome"),
            (Item::Captions, _) => tr("Captions"),
            (Item::Damage, _) => tr("Damage taken"),
            (Item::Hunger, _) => tr("Hunger"),
            (Item::AutoAim, _) => tr("Auto-aim"),
            (Item::Resume, _) => tr("Resume"),
            (Item::Restart, _) => tr("Start again"),
            (Item::Quit, Page::Leave) => tr("Close the game"),
            (Item::Quit, _) => tr("Quit"),
            (Item::Back, _) => tr("Back"),

            (Item::MusicRoom | Item::MusicVolume, _) => tr("Music"),
            (Item::EffectsVolume, _) => tr("Effects"),
            (Item::MetronomeVolume, _) => tr("Metronome"),
            (Item::BeatClick, _) => tr("Click on every beat"),
            (Item::Scheme, _) => tr("Scheme"),
            (Item::Calm, _) => tr("Shake and flashes"),
            (Item::CoOp, _) => tr("Co-op…"),
            (Item::Diagonals, _) => tr("Diagonals"),
            (Item::HalfSteps, _) => tr("Half steps"),
            (Item::HoldToWalk, _) => tr("Hold to walk on a mat"),
            (Item::Rumble, _) => tr("Rumble"),
            (Item::Rebind, _) => tr("Change buttons…"),
            (Item::SetUpMat, _) => tr("Set up a mat…"),
            (Item::Test, _) => tr("Test controllers…"),
            (Item::Tempo, _) => tr("Tempo"),
            (Item::Free, _) => tr("Free mode"),
            (Item::AudioOffset, _) => tr("Sound lag"),
            (Item::VideoOffset, _) => tr("Picture lag"),
            (Item::Meter, _) => tr("Early and late meter"),
            (Item::Device, _) => tr("Device"),
            (Item::UsedAs, _) => tr("Used as"),
            (Item::Pack, _) => tr("Pack"),
            (Item::Map, _) => tr("Map"),

            (Item::Reset, _) => tr("Reset this device"),
        })
    }
}

pub fn size_name(rooms: usize) -> &'static str {
    [tr("Tiny"), tr("Short"), tr("Medium"), tr("Long"), tr("Extended"), tr("Ultra"), tr("Marathon")]
        [(rooms.saturating_sub(2) / 5).min(6)]
}

pub fn skill_name(skill: Skill) -> &'static str {
    [tr("Easy"), tr("Medium"), tr("Hard")][skill as usize]
}

pub fn theme_name(theme: Option<Theme>) -> &'static str {
    theme.map_or(tr("Mixed"), |theme| {
        [
            tr("Castle"),
            tr("Caves"),
            tr("Hamlet"),
            tr("Ruins"),
            tr("Swamp"),
            tr("Warrens"),
            tr("Wasteland"),
            tr("Weald"),
        ][theme as usize]
    })
}
