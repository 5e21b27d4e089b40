//! The bomb prompt: a triptych whose panels light up as bodies are added.

use crate::words::Titled;
use std::f32::consts::TAU;

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::ARROWS;
use crate::controls::Action;
use crate::screens::BombPrompt;
use crate::views::pen::{LINE, Pen};
use crate::views::space::{Clock, SCREEN, ZOOM, scatter};
use crate::views::{flash, is_steady, palette};
use crate::words::{phrase, tr};
use hecatia_sim::content::Stat;
use hecatia_sim::units::{Body, Direction, Micros, Tile, raised};

const PANEL: f32 = SCREEN.x / 3.0;
const UNLIT: Color = Color::hex(0x34304c);
const WORDS_TOP: f32 = 186.0;
const MOTES_A_BODY: i32 = 14;

pub fn draw(pen: &mut Pen, prompt: &BombPrompt) {
    let (game, power) = (pen.scene.game, prompt.bomb.cost());
    pen.shade(Vec2::ZERO, SCREEN, 1.0);
    Body::ALL.into_iter().for_each(|body| draw_picture(pen, prompt, body));
    for body in Body::ALL.into_iter().filter(|&body| prompt.bomb.0[body]) {
        draw_glow(pen, power, body);
    }
    pen.shade(Vec2::Y * WORDS_TOP, SCREEN - Vec2::Y * WORDS_TOP, 0.8);
    Body::ALL.into_iter().for_each(|body| draw_part(pen, prompt, body));

    let is_refused = prompt.refused_at.is_some_and(|at| beats_since(pen, at) < 1.5);
    let heading =
        [tr("Add at least one"), tr("One world"), tr("Two worlds!"), tr("All three worlds!")][power as usize];
    pen.line(heading, 7.0, if is_refused { palette::BLOSSOM } else { palette::GOLD }, 2.0);
    let (bombs, back) = (game.session.party().pack.bombs(), pen.key(Action::Back));
    let fire = pen.key(Action::Confirm);
    let color = if power > 0 { palette::MARBLE } else { palette::STONE };
    pen.line(
        phrase!(
            "{fire}: set it off   ·   Costs {power} of {bombs} bombs   ·   {back}: cancel",
            fire,
            power,
            bombs,
            back
        ),
        227.0,
        color,
        1.0,
    );
}

fn beats_since(pen: &Pen, time: Micros) -> f32 {
    let session = &pen.scene.game.session;
    Clock::beats(session, session.now - time) as f32
}

/// The shake grows with each body, and is hardest just after she joins.
fn draw_picture(pen: &mut Pen, prompt: &BombPrompt, body: Body) {
    let (game, power, song) = (pen.scene.game, prompt.bomb.cost() as f32, pen.scene.clock.song as f32);
    let is_lit = prompt.bomb.0[body];
    let joining = if is_lit { (1.0 - beats_since(pen, prompt.added_at[body]) * 2.0).max(0.0) } else { 0.0 };
    let strength = if game.settings.calm || !is_lit {
        0.0
    } else {
        0.12 * power * power + 0.3 * power * pen.scene.clock.throb() + 2.5 * joining
    };
    let phase = f32::from(body as u8) * 2.0;
    let shake = vec2((song * 37.0 + phase).sin(), (song * 53.0 + phase).cos()) * strength;
    let corner = ((vec2(PANEL * f32::from(body as u8), 0.0) + shake) * ZOOM).round() / ZOOM;
    let picture = Sprite::new(pen.scene.art.bodies[body].bomb, corner).scale(Vec2::splat(ZOOM.recip()));
    pen.batch
        .push(picture.tint(if is_lit { Color::WHITE } else { UNLIT }).flash(joining * flash(game) * 0.7));
}

fn draw_glow(pen: &mut Pen, power: i32, body: Body) {
    let (art, clock, color) = (pen.scene.art, pen.scene.clock, palette::BODIES[body]);
    let (middle, pulse) =
        (PANEL * (f32::from(body as u8) + 0.5), if is_steady(pen.scene.game) { 0.0 } else { clock.throb() });
    let glow = Sprite::new(art.glow, vec2(middle, 180.0)).scale(vec2(2.6, 1.4 + 0.5 * power as f32));
    pen.batch.push(glow.tint(color.faded(0.15 + 0.12 * power as f32 + 0.12 * pulse)));
    for index in 0..MOTES_A_BODY * power {
        let chance = |salt| scatter(Tile::new(index, body as i32), salt);
        let risen = (clock.cycle(f64::from(8 - 2 * power) + 2.0 * f64::from(chance(0))) + chance(1)).fract();
        // They keep to the sides, clear of her face.
        let aside = (0.28 + 0.22 * chance(2)) * if index % 2 == 0 { PANEL } else { -PANEL };
        let at = vec2(middle + aside + 4.0 * (risen * TAU).sin(), SCREEN.y * (1.0 - risen));
        pen.batch.push(
            Sprite::new(art.effects.spark.at(risen), at).tint(color.mix(Color::WHITE, 0.4 * chance(3))),
        );
    }
}

/// Her key, and what her part does or would do.
fn draw_part(pen: &mut Pen, prompt: &BombPrompt, body: Body) {
    let (game, is_lit) = (pen.scene.game, prompt.bomb.0[body]);
    let (party, top) =
        (game.session.party(), vec2((PANEL * (f32::from(body as u8) + 0.5)).round(), WORDS_TOP - 15.0));
    match game.devices.label_of(game.device, Action::Body(body)).filter(|_| !game.devices.is_mat(game.device))
    {
        Some(key) => pen.keycap(key, top, is_lit),
        None => pen.keycap(
            ARROWS[[Direction::Left, Direction::Up, Direction::Right][body as usize] as usize],
            top,
            is_lit,
        ),
    }
    let (at, strength) = (top + Vec2::Y * 19.0, prompt.bomb.strength(body, party));
    if let Some(hindrance) = prompt.hindrance(body, game) {
        return pen.text(hindrance, at, palette::ASH, Align::Centre);
    }
    let (title, color) =
        if is_lit { (palette::BODIES[body], palette::MARBLE) } else { (palette::STONE, palette::STONE) };
    pen.text(body.title(), at, title, Align::Centre);
    let (amount, unit, rest) = match body {
        Body::Hell => (strength, tr("damage"), tr("to every foe and stone")),
        Body::Earth => (raised(strength, party[body].stat(Stat::Heal)), tr("HP"), tr("to all three")),
        Body::Moon => (strength, tr("beats of stun,"), tr("and clears foes' shots")),
    };
    pen.text(format_args!("{amount} {unit}"), at + Vec2::Y * LINE, color, Align::Centre);
    pen.text(rest, at + Vec2::Y * 2.0 * LINE, color, Align::Centre);
}
