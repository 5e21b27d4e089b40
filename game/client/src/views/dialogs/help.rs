//! The line under a menu that explains the chosen item.

use std::borrow::Cow;

use crate::controls::Scheme;
use crate::screens::{Game, Item, Page};
use crate::words::{phrase, tr};

pub fn help(item: Item, page: Page, game: &Game) -> Cow<'static, str> {
    match item {
        Item::Slot(slot) if let Some(reel) = game.shelf.saved(slot) => {
            let journey = &reel.recording.start.journey;
            let (place, stones) =
                (journey.title_of(journey.at), journey.exploration.stones_left(&journey.world));
            match page {
                Page::Saves => {
                    phrase!("{place}. Stones still out: {stones}.", place, stones).to_string().into()
                }
                _ => phrase!("Choose a run to give up. This one is in {place}.", place).to_string().into(),
            }
        }
        _ => plain_help(item, page, game).into(),
    }
}

fn plain_help(item: Item, page: Page, game: &Game) -> &'static str {
    match item {
        Item::Begin if page == Page::Campaign => {
            tr("The whole story, from Junko's garden, which teaches you to play. It is saved at every room.")
        }
        Item::Begin if page == Page::Practice => {
            tr("Any room, hallway or boss that you have met, by itself and with nothing to lose.")
        }
        Item::Begin => tr("One dungeon, with a shop before it. If all three fall, it is lost."),
        Item::PlaySong => {
            tr("Its size and skill are set under Expedition. The next songs in the list follow this one.")
        }
        Item::InPlaylist | Item::Soundtrack => {
            tr("Expeditions can be played to your playlist, which is made under Songs.")
        }
        Item::Open(Page::Beat) => tr("For when the steps are not in time with the song."),
        Item::Tap => {
            tr("Choose this on each beat, from the first of a bar, sixteen times or more. Then stop.")
        }
        Item::Doubling => tr("The click is on the beats that you will step to."),
        Item::Nudge => tr("Moves every beat earlier or later. Corrections are remembered."),
        Item::Daily => tr("Twelve rooms on medium, from today's date. Everybody has the same."),
        Item::Skill => tr("How many foes there are, how hard they hit, and how tricky the hallways are."),
        Item::Seed => tr(
            "The same seed always gives the same world. Choose this to type one, or go sideways for another.",
        ),
        Item::Pilgrimage => tr("Nine rooms and nine hallways in the ruins, laid out to bring in every foe."),
        Item::Open(Page::Replays) => tr("Every run is recorded."),
        Item::SkipGarden => tr("Straight down the hole, with no more lessons."),
        Item::Open(Page::Picture) => tr("Full screen, frame rate, shake and flashes."),
        Item::Open(Page::Access) => {
            tr("Shapes, larger text, captions, a metronome to look at, and a gentler game.")
        }
        Item::Open(Page::Options) => tr("The picture, access and assists, and all of the above."),
        Item::Vsync => tr("Without it a key is answered a little sooner, and the picture may tear."),
        Item::FrameCap => tr("The most frames a second. It changes nothing in how the game plays."),
        Item::Shapes => tr("Keys, locks, plates, gates and bells each get a shape."),
        Item::LargeText => tr("Menus, hints and the story are a third larger."),
        Item::VisualMetronome => tr("A ball at each side of the screen lands on the beat."),
        Item::Captions => tr("Words for the sounds that tell you something."),
        Item::Damage | Item::Hunger => tr("A score that is made with this assist is marked."),
        Item::AutoAim => tr("A body who is left alone turns to the nearest foe or stone in line."),
        Item::Resume => {
            tr("Hell crosses lava, Earth water, Moon holes. A sister raises a fallen body beside her.")
        }
        Item::Scheme if game.steering.seats.is_some() => {
            tr("Each player has a seat. Change this to end co-op.")
        }
        Item::Scheme if game.devices.is_mat(game.device) => {
            tr("For keys and gamepads. A mat plays as a dance pad.")
        }
        Item::Scheme => match game.settings.scheme {
            Scheme::Chord => {
                tr("Hold a body's key and a direction. A direction alone turns whoever moved last.")
            }
            Scheme::Latched => tr("A body's key chooses her until you choose again. Never two keys at once."),
            Scheme::Direct => tr("Each body has four directions of her own."),
            Scheme::DancePad => {
                tr("One step a press. Parked bodies aim themselves, and warnings last twice as long.")
            }
        },
        Item::Restart => tr("Back to the beginning, with a new pack."),
        Item::Map => tr("What has been seen or scouted, and the food that a route will cost."),
        Item::Pack => {
            tr("Use provisions, wear trinkets, read each body's sheet, and shop where there is a stall.")
        }
        Item::Open(Page::Controls) => tr("Buttons, co-op, diagonals, half steps and mats."),
        Item::Open(Page::Rhythm) => tr("Tempo, free mode and calibration."),
        Item::Open(Page::Sound) => tr("The volumes of the music, the effects and the metronome."),
        Item::MetronomeVolume => tr("It counts you in after a pause, and is the click of a practice room."),
        Item::BeatClick => tr("The metronome plays along with the music."),
        Item::Calm => tr("Turn these off for a steadier picture."),
        Item::CoOp => tr("Up to three players, on any mix of keyboard, gamepads and mats."),
        Item::Diagonals => tr("Two directions pressed together make one diagonal step."),
        Item::HalfSteps => tr("Half a tile on each half beat."),
        Item::HoldToWalk => tr("Resting on an arrow walks on, as holding a key does."),
        Item::Rumble => tr("A gamepad taps out the beat."),
        Item::Rebind => tr("Each device has its own, and they are remembered."),
        Item::SetUpMat => tr("For a mat that is unknown, or whose arrows come out wrong."),
        Item::Test => tr("Shows raw buttons, bounces, and chords that the keyboard blocks."),
        Item::Tempo if game.session.options().is_assisted => {
            tr("The pitch stays. For dancers it stops at 124 beats a minute.")
        }
        Item::Tempo => tr("The pitch stays the same."),
        Item::Free => tr("No beat to keep: she steps when you press."),
        Item::Calibrate => tr("Tap along twice, to measure both lags."),
        Item::AudioOffset => tr("How late the sound reaches you."),
        Item::VideoOffset => tr("How late the picture reaches you."),
        Item::Meter => tr("Shows how far each step was from the beat."),
        Item::UsedAs => tr("A mat plays in the dance pad scheme, and a gamepad in yours."),
        Item::Reset => tr("Forgets its buttons and its set-up."),
        _ => "",
    }
}
