//! What a row of the table of settings can say, and the macro that expands the table.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::{BoundedSetting, Settings};
use crate::input::Scheme;
use crate::outbox::MenuSound;

/// The menu that a setting is listed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsPage {
    /// The top page. The pause menu lists its settings too.
    Options,
    Controls,
    Rhythm,
    Sound,
    Picture,
    Access,
    /// These four are in a parade's chart chooser. The last two show only when the style needs them.
    Scrolling,
    Parade,
    Versus,
    Sides,
}

/// How a setting is shown and changed.
#[derive(Clone, Copy, Debug)]
pub enum SettingWidget {
    Toggle,
    /// It reads "On" while the setting is false.
    InvertedToggle,
    /// It moves over the range of the setting's type.
    Slider(SettingUnit),
    /// It goes round these values.
    Choice(&'static [i64], SettingUnit),
    /// The choice of scheme, which also shows and ends co-op.
    Scheme,
    /// The tempo slider, which the command line can override.
    Tempo,
}

#[derive(Clone, Copy, Debug)]
pub enum SettingUnit {
    Percent,
    Milliseconds,
    /// A bare number, where 0 reads "Off".
    CountOrOff,
}

/// What else happens when a setting is changed in its menu.
#[derive(Clone, Copy, Debug)]
pub enum SettingSideEffect {
    /// The player hears a sample of the new volume.
    Play(MenuSound),
    /// The forms may be set to a trio, a kit or a lunacy that is no longer open.
    ForgetVariant,
    /// Steps that were timed under the old lag say nothing about the new one.
    ForgetAccuracy,
}

/// A setting as its menu sees it. Every value is a number there: a toggle is 0 or 1.
#[derive(Debug)]
pub struct SettingMenuEntry {
    pub page: SettingsPage,
    /// The settings of a page are sorted by this.
    pub place: u8,
    pub widget: SettingWidget,
    /// The label and the help are in English, and are translated when they are shown.
    pub label: &'static str,
    pub help: Option<&'static str>,
    pub side_effect: Option<SettingSideEffect>,
    pub range: RangeInclusive<i64>,
    pub get: fn(&Settings) -> i64,
    /// A value that is out of range is clamped.
    pub set: fn(&mut Settings, i64),
}

/// A type that a setting in a menu can have.
pub(super) trait MenuValue {
    const RANGE: RangeInclusive<i64>;
    fn to_number(self) -> i64;
    fn from_number(number: i64) -> Self;
}

impl MenuValue for bool {
    const RANGE: RangeInclusive<i64> = 0..=1;

    fn to_number(self) -> i64 {
        self.into()
    }

    fn from_number(number: i64) -> Self {
        number > 0
    }
}

impl<const MIN: i64, const MAX: i64> MenuValue for BoundedSetting<MIN, MAX> {
    const RANGE: RangeInclusive<i64> = MIN..=MAX;

    fn to_number(self) -> i64 {
        self.get()
    }

    fn from_number(number: i64) -> Self {
        Self::clamped(number)
    }
}

impl MenuValue for Scheme {
    const RANGE: RangeInclusive<i64> = 0..=Self::VARIANTS.len() as i64 - 1;

    fn to_number(self) -> i64 {
        self as i64
    }

    fn from_number(number: i64) -> Self {
        Self::VARIANTS[number.clamp(0, *Self::RANGE.end()) as usize]
    }
}

/// Declares `Settings`, its defaults and `MENU_ENTRIES`. A row with no `=> { … }` is in no menu.
macro_rules! settings {
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
    ($(
        $(#[$doc:meta])*
        $field:ident: $type:ty = $default:expr $(=> {
            page: $page:ident, place: $place:literal, widget: $widget:expr,
            label: $label:expr,
            $(help: $help:expr,)?
            $(side_effect: $side_effect:expr,)?
        })?;
    )*) => {
        /// Everything in `settings.toml`.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Settings {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// Every setting that is in a menu.
        pub const MENU_ENTRIES: &[super::SettingMenuEntry] = &[$($(
            super::SettingMenuEntry {
                page: super::SettingsPage::$page,
                place: $place,
                widget: $widget,
                label: $label,
                help: settings!(@optional $($help)?),
                side_effect: settings!(@optional $($side_effect)?),
                range: <$type as super::schema::MenuValue>::RANGE,
                get: |settings| super::schema::MenuValue::to_number(settings.$field),
                set: |settings, number| settings.$field = super::schema::MenuValue::from_number(number),
            },
        )?)*];
    };
}
pub(super) use settings;
