//! The credits, under the whole cast, who bob to the beat.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};

use crate::GameState;
use crate::input::Action;
use crate::pointer::Target;
use crate::screens::menu::RowList;
use crate::screens::{Page, Row, ScreenInfo};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::{SCREEN, ZOOM};
use crate::words::Words;

/// The portraits are drawn this much smaller, so that every face shows.
const SCALE: f32 = 0.75;

#[derive(Debug)]
pub struct CreditsScreen;

impl Page for CreditsScreen {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Hecatia Dungeon")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![Row::back(words)]
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { muffles_music: false, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, _: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let portraits = &pen.context.art.portraits;
        let throb = pen.context.clock.throb();
        pen.fill(Vec2::ZERO, SCREEN, palette::DUSK);
        let pitch = (SCREEN.x - 100.0 * SCALE) / (portraits.len().max(2) - 1) as f32;
        for (index, portrait) in portraits.iter().enumerate().rev() {
            let is_her_beat = (pen.context.clock.song.floor() as i64 + index as i64) % 2 == 0
                && !pen.context.game.profile.settings.calm;
            let corner = (vec2(index as f32 * pitch, 23.0 + if is_her_beat { 2.0 * throb } else { 0.0 })
                * ZOOM)
                .round()
                / ZOOM;
            pen.batch.extend(
                [portrait.bust, portrait.moods[1]]
                    .map(|frame| Sprite::new(frame, corner).scale(Vec2::splat(SCALE / ZOOM))),
            );
        }
        pen.shade(Vec2::Y * 108.0, SCREEN, 1.0);
        pen.panel(104.0, vec2(SCREEN.x, SCREEN.y - 104.0));
        pen.line(self.heading(words), 115.0, palette::GOLD, 2.0);
        for (index, line) in pen.context.game.assets.data.story.credits.iter().enumerate() {
            pen.line(line, 138.0 + index as f32 * LINE, palette::MARBLE, 1.0);
        }
        if pen.has_mouse() {
            pen.buttons(&[(words.tr("Back"), Target::Item(0))], vec2(MIDDLE, 221.0), Align::Centre);
        } else {
            pen.keycap(pen.key(Action::Confirm), vec2(MIDDLE, 218.0), false);
        }
    }
}
