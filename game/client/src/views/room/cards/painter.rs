//! Draws one bullet, or what it turns into when its card ends.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{BulletShape, Hue};
use hecatia_sim::room::CardState;
use hecatia_sim::units::Tile;

use super::{CardView, boss, ease_out, palette};
use crate::views::space::{corner, scatter};

/// A bullet's sprite has three texels for every two of the room's pixels.
const TEXEL: f32 = 2.0 / 3.0;
/// The beats that bullets take to go after a break, and after her defeat.
const AFTER_A_BREAK: f32 = 2.75;
const AFTER_DEFEAT: f32 = 9.0;
/// One bullet in so many becomes an obol.
const BULLETS_AN_OBOL: i32 = 3;

#[derive(Clone, Copy)]
pub struct Bullet {
    pub shape: BulletShape,
    pub color: Color,
    pub at: Vec2,
    /// The way that it is going.
    pub heading: Vec2,
    pub size: f32,
    pub opacity: f32,
}

pub struct BulletPainter<'a> {
    pub batch: &'a mut Batch,
    view: CardView<'a>,
    /// The corners of the room.
    bounds: [Vec2; 2],
    count: i32,
}

impl<'a> BulletPainter<'a> {
    pub fn new(view: CardView<'a>, batch: &'a mut Batch) -> Self {
        Self { batch, view, bounds: [Tile::default(), view.room.sim.room.size()].map(corner), count: 0 }
    }

    /// Whether the card is over and its bullets have gone.
    pub fn is_spent(&self) -> bool {
        self.dissolved() >= 1.0
    }

    pub fn draw(&mut self, bullet: Bullet) {
        if bullet.at.cmplt(self.bounds[0]).any() || bullet.at.cmpgt(self.bounds[1]).any() {
            return;
        }
        self.count += 1;
        match self.view.fight.state {
            CardState::Entering | CardState::Casting => self.paint(bullet),
            CardState::Broken if self.view.fight.is_clean && self.count % BULLETS_AN_OBOL == 0 => {
                self.turn_to_obol(bullet)
            }
            CardState::Broken | CardState::Defeated => self.turn_to_petal(bullet),
        }
    }

    fn dissolved(&self) -> f32 {
        match self.view.fight.state {
            CardState::Entering | CardState::Casting => 0.0,
            CardState::Broken => self.view.age / AFTER_A_BREAK,
            CardState::Defeated => self.view.age / AFTER_DEFEAT,
        }
    }

    fn paint(&mut self, Bullet { shape, color, at, heading, size, opacity }: Bullet) {
        let art = self.view.room.art;
        let strip = art.cards.bullet(shape);
        let angle = match shape {
            BulletShape::Orb
            | BulletShape::Ring
            | BulletShape::Lantern
            | BulletShape::Heart
            | BulletShape::Planet
            | BulletShape::Door
            | BulletShape::Dancer => 0.0,
            BulletShape::Star => (at.x + at.y) / 14.0,
            BulletShape::Rice
            | BulletShape::Flame
            | BulletShape::Petal
            | BulletShape::Leaf
            | BulletShape::Shard
            | BulletShape::Talisman
            | BulletShape::Butterfly => heading.to_angle(),
        };
        let part =
            |index| Sprite::new(strip.frame(index), at).scale(Vec2::splat(size * TEXEL)).rotation(angle);
        let halo = if is_large(shape) { 0.9 } else { 0.3 };
        self.batch.extend([
            Sprite::new(art.glow, at)
                .scale(Vec2::splat(halo * size))
                .tint(color.faded(0.7 * opacity))
                .additive(),
            part(0).tint(color.faded(opacity)),
            part(1).tint(Color::WHITE.faded(opacity)),
        ]);
    }

    /// It hangs for a moment, and then flies to the purse.
    fn turn_to_obol(&mut self, bullet: Bullet) {
        let luck = scatter(Tile::new(self.count, 0), 1);
        let flown = ((self.dissolved() - 0.3 - 0.25 * luck) / 0.45).clamp(0.0, 1.0);
        let purse = self.bounds[1] - vec2(62.0, -6.0);
        let at = (bullet.at - Vec2::Y * 8.0 * ease_out(self.view.age * 2.0)).lerp(purse, flown * flown);
        let frame = self.view.room.art.effects.obol.at((self.view.age + luck).fract());
        self.batch.extend((flown < 1.0).then(|| Sprite::new(frame, at)));
    }

    /// After her defeat it hangs until she bursts, and is blown outward by that.
    fn turn_to_petal(&mut self, bullet: Bullet) {
        let view = self.view;
        let is_the_end = view.fight.state == CardState::Defeated;
        let outward = bullet.at - view.feet_before(0.0);
        let wait = if is_the_end { outward.length() / 200.0 * boss::BURSTS_AT } else { 0.0 };
        let age = view.age - wait;
        if age < 0.0 {
            return self.paint(bullet);
        }
        let luck = scatter(Tile::new(self.count, 0), 2);
        let blown = if is_the_end { 50.0 * ease_out((view.age - boss::BURSTS_AT) / 4.0) } else { 0.0 };
        let drift =
            vec2(5.0 * (age * 2.0 + luck * TAU).sin() - 5.0 * (luck * TAU).sin(), age * (3.0 + 5.0 * luck));
        self.paint(Bullet {
            shape: BulletShape::Petal,
            color: bullet.color.mix(palette::IVORY, 0.7),
            at: bullet.at + drift + outward.normalize_or_zero() * blown * luck,
            heading: Vec2::from_angle(luck * TAU + age),
            size: 0.6 + 0.4 * luck,
            opacity: bullet.opacity * (2.0 - 2.0 * self.dissolved()).min(1.0),
        });
    }
}

/// Whether its sprite is that of a thing, and not of one bullet among many.
pub fn is_large(shape: BulletShape) -> bool {
    matches!(shape, BulletShape::Planet | BulletShape::Door | BulletShape::Dancer)
}

pub fn color_of(hue: Hue) -> Color {
    match hue {
        Hue::Red => Color::hex(0xff3d24),
        Hue::Orange => Color::hex(0xff8c1a),
        Hue::Gold => Color::hex(0xffd633),
        Hue::Green => Color::hex(0x5fe04a),
        Hue::Teal => Color::hex(0x2ee6c8),
        Hue::Blue => Color::hex(0x3d8bff),
        Hue::Violet => Color::hex(0x8c5cff),
        Hue::White => Color::hex(0xc4dcf5),
    }
}
