//! Words over the picture: the title's, hints, the pause menu, the count-in and the room's end.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Batch, Color, Frame, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};

use super::hud::PlayTime;
use super::space::{ROOM_VIEW, SCREEN};
use super::{Scene, palette};
use crate::bindings::{Action, Device};
use crate::rhythm::Control;
use crate::rules::{Body, Ticks};
use crate::screens::{Choice, Screen};
use crate::session::Phase;
use crate::sim::{Doing, Happening, Outcome, Sim};

const CREDITS: &str = "Unofficial fan work. Touhou Project is by ZUN, Team Shanghai Alice.\n\
    Its concept follows Dåli's design, and its planned generator OBLIGE's notes.\n\
    Its art and music are model-made.";

const WARNINGS_EXPLAINED: u32 = 4;

const RULES: [&str; 4] = [
    "Hold a key and a direction: one tile a beat.",
    "A direction alone turns whoever moved last.",
    "Hell crosses lava, Earth water, Moon holes.",
    "Stand by a fallen body to raise her.",
];

/// What the words depend on that the simulation does not remember.
#[derive(Clone, Copy, Default)]
pub struct Story {
    has_moved: bool,
    warnings: u32,
    /// Whether most of the bodies were in the room's upper half when it ended.
    ended_high: bool,
}

impl Story {
    pub fn notice(&mut self, happening: Happening, sim: &Sim) {
        match happening {
            Happening::Stepped { .. } => self.has_moved = true,
            Happening::Warned { .. } => self.warnings += 1,
            Happening::Ended(_) => {
                self.ended_high =
                    sim.bodies.iter().filter(|(_, body)| body.tile.y < sim.room.size().y / 2).count() >= 2;
            }
            _ => {}
        }
    }
}

pub fn draw(scene: Scene, story: Story, batch: &mut Batch) {
    let (game, mut pen) = (scene.game, Pen { scene, story, batch });
    match (game.screen, game.session.phase, game.session.sim.outcome) {
        (Screen::Title, ..) => pen.title(),
        (Screen::Menu(cursor), ..) => pen.menu(cursor),
        (_, Phase::CountingIn(until), _) => pen.count_in(until),
        (_, _, Some((outcome, ended))) => pen.ending(outcome, ended),
        _ => pen.hint(),
    }
}

struct Pen<'a> {
    scene: Scene<'a>,
    story: Story,
    batch: &'a mut Batch,
}

impl Pen<'_> {
    fn title(&mut self) {
        let glow = 0.6 + 0.4 * self.scene.clock.throb();
        let quit = if self.scene.game.device == Device::Keyboard { "   ·   Esc: quit" } else { "" };
        self.line(
            format_args!("{}: play{quit}", self.key(Action::Confirm)),
            190.0,
            palette::GOLD.faded(glow),
            1.0,
        );
        self.line(CREDITS, 205.0, palette::ASH, 1.0);
    }

    fn hint(&mut self) {
        const Y: f32 = ROOM_VIEW.y - 13.0;
        let sim = &self.scene.game.session.sim;
        if !self.story.has_moved {
            let [hell, earth, moon] = Body::ALL.map(|body| self.key(Action::Steer(Control::Body(body))));
            self.caption(format_args!("Hold {hell}, {earth} or {moon} and a direction: one tile a beat"), Y);
        } else if self.story.warnings <= WARNINGS_EXPLAINED
            && sim.foes.iter().any(|foe| matches!(foe.doing, Doing::Warning { .. }))
        {
            self.caption("Pink tiles are about to be hit. Keep off them!", Y);
        } else if !sim.stones.is_empty() && sim.stones.iter().all(|stone| stone.hit_at.is_none()) {
            self.caption("They fire where they face. Break every cherry stone!", Y);
        } else if let Some((body, _)) = sim.bodies.iter().find(|(_, state)| !state.is_standing()) {
            self.caption(format_args!("Bring {body:?} next to a sister with two hearts to raise her"), Y);
        }
    }

    fn menu(&mut self, cursor: Choice) {
        self.shade(Vec2::ZERO, ROOM_VIEW, 0.6);
        self.panel(14.0, vec2(240.0, 164.0));
        self.line("Paused", 26.0, palette::GOLD, 2.0);
        for (choice, y) in Choice::ALL.into_iter().zip([50.0, 63.0, 76.0, 89.0]) {
            let label = match choice {
                Choice::Resume => "Resume",
                Choice::Restart => "Start again",
                Choice::Calm if self.scene.game.is_calm => "Shake and flashes: off",
                Choice::Calm => "Shake and flashes: on",
                Choice::Quit => "Quit",
            };
            if choice == cursor {
                self.line(format_args!("→  {label}  ←"), y, palette::GOLD, 1.0);
            } else {
                self.line(label, y, palette::MARBLE, 1.0);
            }
        }
        self.line(format_args!("↑ ↓ and {}", self.key(Action::Confirm)), 103.0, palette::ASH, 1.0);
        for (rule, y) in RULES.into_iter().zip([121.0, 133.0, 145.0, 157.0]) {
            self.line(rule, y, palette::STONE, 1.0);
        }
    }

    fn count_in(&mut self, until: Ticks) {
        let beats_left = (until.0 as f64 / Ticks::BEAT.0 as f64).floor() - self.scene.clock.song.floor();
        if beats_left >= 1.0 {
            self.line(beats_left, 68.0, palette::GOLD, 4.0);
        } else {
            self.line("Go!", 68.0, palette::GOLD, 4.0);
        }
    }

    fn ending(&mut self, outcome: Outcome, ended: Ticks) {
        let Scene { game, clock, .. } = self.scene;
        let arrival = (clock.since(ended) - 0.5).clamp(0.0, 1.0);
        // It slides in at the top or the bottom, whichever hid fewer bodies when the room ended.
        let (rest, away) = if self.story.ended_high { (ROOM_VIEW.y - 68.0, 30.0) } else { (2.0, -30.0) };
        let top = (rest + away * (1.0 - arrival).powi(3)).round();
        if arrival == 0.0 {
            return;
        }
        if outcome == Outcome::Lost {
            self.shade(Vec2::ZERO, ROOM_VIEW, 0.55 * arrival);
        }
        self.panel(top, vec2(248.0, 66.0));
        if outcome == Outcome::Won {
            self.line("Every stone is broken!", top + 12.0, palette::GOLD, 2.0);
            let time = PlayTime(&game.session);
            self.line(format_args!("Hell is quiet again, after {time}."), top + 33.0, palette::MARBLE, 1.0);
        } else {
            self.line("All three have fallen", top + 12.0, palette::BLOSSOM, 2.0);
            self.line("Step off the pink tiles before they strike.", top + 33.0, palette::MARBLE, 1.0);
        }
        let (again, menu) = (self.key(Action::Confirm), self.key(Action::Pause));
        self.line(format_args!("{again}: play again   ·   {menu}: menu"), top + 46.0, palette::STONE, 1.0);
    }

    fn key(&self, action: Action) -> &'static str {
        action.label(self.scene.game.device)
    }

    fn line(&mut self, text: impl Display, y: f32, color: Color, scale: f32) {
        let style = TextStyle::new(color).outline(palette::INK).align(Align::Centre).scale(scale);
        self.scene.art.font.draw(self.batch, text, vec2(SCREEN.x / 2.0, y), style);
    }

    fn caption(&mut self, text: impl Display, y: f32) {
        let half = (self.scene.art.font.width(&text) / 2.0).ceil() + 5.0;
        self.shade(vec2(SCREEN.x / 2.0 - half, y - 2.0), vec2(half * 2.0, 12.0), 0.85);
        self.line(text, y, palette::MARBLE, 1.0);
    }

    fn panel(&mut self, top: f32, size: Vec2) {
        self.scene.art.panel.draw(self.batch, vec2((SCREEN.x - size.x) / 2.0, top), size);
    }

    fn shade(&mut self, corner: Vec2, size: Vec2, opacity: f32) {
        self.batch.push(Sprite::new(Frame::PIXEL, corner).scale(size).tint(palette::INK.faded(opacity)));
    }
}
