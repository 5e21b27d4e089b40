//! What each item of a menu does.

use super::dialog::Next;
use super::{
    Browser, Calibration, Chime, Dialog, Game, GameMode, InventoryScreen, Item, Learning, Map, Menu,
    MusicRoom, Page, Rebinding, Screen, Seating, SeedEntry, Sort, Tester,
};
use crate::controls::{Choices, Device, Scheme};
use crate::saves::{Origin, ReplayFile};
use crate::settings::{Offset, Within};
use crate::words::{phrase, tr};
use hecatia_sim::journey::Journey;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::world::{Skill, Theme};
use hecatia_worldgen::{MonsterAmount, WorldSize};

const TEMPO_STEP: i64 = 5;
const VOLUME_STEP: i64 = 5;
const OFFSET_STEP: i64 = 5;
/// In milliseconds.
const NUDGE_STEP: f64 = 5.0;
const FRAME_CAPS: [i64; 6] = [0, 30, 60, 120, 144, 240];
const DAMAGES: [i64; 4] = [25, 50, 75, 100];

impl Menu {
    pub(super) fn choose(&mut self, item: Item, game: &mut Game) -> Next {
        let open = |page: Page| Next::Open(page.into());
        match item {
            Item::Open(Page::Saves) => {
                Next::Open(Dialog::Menu(Menu { cursor: game.shelf.latest, ..Menu::new(Page::Saves) }))
            }
            Item::Open(page) => {
                if page == Page::Practice {
                    game.plans.met = 0;
                    game.choose_met(0);
                }
                open(page)
            }
            Item::Begin => self.begin(game),
            Item::Daily => Next::then(|game| game.set_out(Origin::Wish(game.daily()))),
            Item::Pilgrimage => Next::then(|game| game.set_out(Origin::Route(0))),
            Item::Seed => Next::Open(Dialog::Seed(SeedEntry::new(game.plans.params.seed))),
            Item::Slot(slot) if game.shelf.saved(slot).is_none() => {
                Next::then(|game| game.chimes.push(Chime::Refused))
            }
            Item::Slot(slot) if let Page::Replace(origin) = self.page => open(Page::Overwrite(origin, slot)),
            Item::Slot(slot) => Next::then(move |game| game.resume(slot)),
            Item::Replay(index) => {
                Next::then(move |game| match ReplayFile::read(&game.shelf.replays[index]) {
                    Ok(reel) => game.watch(&reel),
                    Err(error) => game.refuse(error.to_string()),
                })
            }
            Item::Boon(offer) => open(Page::Taker(offer)),
            Item::Taker(body) if let Page::Taker(offer) = self.page => {
                run(MenuCommand::Boon(offer, body), game)
            }
            Item::SkipGarden => run(MenuCommand::SkipGarden, game),
            Item::Quit if self.page == Page::Pause && game.session.journey.is_some() => open(Page::Leave),
            Item::Restart if self.page == Page::Pause && game.has_progress() => open(Page::GiveUp),
            Item::Restart => Next::then(Game::restart),
            Item::Title => Next::then(Game::go_to_title),
            Item::Quit => {
                game.screen = Screen::Closed;
                Next::Stay
            }
            Item::Resume | Item::Back | Item::Decline => Next::Close,
            Item::Accept => self.accept(game),
            Item::Pack => Next::Open(InventoryScreen::dialog(game)),
            Item::Map => Map::dialog(game).map_or(Next::Stay, Next::Open),
            Item::MusicRoom => Next::Open(Dialog::MusicRoom(MusicRoom::default())),
            Item::Songs => Next::Open(Browser::dialog(game)),
            Item::PlaySong => Next::then(|game| {
                game.set_out_to(game.browser().map(Browser::songs_from_here).unwrap_or_default())
            }),
            Item::InPlaylist => {
                game.toggle_in_playlist();
                Next::Close
            }
            Item::Tap => {
                game.tap_along();
                Next::Stay
            }
            Item::ForgetCorrection => {
                game.correct(|it| *it = Default::default());
                Next::Stay
            }
            Item::Rebind => open(Page::Bindings(game.device)),
            Item::CoOp => Next::Open(Dialog::Seating(Seating::default())),
            Item::SetUpMat => Next::Open(Dialog::Learning(Learning::new(None, game))),
            Item::Test => Next::Open(Dialog::Tester(Tester::default())),
            Item::Calibrate if self.page == Page::Rhythm => Next::Open(Calibration::dialog(game)),
            Item::Calibrate => Next::Replace(Calibration::dialog(game)),
            Item::Binding(action) => {
                Next::Open(Dialog::Rebinding(Rebinding::new(self.page.device(), action, game)))
            }
            Item::Reset => {
                self.reset(game);
                Next::Stay
            }
            _ => {
                self.adjust(item, 1, game);
                Next::Stay
            }
        }
    }

    /// Changes an item's value: `by` is 1 for right and −1 for left.
    pub(super) fn adjust(&mut self, item: Item, by: i64, game: &mut Game) {
        let settings = &mut game.settings;
        let (audio, video) = (settings.audio_offset_ms, settings.video_offset_ms);
        match item {
            Item::Calm => settings.calm ^= true,
            Item::Fullscreen => settings.fullscreen ^= true,
            Item::Vsync => settings.vsync ^= true,
            Item::Shapes => settings.shapes ^= true,
            Item::LargeText => settings.large_text ^= true,
            Item::VisualMetronome => settings.visual_metronome ^= true,
            Item::Captions => settings.captions ^= true,
            Item::Hunger => settings.hunger ^= true,
            Item::AutoAim => settings.auto_aim ^= true,
            Item::FrameCap => {
                settings.frame_cap =
                    Within::clamped(beside(FRAME_CAPS.into_iter(), settings.frame_cap.get(), by))
            }
            Item::Damage => {
                settings.damage_percent =
                    Within::clamped(beside(DAMAGES.into_iter(), settings.damage_percent.get(), by))
            }
            Item::Size => {
                game.plans.params.size = WorldSize::Rooms(beside(WorldSize::ROOMS, game.plans.rooms(), by))
            }
            Item::Theme => {
                game.plans.params.theme =
                    beside([None].into_iter().chain(Theme::ALL.map(Some)), game.plans.params.theme, by)
            }
            Item::Skill => {
                game.plans.params.skill = beside(Skill::ALL.into_iter(), game.plans.params.skill, by)
            }
            Item::Monsters => {
                game.plans.params.monsters =
                    beside(MonsterAmount::ALL.into_iter(), game.plans.params.monsters, by)
            }
            Item::Seed => game.plans.roll_seed(),
            Item::Soundtrack => game.songs.kept.plays_playlist ^= true,
            Item::Doubling => game.correct(|it| if by > 0 { it.double() } else { it.halve() }),
            Item::Nudge => game.correct(|it| {
                it.nudge.0 = ((it.nudge.0 * 1e3 + by as f64 * NUDGE_STEP).round() / 1e3).clamp(-1.0, 1.0)
            }),
            Item::World => game.choose_met(by),
            Item::Place => game.choose_place(by),
            Item::Sort => {
                game.plans.sort = beside(Sort::ALL.into_iter(), game.plans.sort, by);
                game.choose_place(0);
            }
            Item::Diagonals => settings.diagonals ^= true,
            Item::HalfSteps => settings.half_steps ^= true,
            Item::HoldToWalk => settings.hold_to_walk ^= true,
            Item::Rumble => settings.rumble ^= true,
            Item::Free => settings.free_mode ^= true,
            Item::Meter => settings.timing_meter ^= true,
            Item::BeatClick => settings.beat_click ^= true,
            Item::MusicVolume => settings.music_volume = settings.music_volume.plus(by * VOLUME_STEP),
            Item::EffectsVolume => {
                settings.effects_volume = settings.effects_volume.plus(by * VOLUME_STEP);
                game.chimes.push(Chime::Coin);
            }
            Item::MetronomeVolume => {
                settings.metronome_volume = settings.metronome_volume.plus(by * VOLUME_STEP);
                game.chimes.push(Chime::Click);
            }
            Item::AudioOffset => game.use_offsets(audio.plus(by * OFFSET_STEP), video),
            Item::VideoOffset => game.use_offsets(audio, video.plus(by * OFFSET_STEP)),
            Item::Tempo => {
                game.tempo = game.tempo.plus(by * TEMPO_STEP);
                settings.tempo_percent = game.tempo;
            }
            Item::Scheme if game.steering.seats.is_some() => game.use_scheme(game.settings.scheme),
            Item::Scheme => {
                let next = beside(Scheme::ALL.into_iter(), settings.scheme, by);
                game.use_scheme(next);
            }
            Item::Device => {
                self.page = Page::Bindings(beside(game.devices.connected(), self.page.device(), by))
            }
            Item::UsedAs => game.change_pad(self.page.device(), |pad| pad.is_gamepad ^= true),
            _ => {}
        }
    }

    fn begin(&self, game: &mut Game) -> Next {
        let (plans, page) = (&game.plans, self.page);
        let origin = Origin::Wish(if page == Page::Campaign { plans.campaign() } else { plans.params });
        match (page, plans.world.clone().zip(plans.place)) {
            (Page::Overwrite(origin, slot), _) => Next::then(move |game| game.begin(origin, Some(slot))),
            (Page::Practice, None) => {
                Next::then(|game| game.refuse(tr("Nothing of that kind has been met yet")))
            }
            (Page::Practice, Some((world, place))) => {
                let upgrades = game.met().map_or(0, |met| met.upgrades.into());
                Next::then(move |game| game.begin_at(GameMode::Practice { world, place, upgrades }, None))
            }
            _ => Next::then(move |game| game.set_out(origin)),
        }
    }

    fn accept(&self, game: &mut Game) -> Next {
        let (audio, video) = (game.settings.audio_offset_ms, game.settings.video_offset_ms);
        match self.page {
            Page::OfferCalibration => return Next::Replace(Calibration::dialog(game)),
            Page::Calibrated(measured) => {
                game.use_offsets(measured.audio.unwrap_or(audio), measured.video.unwrap_or(video));
                game.settings.calibration_offered = true;
            }
            Page::Correction { millis } => {
                // She follows the ear or the eye, and there is no telling which. Moving both keeps them together.
                game.use_offsets(audio.plus(millis), video.plus(millis));
                game.has_declined_correction = false;
            }
            Page::OfferLatched => game.use_scheme(Scheme::Latched),
            _ => {}
        }
        Next::Close
    }

    fn reset(&mut self, game: &mut Game) {
        match self.page.device() {
            Device::Keyboard => game.settings.keyboard = Choices::default(),
            device => game.change_pad(device, |pad| *pad = Default::default()),
        }
        game.configure_devices();
        game.notify(
            phrase!("{device} is back to its usual buttons", device = game.devices.name(self.page.device()))
                .to_string(),
        );
        self.cursor = 0;
    }
}

impl Game {
    fn has_progress(&self) -> bool {
        self.session.outcome().is_none() && self.session.journey.as_ref().is_some_and(Journey::has_begun)
    }

    /// Steps that were timed under the old offsets say nothing about the new.
    fn use_offsets(&mut self, audio: Offset, video: Offset) {
        (self.settings.audio_offset_ms, self.settings.video_offset_ms) = (audio, video);
        self.session.accuracy = Default::default();
    }

    /// This also ends co-op.
    fn use_scheme(&mut self, scheme: Scheme) {
        (self.settings.scheme, self.steerer) = (scheme, self.device);
        self.steering = Default::default();
    }
}

/// And goes back to play.
fn run(command: MenuCommand, game: &mut Game) -> Next {
    game.chimes.push(if game.session.run(command).is_ok() { Chime::Coin } else { Chime::Refused });
    Next::CloseAll
}

/// The neighbour of `current` in a ring.
pub(super) fn beside<T: Copy + PartialEq>(
    mut ring: impl Iterator<Item = T> + Clone,
    current: T,
    by: i64,
) -> T {
    let (place, count) = (ring.clone().position(|it| it == current).unwrap_or(0), ring.clone().count());
    ring.nth((place as i64 + by).rem_euclid(count as i64) as usize).unwrap_or(current)
}
