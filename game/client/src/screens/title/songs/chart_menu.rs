//! The chart chooser. It lies over the browser's wheel, and leaves the song's details in view.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use hecatia_engine::draw::{Align, Color, Rect, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::draw::{HINTS_Y, WHEEL, WHEEL_SIZE};
use super::song_menu::SongMenu;
use crate::GameState;
use crate::input::Action;
use crate::parade::{DanceStyle, SongId, Track};
use crate::pointer::Target;
use crate::profile::settings::SettingsPage;
use crate::screens::menu::{RowList, RowValue};
use crate::screens::options::setting_rows;
use crate::screens::title::parade::ParadeScreen;
use crate::screens::{Context, Next, Page, Row, ScreenInfo, cycle};
use crate::views::palette;
use crate::views::parade::marks::color_of_difficulty;
use crate::views::pen::Pen;
use crate::views::space::SCREEN;
use crate::words::{HasTitle, Words, phrase};

const ROW: f32 = 15.0;
/// The first row begins the parade, so it is drawn as a large button.
const BUTTON: f32 = 38.0;

#[derive(Debug)]
pub struct ChartMenu {
    pub song: SongId,
}

impl Page for ChartMenu {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let track = self.song.track(game.profile).filter(|track| !track.charts.is_empty());
        let style = track.map_or(DanceStyle::Single, |track| game.profile.parade.choice().style_for(track));
        let mut rows = match track {
            // The second player's row comes after the style's, so that the cursor stays on that as it changes.
            Some(track) => [dance_row(0, track, game), style_row(track, game)]
                .into_iter()
                .chain((1..style.players()).map(|player| dance_row(player, track, game)))
                .collect(),
            None => vec![self.waiting_row(game), Row::plain(words.tr("Style"))],
        };
        rows.extend(
            [SettingsPage::Scrolling, SettingsPage::Parade]
                .into_iter()
                .flat_map(|page| setting_rows(page, game)),
        );
        match style {
            DanceStyle::Single => {}
            DanceStyle::Double => rows.extend(setting_rows(SettingsPage::Sides, game)),
            DanceStyle::Versus => rows.extend(
                [SettingsPage::Versus, SettingsPage::Sides]
                    .into_iter()
                    .flat_map(|page| setting_rows(page, game)),
            ),
        }
        let name = self.song.name();
        let is_favourite = game.profile.parade.records.favourites.contains(&name);
        rows.push(
            Row::choice(
                words.tr("Favourite"),
                if is_favourite { words.tr("Yes") } else { words.tr("No") },
                |_, cx| cx.profile.parade.records.toggle_favourite(name),
            )
            .with_help(words.tr("Your favourites have a folder of their own.")),
        );
        if let SongId::File(path) = &self.song {
            rows.push(
                Row::submenu(SongMenu { path: path.clone() }, words)
                    .with_help(words.tr("Play an expedition to it, list it, or correct its beat.")),
            );
        }
        rows.push(Row::back(words));
        rows
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "charts", ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let corner = WHEEL - vec2(2.0, 15.0);
        let size = WHEEL_SIZE + vec2(4.0, 16.0);
        pen.context.art.panel.draw(pen.batch, Rect::new(corner, size));
        let [left, right] = [corner.x + 14.0, corner.x + size.x - 22.0];
        self.draw_button(pen, list, corner + 8.0, size.x - 16.0);
        let spacing = ((size.y - BUTTON - 18.0) / (list.rows.len() - 1) as f32).floor().min(ROW);
        for (index, row) in list.rows.iter().enumerate().skip(1) {
            let y = corner.y + BUTTON + 15.0 + (index - 1) as f32 * spacing;
            let is_current = index == list.cursor;
            let color = if is_current { palette::GOLD } else { palette::MARBLE };
            pen.hotspot(Target::Item(index), vec2(left - 6.0, y - 2.0), vec2(size.x - 16.0, spacing));
            list.draw_bar_at(pen, index, vec2(left - 6.0, y - 2.0), vec2(size.x - 16.0, spacing.min(12.0)));
            pen.write(&row.label, vec2(left, y), color);
            let Some(RowValue::Choice(value)) = &row.value else { continue };
            pen.text(value, vec2(right, y), color, Align::Right);
            if is_current {
                list.draw_arrows(pen, value, vec2(right, y));
            }
        }
        pen.fill(Vec2::Y * (HINTS_Y - 6.0), SCREEN, palette::INK);
        let help = list.rows.get(list.cursor).map_or("", |row| &row.help);
        pen.line(pen.clipped(help, SCREEN.x - 8.0), HINTS_Y + 1.0, palette::STONE, 1.0);
    }
}

impl ChartMenu {
    fn draw_button(&self, pen: &mut Pen, list: &RowList, corner: Vec2, width: f32) {
        let profile = pen.context.game.profile;
        let chart = self
            .song
            .track(profile)
            .and_then(|track| track.charts.get(profile.parade.choice().chart_of(0, track)?));
        let color = chart.map_or(palette::STONE, |chart| color_of_difficulty(chart.header.difficulty));
        let is_current = list.cursor == 0;
        let size = vec2(width, BUTTON);
        let middle = corner.x + width / 2.0;
        pen.hotspot(Target::Item(0), corner, size);
        pen.fill(corner, size, if is_current { palette::GOLD } else { palette::SLATE });
        pen.fill(corner + 1.0, size - 2.0, palette::INK.mix(color, if is_current { 0.25 } else { 0.08 }));
        let row = &list.rows[0];
        pen.text(
            &row.label,
            vec2(middle, corner.y + 5.0),
            if is_current { palette::GOLD } else { palette::MARBLE },
            Align::Centre,
        );
        let Some(RowValue::Choice(value)) = &row.value else { return };
        pen.scaled(value, vec2(middle, corner.y + 17.0), color, Align::Centre, 2.0);
        let art = &pen.context.art.arrows;
        for side in [-1.0, 1.0].into_iter().filter(|_| is_current) {
            let at = vec2(middle + side * (width / 2.0 - 20.0), corner.y + BUTTON / 2.0);
            let is_hovered =
                pen.hotspot(Target::Step(0, side as i64), at - BUTTON / 2.0, Vec2::splat(BUTTON));
            let scale = Vec2::splat(if is_hovered { 0.3 } else { 0.25 });
            for (frame, tint) in [(art.rim, Color::WHITE), (art.face, color), (art.inlay, Color::WHITE)] {
                pen.batch.push(Sprite::new(frame, at).scale(scale).rotation(side * FRAC_PI_2).tint(tint));
            }
        }
    }

    fn waiting_row(&self, game: &GameState) -> Row {
        let words = game.words();
        let has_failed = matches!(&self.song, SongId::File(path) if game.profile.songs.failed.contains(path));
        Row::plain(match self.song.track(game.profile) {
            Some(_) => words.tr("No steps could be found in it"),
            None if has_failed => words.tr("It cannot be played"),
            None => words.tr("Reading the song…"),
        })
    }
}

/// Makes the row on which a player picks her chart. Choosing it begins the parade.
fn dance_row(player: usize, track: &Arc<Track>, game: &GameState) -> Row {
    let words = game.words();
    let choice = game.profile.parade.choice();
    let label = match (choice.style_for(track), player) {
        (DanceStyle::Versus, 0) => words.tr("Dance, on the left"),
        (DanceStyle::Versus, _) => words.tr("Dance, on the right"),
        _ => words.tr("Dance"),
    };
    let header = choice.chart_of(player, track).map(|chart| &track.charts[chart].header);
    let value = header.map_or(String::new(), |it| format!("{} {}", it.difficulty.title(words), it.meter));
    let [stepped, danced] = [track.clone(), track.clone()];
    let has_mat = game.input.devices.is_mat(game.input.last_device);
    Row::choice(label, value, move |by, cx| {
        let mut choice = cx.profile.parade.choice();
        choice.step(player, by, &stepped);
        cx.profile.parade.choose(choice);
    })
    .on_choose(|cx| begin(danced, cx))
    .with_help(match choice.style_for(track) {
        DanceStyle::Single if has_mat => {
            let [confirm, back] = [Action::Confirm, Action::Back].map(|action| game.input.label(action));
            phrase!(words, "{confirm} begins. To pause the song, stay on {back}.", confirm, back).to_string()
        }
        DanceStyle::Single => {
            words.tr("Play on the arrows, on D F J K, or on a gamepad's d-pad and face buttons.").to_owned()
        }
        _ => words.tr("Left: the first pad, or W A S D. Right: the second pad, or the arrows.").to_owned(),
    })
}

fn style_row(track: &Arc<Track>, game: &GameState) -> Row {
    let words = game.words();
    let style = game.profile.parade.choice().style_for(track);
    let track = track.clone();
    Row::choice(words.tr("Style"), style.title(words), move |by, cx| {
        let mut choice = cx.profile.parade.choice();
        choice.style = cycle(DanceStyle::all_of(&track), style, by);
        cx.profile.parade.choose(choice);
    })
    .with_help(words.tr("Alone, side by side, or across two mats if the song has such a chart."))
}

fn begin(track: Arc<Track>, cx: &mut Context) -> Next {
    if ParadeScreen::begin(track, cx) { Next::replace(ParadeScreen::default()) } else { Next::Stay }
}
