//! A scene of the story: the speaker, and whoever she is answering, over a box of text.

use hecatia_engine::draw::{Align, Color, Sprite, TextStyle};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::StoryLine;
use hecatia_sim::units::{Body, Micros};

use super::title::extras::credits::CreditsScreen;
use super::{Context, Menu, Next, Screen, ScreenInfo};
use crate::GameState;
use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::remarks::{Remark, TRUE_ENDING};
use crate::soundtrack::ArrangedPiece;
use crate::views::fit::TextBox;
use crate::views::pen::{LINE, Pen};
use crate::views::space::{FrameBeatTime, SCREEN, ZOOM};
use crate::views::{finale, palette};
use crate::words::phrase;

/// The time that each letter takes to appear.
const LETTER_TIME: Micros = Micros::from_millis(14);
const BOX_TOP: f32 = 174.0;
const MARGIN: f32 = 16.0;
pub const WORDS_WIDTH: f32 = SCREEN.x - 2.0 * MARGIN;
const WORDS_HEIGHT: f32 = 41.0;
const ROW: f32 = LINE - 1.0;
const PORTRAIT: Vec2 = vec2(300.0 / ZOOM, 340.0 / ZOOM);
const LISTENING: Color = Color::hex(0x6a6484);

#[derive(Debug)]
pub struct StoryScreen {
    lines: Vec<StoryLine>,
    /// It is the true ending, which gathers the whole company and leads to the credits.
    is_finale: bool,
    /// The line that is showing, and when it began to appear.
    index: usize,
    began: Micros,
    /// The player has asked to see the whole line at once.
    is_hurried: bool,
}

impl StoryScreen {
    /// `scene` is an index into the story's scenes.
    pub fn new(scene: usize, game: &GameState) -> Self {
        Self::of_lines(&game.assets.data.story.scenes[scene].lines, game)
    }

    pub fn of_remark(remark: &Remark, game: &GameState) -> Self {
        Self { is_finale: remark.name == TRUE_ENDING, ..Self::of_lines(&remark.lines, game) }
    }

    fn of_lines(lines: &[StoryLine], game: &GameState) -> Self {
        Self {
            lines: lines.to_vec(),
            is_finale: false,
            index: 0,
            began: game.run.session.now,
            is_hurried: false,
        }
    }

    /// Returns `None` if the story has no lines under that name.
    pub fn named(name: &str, game: &GameState) -> Option<Self> {
        let scene =
            game.assets.data.story.scenes.iter().position(|it| it.name == name && !it.lines.is_empty())?;
        Some(Self::new(scene, game))
    }

    /// Shows the rest of the line, or else the next one.
    fn go_on(&mut self, cx: &mut Context) -> Next {
        let now = cx.run.session.now;
        if self.letters_shown(now).is_some() {
            self.is_hurried = true;
        } else if self.index + 1 < self.lines.len() {
            self.index += 1;
            self.began = now;
            self.is_hurried = false;
            cx.outbox.chime(MenuSound::Cursor);
        } else {
            return self.end();
        }
        Next::Stay
    }

    fn end(&self) -> Next {
        if self.is_finale { Next::replace(Menu::new(CreditsScreen)) } else { Next::Close }
    }

    fn draw_speakers(&self, pen: &mut Pen) {
        let game = pen.context.game;
        let line = &self.lines[self.index];
        let speaker = &pen.context.art.portraits[line.speaker];
        pen.shade(Vec2::ZERO, SCREEN, 0.35);
        let is_across = |other: &&StoryLine| {
            pen.context.art.portraits[other.speaker].body.is_some() != speaker.body.is_some()
        };
        if let Some(listener) = self.lines[..self.index].iter().rfind(is_across) {
            draw_portrait(pen, listener, 3.0, LISTENING);
        }
        let arrival = (FrameBeatTime::beats(&game.run.session, game.run.session.now - self.began) as f32
            * 3.0)
            .min(1.0);
        draw_portrait(
            pen,
            line,
            if game.profile.settings.calm { 0.0 } else { 3.0 * (1.0 - arrival).powi(2) },
            Color::WHITE,
        );
    }

    /// Returns how many of the line's letters have appeared, or `None` once they all have.
    fn letters_shown(&self, now: Micros) -> Option<usize> {
        let letters = ((now - self.began).0 / LETTER_TIME.0) as usize;
        (!self.is_hurried && letters < self.lines[self.index].words.chars().count()).then_some(letters)
    }
}

impl Screen for StoryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match cx.input.action(button, InputContext::Menu) {
            Some(Action::Confirm) => return self.go_on(cx),
            Some(Action::Back) => return self.end(),
            action => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => return self.end(),
            Gesture::Click(_) => return self.go_on(cx),
            // The wheel leafs through the lines, and never past the last.
            Gesture::Scroll(_, lines) => {
                self.index =
                    self.index.saturating_add_signed(lines.signum() as isize).min(self.lines.len() - 1);
                self.is_hurried = true;
            }
            _ => {}
        }
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "story",
            music: self.is_finale.then(|| ArrangedPiece::full("ending")),
            muffles_music: false,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let line = &self.lines[self.index];
        let speaker = &pen.context.art.portraits[line.speaker];
        if self.is_finale {
            finale::draw(pen, &self.lines[..=self.index], BOX_TOP + 3.0);
        } else {
            self.draw_speakers(pen);
        }
        pen.shade(Vec2::Y * (BOX_TOP + 4.0), SCREEN, 1.0);
        pen.panel(BOX_TOP, vec2(SCREEN.x, SCREEN.y - BOX_TOP));
        let color = speaker.body.map_or(palette::GOLD, |body: Body| palette::BODIES[body]);
        pen.write(&speaker.title, vec2(MARGIN, BOX_TOP + 9.0), color);
        // The whole line is wrapped first, so that no word jumps to the next row as it appears.
        let mut letters = self.letters_shown(game.run.session.now).unwrap_or(usize::MAX);
        let large = pen.reading_scale();
        let room = TextBox::new(WORDS_WIDTH / large, (WORDS_HEIGHT / (ROW * large)) as usize);
        let scale = large * pen.scale_to_fit(&line.words, room);
        for (index, row) in pen.wrap(&line.words, WORDS_WIDTH / scale).enumerate() {
            let shown = row.char_indices().nth(letters).map_or(row, |(end, _)| &row[..end]);
            let at = vec2(MARGIN, BOX_TOP + 20.0 + index as f32 * ROW * scale);
            pen.context.art.font.draw(
                pen.batch,
                shown,
                at,
                TextStyle::new(palette::MARBLE).outline(palette::INK).scale(scale),
            );
            letters = letters.saturating_sub(row.chars().count());
        }
        let next = pen.key(Action::Confirm);
        let skip = pen.key(Action::Back);
        let corner = vec2(SCREEN.x - MARGIN, BOX_TOP + 9.0);
        pen.hints(
            phrase!(words, "{next}: next   ·   {skip}: skip", next, skip),
            corner,
            palette::ASH,
            Align::Right,
            &[(words.tr("Next"), Target::CONFIRM), (words.tr("Skip"), Target::BACK)],
        );
    }
}

/// Hecatia stands on the left, and the others face her from the right.
fn draw_portrait(pen: &mut Pen, line: &StoryLine, sunk: f32, tint: Color) {
    let portrait = &pen.context.art.portraits[line.speaker];
    let (x, facing) = if portrait.body.is_some() { (MARGIN, 1.0) } else { (SCREEN.x - MARGIN, -1.0) };
    let corner = (vec2(x, BOX_TOP + 3.0 - PORTRAIT.y + sunk) * ZOOM).round() / ZOOM;
    for frame in [portrait.bust, portrait.moods[line.mood]] {
        pen.batch.push(Sprite::new(frame, corner).scale(vec2(facing, 1.0) / ZOOM).tint(tint));
    }
}
