//! Batches that need every pipeline that play does. Drawing them out of sight keeps the compiling out of a fight.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Camera, Color, Effect, Order, Sprite};

use super::art::Art;
use super::space::ZOOM;

pub fn batches(art: &Art) -> Vec<Batch> {
    let plain = Sprite::new(art.glow, Vec2::ZERO);
    let looks = [plain, plain.tint(Color::BLACK), plain.flash(1.0)];
    let sprites = looks.into_iter().flat_map(|sprite| [sprite, sprite.scale(Vec2::NEG_ONE)]);
    let mut batches = Vec::new();
    // A window's size decides whether the zoom comes out whole.
    for (sprite, zoom) in sprites.flat_map(|sprite| [(sprite, ZOOM), (sprite, ZOOM + 0.5)]) {
        let mut batch = Batch::new(Order::AsPushed);
        batch.set_camera(Camera::default().zoom(zoom));
        batch.push(sprite);
        batches.push(batch);
    }
    let mut last = Batch::new(Order::AsPushed);
    last.set_effects([Effect::bloom(1.0, 0.0), Effect::shock_wave(Vec2::ZERO, 1.0, 1.0, 0.0)]);
    batches.push(last);
    batches
}
