//! The bomb prompt: a triptych whose panels light up as bodies are added to the bomb.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::input::Button;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::Stat;
use hecatia_sim::room::Bomb;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Direction, Micros, Tile, Trio, raised};

use crate::GameState;
use crate::input::{Action, Device, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::panel::ARROWS;
use crate::screens::{Context, Next, Screen, ScreenInfo};
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::{FrameBeatTime, SCREEN, ZOOM, scatter};
use crate::views::{flash, is_steady, palette};
use crate::words::{HasTitle, counted};

const PANEL: f32 = SCREEN.x / 3.0;
const UNLIT: Color = Color::hex(0x34304c);
const WORDS_TOP: f32 = 186.0;
const MOTES_A_BODY: i32 = 14;

#[derive(Debug)]
pub struct BombPrompt {
    pub bomb: Bomb,
    /// When each body was last added.
    pub added_at: Trio<Micros>,
    /// When a press was last refused.
    pub refused_at: Option<Micros>,
}

impl BombPrompt {
    /// Makes a prompt that already has each body whose key is down. If no bomb can be used, it says why instead.
    pub fn new(cx: &mut Context) -> Option<Self> {
        let words = cx.words();
        let cause = match cx.run.session.sim() {
            None => words.tr("Bombs are for rooms"),
            Some(sim) if sim.party.has_fallen() || sim.fuse.is_some() => return None,
            Some(sim) if sim.outcome.is_some() => words.tr("There is nothing left to bomb"),
            Some(sim) if sim.party.pack.bombs() == 0 => words.tr("There are no bombs left"),
            Some(_) => {
                let mut prompt = Self { bomb: Bomb::default(), added_at: Trio::default(), refused_at: None };
                for body in Body::ALL {
                    if cx.run.session.is_held(body) {
                        prompt.add(body, cx);
                    }
                }
                return Some(prompt);
            }
        };
        cx.refuse(cause);
        None
    }

    /// Returns why `body` cannot be added, if she cannot.
    fn obstacle<'a>(&self, body: Body, game: &GameState<'a>) -> Option<&'a str> {
        let words = game.words();
        let party = game.run.session.party();
        if !party.is_standing(body) {
            Some(words.tr("She has fallen"))
        } else if self.bomb.with(body).cost() > party.pack.bombs() {
            Some(words.tr("No bomb for her"))
        } else {
            None
        }
    }

    fn toggle(&mut self, body: Body, cx: &mut Context) {
        if std::mem::take(&mut self.bomb.0[body]) {
            cx.outbox.chime(MenuSound::Cursor)
        } else {
            self.add(body, cx)
        }
    }

    fn add(&mut self, body: Body, cx: &mut Context) {
        if self.obstacle(body, &cx.state()).is_some() {
            self.refuse(cx);
        } else if !self.bomb.0[body] {
            self.bomb = self.bomb.with(body);
            self.added_at[body] = cx.run.session.now;
            cx.outbox.chime(MenuSound::Charged(self.bomb.cost()));
        }
    }

    fn fire(&mut self, cx: &mut Context) -> Next {
        if self.bomb.cost() == 0 || cx.run.session.run(MenuCommand::Bomb(self.bomb)).is_err() {
            self.refuse(cx);
        }
        Next::close_if(self.bomb.cost() > 0)
    }

    fn refuse(&mut self, cx: &mut Context) {
        self.refused_at = Some(cx.run.session.now);
        cx.outbox.chime(MenuSound::Refused);
    }
}

impl Screen for BombPrompt {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        let is_mat = cx.input.devices.is_mat(Device::of(button));
        match (cx.input.action(button, InputContext::Menu), cx.input.action(button, InputContext::Shared)) {
            (Some(Action::Back), _) => return Next::Close,
            (Some(Action::Confirm), _) | (_, Some(Action::Bomb)) => return self.fire(cx),
            (Some(Action::Go(Direction::Down)), _) if is_mat => return self.fire(cx),
            (Some(Action::Go(direction)), _) if let Some(body) = body_at(direction) => self.toggle(body, cx),
            (Some(Action::Go(_)), _) => {}
            (_, Some(Action::Body(body))) => self.toggle(body, cx),
            (_, Some(Action::Everyone)) => {
                for body in Body::ALL {
                    self.add(body, cx);
                }
            }
            (_, Some(Action::Pause)) => return Next::Close,
            (action, _) => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Click(Target::CONFIRM) => return self.fire(cx),
            Gesture::Click(Target::Action(Action::Body(body))) => self.toggle(body, cx),
            _ => {}
        }
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "bomb",
            muffles_music: false,
            closes_on_interruption: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let power = self.bomb.cost();
        pen.shade(Vec2::ZERO, SCREEN, 1.0);
        for body in Body::ALL {
            draw_picture(pen, self, body);
        }
        for body in Body::ALL.into_iter().filter(|&body| self.bomb.0[body]) {
            draw_glow(pen, power, body);
        }
        pen.shade(Vec2::Y * WORDS_TOP, SCREEN - Vec2::Y * WORDS_TOP, 0.8);
        for body in Body::ALL {
            draw_part(pen, self, body);
        }

        let is_refused = self.refused_at.is_some_and(|at| beats_since(pen, at) < 1.5);
        let heading = [
            words.tr("Add at least one"),
            words.tr("One world"),
            words.tr("Two worlds!"),
            words.tr("All three worlds!"),
        ][power as usize];
        pen.line(heading, 7.0, if is_refused { palette::BLOSSOM } else { palette::GOLD }, 2.0);
        let bombs = game.run.session.party().pack.bombs();
        let back = pen.key(Action::Back);
        let fire = pen.key(Action::Confirm);
        let color = if power > 0 { palette::MARBLE } else { palette::STONE };
        let set_off = counted!(
            words,
            "Set it off, for {power} of {bombs} bomb",
            "Set it off, for {power} of {bombs} bombs",
            bombs,
            power
        )
        .to_string();
        pen.hints(
            counted!(
                words,
                "{fire}: set it off   ·   Costs {power} of {bombs} bomb   ·   {back}: cancel",
                "{fire}: set it off   ·   Costs {power} of {bombs} bombs   ·   {back}: cancel",
                bombs,
                fire,
                power,
                back
            ),
            vec2(MIDDLE, 227.0),
            color,
            Align::Centre,
            &[(&set_off, Target::CONFIRM), (words.tr("Cancel"), Target::BACK)],
        );
    }
}

/// Returns the body that an arrow stands for in a prompt. Down stands for nobody.
pub fn body_at(direction: Direction) -> Option<Body> {
    match direction {
        Direction::Up => Some(Body::Earth),
        Direction::Down => None,
        Direction::Left => Some(Body::Hell),
        Direction::Right => Some(Body::Moon),
    }
}

fn beats_since(pen: &Pen, time: Micros) -> f32 {
    let session = &pen.context.game.run.session;
    FrameBeatTime::beats(session, session.now - time) as f32
}

/// Draws a body's panel. The shake grows with each body, and is hardest just after she joins.
fn draw_picture(pen: &mut Pen, prompt: &BombPrompt, body: Body) {
    let game = pen.context.game;
    let power = prompt.bomb.cost() as f32;
    let song = pen.context.clock.song as f32;
    let is_lit = prompt.bomb.0[body];
    let joining = if is_lit { (1.0 - beats_since(pen, prompt.added_at[body]) * 2.0).max(0.0) } else { 0.0 };
    let strength = if game.profile.settings.calm || !is_lit {
        0.0
    } else {
        0.12 * power * power + 0.3 * power * pen.context.clock.throb() + 2.5 * joining
    };
    let phase = f32::from(body as u8) * 2.0;
    let shake = vec2((song * 37.0 + phase).sin(), (song * 53.0 + phase).cos()) * strength;
    let corner = ((vec2(PANEL * f32::from(body as u8), 0.0) + shake) * ZOOM).round() / ZOOM;
    let picture = Sprite::new(pen.context.art.bodies[body].bomb, corner).scale(Vec2::splat(ZOOM.recip()));
    let is_hovered = pen.hotspot(
        Target::body(body),
        vec2(PANEL * f32::from(body as u8), 0.0),
        vec2(PANEL, WORDS_TOP + 36.0),
    );
    let unlit = if is_hovered { UNLIT.mix(Color::WHITE, 0.3) } else { UNLIT };
    pen.batch
        .push(picture.tint(if is_lit { Color::WHITE } else { unlit }).flash(joining * flash(game) * 0.7));
}

fn draw_glow(pen: &mut Pen, power: i32, body: Body) {
    let art = pen.context.art;
    let clock = pen.context.clock;
    let color = palette::BODIES[body];
    let middle = PANEL * (f32::from(body as u8) + 0.5);
    let pulse = if is_steady(pen.context.game) { 0.0 } else { clock.throb() };
    let glow = Sprite::new(art.glow, vec2(middle, 180.0)).scale(vec2(2.6, 1.4 + 0.5 * power as f32));
    pen.batch.push(glow.tint(color.faded(0.15 + 0.12 * power as f32 + 0.12 * pulse)));
    for index in 0..MOTES_A_BODY * power {
        let chance = |salt| scatter(Tile::new(index, body as i32), salt);
        let risen = (clock.cycle(f64::from(8 - 2 * power) + 2.0 * f64::from(chance(0))) + chance(1)).fract();
        // The motes keep to the sides, clear of her face.
        let aside = (0.28 + 0.22 * chance(2)) * if index % 2 == 0 { PANEL } else { -PANEL };
        let at = vec2(middle + aside + 4.0 * (risen * TAU).sin(), SCREEN.y * (1.0 - risen));
        pen.batch.push(
            Sprite::new(art.effects.spark.at(risen), at).tint(color.mix(Color::WHITE, 0.4 * chance(3))),
        );
    }
}

/// Draws a body's key, and what her part of the bomb does or would do.
fn draw_part(pen: &mut Pen, prompt: &BombPrompt, body: Body) {
    let words = pen.words();
    let game = pen.context.game;
    let is_lit = prompt.bomb.0[body];
    let party = game.run.session.party();
    let top = vec2((PANEL * (f32::from(body as u8) + 0.5)).round(), WORDS_TOP - 15.0);
    match game
        .input
        .devices
        .label_of(game.input.last_device, Action::Body(body))
        .filter(|_| !game.input.devices.is_mat(game.input.last_device))
    {
        Some(key) => pen.keycap(key, top, is_lit),
        None => pen.keycap(
            ARROWS[[Direction::Left, Direction::Up, Direction::Right][body as usize] as usize],
            top,
            is_lit,
        ),
    }
    let at = top + Vec2::Y * 19.0;
    let strength = prompt.bomb.strength(body, party);
    if let Some(obstacle) = prompt.obstacle(body, game) {
        return pen.text(obstacle, at, palette::ASH, Align::Centre);
    }
    let (title, color) =
        if is_lit { (palette::BODIES[body], palette::MARBLE) } else { (palette::STONE, palette::STONE) };
    pen.text(body.title(words), at, title, Align::Centre);
    let (amount, unit, rest) = match body {
        Body::Hell => (strength, words.tr("damage"), words.tr("to every foe and stone")),
        Body::Earth => {
            (raised(strength, party[body].stat(Stat::Heal)), words.tr("HP"), words.tr("to all three"))
        }
        Body::Moon => (strength, words.tr("beats of stun,"), words.tr("and clears foes' shots")),
    };
    pen.text(format_args!("{amount} {unit}"), at + Vec2::Y * LINE, color, Align::Centre);
    pen.text(rest, at + Vec2::Y * 2.0 * LINE, color, Align::Centre);
}
