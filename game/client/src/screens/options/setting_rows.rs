//! Turns the table of settings into menu rows.

use strum::VariantArray;

use crate::GameState;
use crate::input::Scheme;
use crate::profile::settings::{
    MENU_ENTRIES, SettingMenuEntry, SettingSideEffect, SettingUnit, SettingWidget, SettingsPage,
};
use crate::screens::menu::RowValue;
use crate::screens::{Context, Next, Row, cycle};
use crate::words::{Words, phrase};

/// One press moves a slider this far.
const SLIDER_STEP: i64 = 5;

/// Lists a row for each setting that the table puts on `page`.
pub fn setting_rows(page: SettingsPage, game: &GameState) -> Vec<Row> {
    let mut entries: Vec<_> = MENU_ENTRIES.iter().filter(|entry| entry.page == page).collect();
    // gilrs cannot drive a motor on macOS.
    entries.retain(|entry| !cfg!(target_os = "macos") || entry.label != "Rumble");
    entries.sort_by_key(|entry| entry.place);
    entries.into_iter().map(|entry| row(entry, game)).collect()
}

fn row(entry: &'static SettingMenuEntry, game: &GameState) -> Row {
    let words = game.words();
    let number = (entry.get)(&game.profile.settings);
    let row = Row::plain(words.tr(entry.label)).with_help(entry.help.map_or("", |help| words.tr(help)));
    let on_or_off = |is_on| RowValue::Choice(if is_on { words.tr("On") } else { words.tr("Off") }.to_owned());
    let toggle = move |_, cx: &mut Context| set(entry, 1 - number, cx);
    match entry.widget {
        SettingWidget::Toggle => row.with_value(on_or_off(number == 1)).on_adjust(toggle),
        SettingWidget::InvertedToggle => row.with_value(on_or_off(number == 0)).on_adjust(toggle),
        SettingWidget::Choice(choices, unit) => row
            .with_value(RowValue::Choice(with_unit(number, unit, words)))
            .on_adjust(move |by, cx| set(entry, cycle(choices.iter().copied(), number, by), cx)),
        SettingWidget::Slider(unit) => slider(row, entry, number, unit, words, set),
        SettingWidget::Tempo => tempo_row(row, entry, game),
        SettingWidget::Scheme => scheme_row(row, game),
    }
}

fn set(entry: &SettingMenuEntry, number: i64, cx: &mut Context) -> Next {
    (entry.set)(&mut cx.profile.settings, number);
    match entry.side_effect {
        Some(SettingSideEffect::Play(chime)) => cx.outbox.chime(chime),
        Some(SettingSideEffect::ForgetAccuracy) => cx.run.session.accuracy = Default::default(),
        Some(SettingSideEffect::ForgetVariant) => cx.profile.next_world.variant = Default::default(),
        None => {}
    }
    Next::Stay
}

fn slider(
    row: Row,
    entry: &'static SettingMenuEntry,
    number: i64,
    unit: SettingUnit,
    words: &Words,
    set: fn(&SettingMenuEntry, i64, &mut Context) -> Next,
) -> Row {
    let least = *entry.range.start();
    let span = (entry.range.end() - least) as f32;
    row.with_value(RowValue::Slider(with_unit(number, unit, words), (number - least) as f32 / span))
        .repeating()
        .on_adjust(move |by, cx| set(entry, number + by * SLIDER_STEP, cx))
        .on_slide(move |position, cx| {
            let wanted = least + (position * span / SLIDER_STEP as f32).round() as i64 * SLIDER_STEP;
            if wanted == number { Next::Stay } else { set(entry, wanted, cx) }
        })
}

fn with_unit(number: i64, unit: SettingUnit, words: &Words) -> String {
    match unit {
        SettingUnit::Percent => format!("{number}%"),
        SettingUnit::Milliseconds => phrase!(words, "{offset} ms", offset = number).to_string(),
        SettingUnit::CountOrOff if number == 0 => words.tr("Off").to_owned(),
        SettingUnit::CountOrOff => number.to_string(),
    }
}

fn tempo_row(row: Row, entry: &'static SettingMenuEntry, game: &GameState) -> Row {
    let words = game.words();
    let percent = game.profile.tempo().get();
    let row = slider(row, entry, percent, SettingUnit::Percent, words, |entry, percent, cx| {
        cx.profile.ignores_saved_tempo = false;
        set(entry, percent, cx)
    });
    if game.run.session.options().is_assisted {
        row.with_help(words.tr("The pitch stays. For dancers it stops at 124 beats a minute."))
    } else {
        row
    }
}

/// In co-op, the first press ends co-op and leaves the scheme as it was.
fn scheme_row(row: Row, game: &GameState) -> Row {
    let words = game.words();
    let scheme = game.profile.settings.scheme;
    let is_co_op = game.input.steering.seats.is_some();
    let help = match scheme {
        _ if is_co_op => words.tr("Each player has a seat. Change this to end co-op."),
        _ if game.input.devices.is_mat(game.input.last_device) => {
            words.tr("For keys and gamepads. A mat plays as a dance pad.")
        }
        Scheme::Chord => {
            words.tr("Hold a body's key and a direction. A direction alone turns whoever moved last.")
        }
        Scheme::Latched => {
            words.tr("A body's key chooses her until you choose again. Never two keys at once.")
        }
        Scheme::Direct => words.tr("Each body has four directions of her own."),
        Scheme::DancePad => {
            words.tr("One step a press. Parked bodies aim themselves, and warnings last twice as long.")
        }
    };
    let value = if is_co_op { words.tr("Co-op") } else { scheme.title(words) };
    row.with_help(help).with_value(RowValue::Choice(value.to_owned())).on_adjust(move |by, cx| {
        cx.use_scheme(if is_co_op { scheme } else { cycle(Scheme::VARIANTS.iter().copied(), scheme, by) });
        Next::Stay
    })
}
