//! The music room, where each piece can be heard in each of its arrangements.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::vec2;
use hecatia_sim::units::{Body, Direction};

use crate::input::{Action, InputContext};
use crate::pointer::{Gesture, Target};
use crate::screens::panel::open_panel;
use crate::screens::{Context, Next, Screen, ScreenInfo, cycle};
use crate::soundtrack::{ArrangedPiece, Arrangement, PIECES};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::phrase;

const LEFT: f32 = MIDDLE - 122.0;
/// The middle of the column beside the list.
const ASIDE: f32 = MIDDLE + 92.0;

#[derive(Debug)]
pub struct MusicRoomScreen {
    /// The cursor and the piece that is playing are indices into [`PIECES`].
    pub cursor: usize,
    pub playing: usize,
    pub arrangement: Arrangement,
}

impl Default for MusicRoomScreen {
    fn default() -> Self {
        Self { cursor: 0, playing: 0, arrangement: Arrangement::FULL }
    }
}

impl MusicRoomScreen {
    fn play(&mut self, piece: usize, cx: &mut Context) {
        if cx.profile.has_piece(PIECES[piece], &cx.assets.data.content) {
            self.playing = piece;
        } else {
            cx.refuse(cx.words().tr("The fairies can learn this piece, in the nursery"));
        }
    }

    fn rearrange(&mut self, by: i64) {
        let in_a_room = (0..=Arrangement::MOST_STONES).map(|stones| (stones, false));
        let all = in_a_room.chain([(Arrangement::MOST_STONES, true)]);
        let Arrangement { stones, groove, is_variation, .. } = &mut self.arrangement;
        (*stones, *is_variation) = cycle(all, (*stones, *is_variation), by);
        *groove = *stones;
    }
}

impl Screen for MusicRoomScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match (cx.input.action(button, InputContext::Menu), cx.input.action(button, InputContext::Shared)) {
            _ if cx.input.is_askew(button, InputContext::Menu) => {}
            (Some(Action::Go(direction)), _) => {
                self.rearrange(direction.offset().x.into());
                self.cursor = cycle(0..PIECES.len(), self.cursor, direction.offset().y.into());
            }
            (Some(Action::Confirm), _) => self.play(self.cursor, cx),
            (Some(Action::Back), _) => return Next::Close,
            (_, Some(Action::Body(body))) => self.arrangement.motifs[body] ^= true,
            (action, _) => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Hover(Target::Item(piece)) => self.cursor = piece,
            Gesture::Click(Target::Item(piece)) => self.play(piece, cx),
            Gesture::Click(Target::Step(_, by)) => self.rearrange(by),
            Gesture::Click(Target::Action(Action::Body(body))) => self.arrangement.motifs[body] ^= true,
            Gesture::Scroll(_, lines) => {
                self.cursor = self.cursor.saturating_add_signed(lines as isize).min(PIECES.len() - 1)
            }
            _ => {}
        }
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            music: Some(ArrangedPiece { piece: PIECES[self.playing], arrangement: self.arrangement }),
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let top = open_panel(pen, words.tr("Music"), (PIECES.len() + 2) as f32 * LINE + 8.0);
        for (index, name) in PIECES.into_iter().enumerate() {
            let at = vec2(LEFT, top + index as f32 * LINE);
            let (corner, size) = (at - vec2(10.0, 2.0), vec2(184.0, LINE));
            pen.hotspot(Target::Item(index), corner, size);
            if index == self.cursor {
                pen.fill(corner, size, palette::SLATE);
            }
            if index == self.playing {
                pen.fill(
                    at + vec2(-7.0, 6.0),
                    vec2(3.0, -(2.0 + 4.0 * pen.context.clock.throb()).round()),
                    palette::GOLD,
                );
            }
            let title = pen.clipped(pen.context.game.assets.title_of_piece(name), 172.0);
            let game = pen.context.game;
            let color = match game.profile.has_piece(name, &game.assets.data.content) {
                true if index == self.playing => palette::GOLD,
                true => palette::MARBLE,
                false => palette::ASH,
            };
            pen.write(title, at, color);
        }

        let Arrangement { is_variation, groove, motifs, .. } = self.arrangement;
        pen.text(PIECES[self.playing], vec2(ASIDE, top), palette::STONE, Align::Centre);
        for body in Body::ALL {
            let feet = vec2(ASIDE + 26.0 * (body as usize as f32 - 1.0), top + 66.0);
            let (corner, size) = (feet - vec2(13.0, 30.0), vec2(26.0, 50.0));
            if pen.hotspot(Target::body(body), corner, size) {
                pen.cut_box(corner, size, palette::GOLD, palette::DUSK);
            }
            let hop = if motifs[body] { (3.0 * pen.context.clock.throb()).round() } else { 0.0 };
            let tint = if motifs[body] { Color::WHITE } else { palette::SLATE };
            pen.batch
                .push(Sprite::new(pen.context.art.bodies[body].standing(), feet - vec2(0.0, hop)).tint(tint));
            pen.keycap(pen.key(Action::Body(body)), feet + vec2(0.0, 5.0), !motifs[body]);
        }
        pen.text(words.tr("Motifs"), vec2(ASIDE, top + 88.0), palette::STONE, Align::Centre);
        let parts = if is_variation {
            words.tr("Hallway").to_owned()
        } else {
            phrase!(words, "Groove ×{level}", level = groove + 1).to_string()
        };
        pen.text(parts, vec2(ASIDE, top + 114.0), palette::GOLD, Align::Centre);
        let [left, right] =
            [Direction::Left, Direction::Right].map(|direction| pen.key(Action::Go(direction)));
        let buttons = [("←", Target::Step(0, -1)), ("→", Target::Step(0, 1))];
        pen.hints(
            format_args!("{left} {right}"),
            vec2(ASIDE, top + 117.0 + LINE),
            palette::STONE,
            Align::Centre,
            &buttons,
        );

        let confirm = pen.key(Action::Confirm);
        let back = pen.key(Action::Back);
        pen.hints(
            phrase!(words, "{confirm}: play   ·   {back}: back", confirm, back),
            vec2(MIDDLE, top + PIECES.len() as f32 * LINE + 7.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }
}
