//! Draws out of sight with every pipeline that play needs, which keeps the compiling out of a fight.

use hecatia_engine::app::Window;
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Batch, Camera, Color, Effect, Filter, Order, Sprite};
use hecatia_engine::{Error, UVec2, Vec2};

use super::art::Art;
use super::space::ZOOM;

pub fn draw(window: &mut Window, art: &Art) -> Result<(), Error> {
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

    let target = window.atlas().add_target(UVec2::splat(16), Vec2::ZERO, Filter::Sharp)?;
    window.draw_to(target, Some(Color::CLEAR), &Vec::from_iter(&batches))?;
    window.atlas().remove(target.frame());
    window.draw_stage(&Stage::default(), &[]).map(drop)
}
