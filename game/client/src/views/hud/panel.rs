//! One body's panel: her portrait, her key, her conditions and the page that is up.

use std::fmt::Display;

use hecatia_engine::draw::{Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{AttackRange, Circumstance, EffectCategory};
use hecatia_sim::party::Character;
use hecatia_sim::session::ActivePlace;
use hecatia_sim::units::Body;

use super::PANEL;
use crate::profile::HudPage;
use crate::views::conditions::Condition;
use crate::views::gauges::BodyGauge;
use crate::views::palette;
use crate::views::pen::Pen;

/// From the panel's corner to the part beside the portrait, and that part's width.
const INSET: f32 = 36.0;
const WIDTH: f32 = 33.0;

pub fn draw(pen: &mut Pen, body: Body, corner: Vec2) {
    let game = pen.context.game;
    let icons = &pen.context.art.icons;
    let her = &game.run.session.party()[body];
    draw_portrait(pen, body, corner + vec2(1.0, 13.0));
    // Low HP overrides the chosen page.
    let page = if 3 * her.hp() < her.max_hp() && her.is_standing() {
        HudPage::Health
    } else {
        game.profile.hud_page
    };
    let [big, upper, lower] = match page {
        HudPage::Health => [BodyGauge::Health(body), BodyGauge::Hunger, BodyGauge::Stress],
        HudPage::Hunger => [BodyGauge::Hunger, BodyGauge::Health(body), BodyGauge::Stress],
        HudPage::Stress => [BodyGauge::Stress, BodyGauge::Health(body), BodyGauge::Hunger],
        HudPage::Stats => {
            let shot = her.strike(&game.run.session.content.cast.bodies[body].shot.blow, AttackRange::Ranged);
            let at = |row: f32| corner + vec2(INSET, 14.0 + row * 10.0);
            draw_figure(pen, icons.damage.frame(0), shot.damage, at(0.0));
            draw_figure(
                pen,
                icons.accuracy.frame(0),
                format_args!("{}%", her.rules().combat.odds(shot.accuracy, 0).hit),
                at(1.0),
            );
            draw_figure(pen, icons.dodge.frame(0), format_args!("{}%", her.dodge()), at(2.0));
            BodyGauge::Health(body).draw(pen, her, corner + vec2(INSET, 44.0), vec2(WIDTH, 1.0));
            return draw_key(pen, body, corner + vec2(1.0, 33.0), 0.0);
        }
    };
    draw_key(pen, body, corner + vec2(INSET, 13.0), 16.0);
    let life = super::aspect::shared_life(pen);
    match life.filter(|_| matches!(big, BodyGauge::Health(_))) {
        Some(life) => draw_figure(pen, big.icon(pen.context.art), life, corner + vec2(INSET, 28.0)),
        None => draw_figure(pen, big.icon(pen.context.art), big.reading(her), corner + vec2(INSET, 28.0)),
    }
    for (gauge, y, height) in [(big, 38.0, 3.0), (upper, 42.0, 1.0), (lower, 44.0, 1.0)] {
        gauge.draw(pen, her, corner + vec2(INSET, y), vec2(WIDTH, height));
        if life.is_some() && matches!(gauge, BodyGauge::Health(_)) {
            super::aspect::draw_life(pen, corner + vec2(INSET, y), vec2(WIDTH, height));
        }
    }
    Condition::draw_icons(pen, her, corner + vec2(5.0, 41.0), 4);
}

pub fn draw_portrait(pen: &mut Pen, body: Body, corner: Vec2) {
    let session = &pen.context.game.run.session;
    let her = &pen.context.game.run.session.party()[body];
    let is_troubled =
        |her: &Character| her.is(Circumstance::DeathsDoor) || her.has(EffectCategory::Affliction);
    let mood = match &session.place {
        _ if !her.is_standing() => 2,
        _ if is_troubled(her) => 1,
        ActivePlace::Room(active) if active.sim.are_doors_open() => 3,
        ActivePlace::Room(active) => active.sim.is_spared(body).into(),
        ActivePlace::SideView(march) => march.is_spared(body).into(),
    };
    let nod = f32::from(u8::from(her.is_standing() && pen.context.clock.cycle(1.0) < 0.35));
    let tint = match () {
        () if !her.is_standing() => palette::ASH,
        () if her.is(Circumstance::DeathsDoor) => palette::STONE,
        () => Color::WHITE,
    };
    pen.batch.push(
        Sprite::new(pen.context.art.bodies[body].portrait.frame(mood), corner + Vec2::Y * nod).tint(tint),
    );
}

/// Draws a body's key, centred `middle` from `left` if it fits. A long name grows over the portrait, not the pillar.
fn draw_key(pen: &mut Pen, body: Body, left: Vec2, middle: f32) {
    let key = pen.context.game.body_key(body);
    let is_chosen = pen.context.game.is_chosen(body);
    let half = (pen.width(key) / 2.0).ceil() + 5.0;
    let top = left + Vec2::X * if middle > 0.0 { middle.min(PANEL - INSET - half - 1.0) } else { half };
    if is_chosen {
        let glow = Sprite::new(pen.context.art.glow, top + vec2(0.0, 6.0)).scale(vec2(0.75, 0.375));
        pen.batch.push(glow.tint(palette::BODIES[body]));
    }
    pen.keycap(key, top, is_chosen);
}

fn draw_figure(pen: &mut Pen, icon: Frame, figure: impl Display, corner: Vec2) {
    pen.icon(icon, corner + vec2(4.0, 4.0));
    pen.write(figure, corner + vec2(11.0, 1.0), palette::MARBLE);
}
