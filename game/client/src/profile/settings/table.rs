//! The table of settings. A row declares the field, its key in the file, its default and its place in the menus.
//!
//! The key is the field's name with hyphens, the type gives the range, and the file has the order of the rows.

use std::collections::BTreeMap;

use hecatia_engine::app::WindowPlace;

use super::schema::settings;
use super::{BoundedSetting, Offset, SettingSideEffect, SettingUnit, SettingWidget, TempoPercent, Volume};
use crate::input::{CustomBindings, PadSettings, Scheme, StoredSeat};
use crate::outbox::MenuSound;
use crate::words::tr_later;

pub(super) const FORMAT: u32 = 1;

const SCROLL_SPEEDS: SettingWidget = SettingWidget::Choice(
    &[100, 150, 200, 225, 250, 275, 300, 325, 350, 375, 400, 425, 450, 475, 500, 550, 600, 650, 700, 800],
    SettingUnit::CountOrOff,
);

settings! {
    format: u32 = FORMAT;
    scheme: Scheme = Scheme::Chord => {
        page: Options, place: 1, widget: SettingWidget::Scheme,
        label: tr_later("Scheme"),
    };
    diagonals: bool = false => {
        page: Controls, place: 1, widget: SettingWidget::Toggle,
        label: tr_later("Diagonals"),
        help: tr_later("Two directions pressed together make one diagonal step."),
    };
    half_steps: bool = false => {
        page: Controls, place: 2, widget: SettingWidget::Toggle,
        label: tr_later("Half steps"),
        help: tr_later("Half a tile on each half beat."),
    };
    hold_to_walk: bool = false => {
        page: Controls, place: 3, widget: SettingWidget::Toggle,
        label: tr_later("Hold to walk on a mat"),
        help: tr_later("Resting on an arrow walks on, as holding a key does."),
    };
    rumble: bool = true => {
        page: Controls, place: 4, widget: SettingWidget::Toggle,
        label: tr_later("Rumble"),
        help: tr_later("A gamepad taps out the beat."),
    };
    free_mode: bool = false => {
        page: Rhythm, place: 2, widget: SettingWidget::Toggle,
        label: tr_later("Free mode"),
        help: tr_later("No beat to keep: she steps when you press."),
    };
    tempo_percent: TempoPercent = BoundedSetting::clamped(100) => {
        page: Rhythm, place: 1, widget: SettingWidget::Tempo,
        label: tr_later("Tempo"),
        help: tr_later("The pitch stays the same."),
    };
    audio_offset_ms: Offset = BoundedSetting::clamped(0) => {
        page: Rhythm, place: 3, widget: SettingWidget::Slider(SettingUnit::Milliseconds),
        label: tr_later("Sound lag"),
        help: tr_later("How late the sound reaches you."),
        side_effect: SettingSideEffect::ForgetAccuracy,
    };
    video_offset_ms: Offset = BoundedSetting::clamped(0) => {
        page: Rhythm, place: 4, widget: SettingWidget::Slider(SettingUnit::Milliseconds),
        label: tr_later("Picture lag"),
        help: tr_later("How late the picture reaches you."),
        side_effect: SettingSideEffect::ForgetAccuracy,
    };
    timing_meter: bool = false => {
        page: Rhythm, place: 5, widget: SettingWidget::Toggle,
        label: tr_later("Early and late meter"),
        help: tr_later("Shows how far each step was from the beat."),
    };
    /// Calibration is offered before the first game only.
    calibration_offered: bool = false;
    /// The player has played these, so their hints are not shown again.
    knows_accents: bool = false;
    knows_trinity: bool = false;
    /// There is no shake and no flash.
    calm: bool = false => {
        page: Picture, place: 4, widget: SettingWidget::InvertedToggle,
        label: tr_later("Shake and flashes"),
        help: tr_later("Turn these off for a steadier picture."),
    };
    music_volume: Volume = Volume::FULL => {
        page: Sound, place: 1, widget: SettingWidget::Slider(SettingUnit::Percent),
        label: tr_later("Music"),
    };
    effects_volume: Volume = Volume::FULL => {
        page: Sound, place: 2, widget: SettingWidget::Slider(SettingUnit::Percent),
        label: tr_later("Effects"),
        side_effect: SettingSideEffect::Play(MenuSound::Coin),
    };
    metronome_volume: Volume = Volume::FULL => {
        page: Sound, place: 3, widget: SettingWidget::Slider(SettingUnit::Percent),
        label: tr_later("Metronome"),
        help: tr_later("It counts you in after a pause, and is the click of a practice room."),
        side_effect: SettingSideEffect::Play(MenuSound::Click),
    };
    beat_click: bool = false => {
        page: Sound, place: 4, widget: SettingWidget::Toggle,
        label: tr_later("Click on every beat"),
        help: tr_later("The metronome plays along with the music."),
    };
    effects: bool = true => {
        page: Picture, place: 5, widget: SettingWidget::Toggle,
        label: tr_later("Glow and shock waves"),
        help: tr_later("Turn these off if a bomb or a Trinity slows the game."),
    };
    fullscreen: bool = false => {
        page: Picture, place: 1, widget: SettingWidget::Toggle,
        label: tr_later("Full screen"),
    };
    vsync: bool = true => {
        page: Picture, place: 2, widget: SettingWidget::Toggle,
        label: tr_later("Wait for the screen (vsync)"),
        help: tr_later("Without it a key is answered a little sooner, and the picture may tear."),
    };
    /// The most frames a second, or 0 for no cap.
    frame_cap: BoundedSetting<0, 1000> = BoundedSetting::clamped(0) => {
        page: Picture, place: 3, widget: SettingWidget::Choice(&[0, 30, 60, 120, 144, 240], SettingUnit::CountOrOff),
        label: tr_later("Frame cap"),
        help: tr_later("The most frames a second. It changes nothing in how the game plays."),
    };
    shapes: bool = false => {
        page: Access, place: 1, widget: SettingWidget::Toggle,
        label: tr_later("Shapes for colours"),
        help: tr_later("Keys, locks, plates, gates and bells each get a shape."),
    };
    large_text: bool = false => {
        page: Access, place: 2, widget: SettingWidget::Toggle,
        label: tr_later("Larger text"),
        help: tr_later("Menus, hints and the story are a third larger."),
    };
    visual_metronome: bool = false => {
        page: Access, place: 3, widget: SettingWidget::Toggle,
        label: tr_later("Visual metronome"),
        help: tr_later("A ball at each side of the screen lands on the beat."),
    };
    captions: bool = false => {
        page: Access, place: 4, widget: SettingWidget::Toggle,
        label: tr_later("Captions"),
        help: tr_later("Words for the sounds that tell you something."),
    };
    damage_percent: BoundedSetting<25, 100> = BoundedSetting::clamped(100) => {
        page: Access, place: 5, widget: SettingWidget::Choice(&[25, 50, 75, 100], SettingUnit::Percent),
        label: tr_later("Damage taken"),
        help: tr_later("A score that is made with this assist is marked."),
    };
    hunger: bool = true => {
        page: Access, place: 6, widget: SettingWidget::Toggle,
        label: tr_later("Hunger"),
        help: tr_later("A score that is made with this assist is marked."),
    };
    auto_aim: bool = false => {
        page: Access, place: 7, widget: SettingWidget::Toggle,
        label: tr_later("Auto-aim"),
        help: tr_later("A body who is left alone turns to the nearest foe or stone in line."),
    };
    opens_everything: bool = false => {
        page: Access, place: 8, widget: SettingWidget::Toggle,
        label: tr_later("Everything is open"),
        help: tr_later("Every charm, kit, trio, outfit, piece and lunacy. What you earn meanwhile is kept."),
        side_effect: SettingSideEffect::ForgetVariant,
    };
    half_tempo_on_mat: bool = false => {
        page: Rhythm, place: 6, widget: SettingWidget::Toggle,
        label: tr_later("Half tempo on a mat"),
        help: tr_later("In an expedition, step on every other beat of a song that is over 135 BPM."),
    };
    /// The tempo at which arrows one beat apart would just touch.
    scroll_speed: BoundedSetting<100, 1200> = BoundedSetting::clamped(250) => {
        page: Scrolling, place: 1, widget: SCROLL_SPEEDS,
        label: tr_later("Scroll speed"),
        help: tr_later("Faster arrows are further apart. Every song scrolls at this speed."),
    };
    second_scroll_speed: BoundedSetting<100, 1200> = BoundedSetting::clamped(250) => {
        page: Versus, place: 1, widget: SCROLL_SPEEDS,
        label: tr_later("Scroll speed on the right"),
        help: tr_later("Faster arrows are further apart. Every song scrolls at this speed."),
    };
    steady_scroll: bool = false => {
        page: Scrolling, place: 2, widget: SettingWidget::Toggle,
        label: tr_later("Steady scrolling"),
        help: tr_later("Arrows keep one speed through stops and changes of tempo."),
    };
    no_fail: bool = false => {
        page: Parade, place: 1, widget: SettingWidget::Toggle,
        label: tr_later("No fail"),
        help: tr_later("The song goes on when your life runs out."),
    };
    swap_sides: bool = false => {
        page: Sides, place: 1, widget: SettingWidget::Toggle,
        label: tr_later("Swap sides"),
        help: tr_later("For when the left mat plays the right side."),
    };
    /// The adapter to try first, or empty for the fastest.
    adapter: String = String::new();
    window: Option<WindowPlace> = None;
    /// Who steers Hell, Earth and Moon, while co-op is on.
    co_op: Option<[StoredSeat; 3]> = None;
    keyboard: CustomBindings<true> = CustomBindings::default();
    /// The key is the pad's model.
    pads: BTreeMap<String, PadSettings> = BTreeMap::new();
}

impl Settings {
    pub fn preferred_adapter(&self) -> Option<String> {
        Some(self.adapter.clone()).filter(|id| !id.is_empty())
    }
}
