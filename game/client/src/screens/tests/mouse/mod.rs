//! The screens, worked by the mouse alone, at the places where they draw things.

mod every_screen;
mod using;

use std::cell::RefCell;

use hecatia_engine::draw::{Atlas, Batch, Camera, Order};
use hecatia_engine::input::MouseButton;
use hecatia_engine::{Vec2, vec2};

use super::*;
use crate::pointer::{Hotspot, Target};
use crate::views::DrawContext;
use crate::views::art::Art;
use crate::views::pen::Pen;
use crate::views::space::{FrameBeatTime, ZOOM};

thread_local! {
    static ART: RefCell<Art> = RefCell::new(Art::new(&mut Atlas::new(), &assets().data, true).unwrap());
}

/// A frame passes, and the screens are drawn.
fn frame(game: &mut Game) {
    game.advance(game.run.session.now + Micros::from_millis(16));
    ART.with_borrow_mut(|art| {
        art.use_content(&game.run.session.content);
        let batch = &mut Batch::new(Order::AsPushed);
        batch.set_camera(Camera::default().zoom(ZOOM));
        let context = DrawContext { game: &game.state(), art, clock: FrameBeatTime::of(&game.state()) };
        game.screens.draw(&mut Pen { context, batch });
    });
    game.clear_events();
}

fn mouse(game: &mut Game, event: EventKind) {
    game.handle(game.run.session.now, event);
    frame(game);
}

/// Waits until no screen is ignoring input, and then moves the mouse in a corner.
fn take_mouse(game: &mut Game) {
    game.advance(game.run.session.now + Micros::from_millis(1100));
    for x in [20.0, 1.0] {
        mouse(game, EventKind::MouseMoved(vec2(x, 719.0)));
    }
}

fn spot_of(game: &Game, target: Target) -> Option<Hotspot> {
    game.input.pointer.hotspots().iter().rfind(|spot| spot.target == target).copied()
}

/// Returns a point of `target` that nothing else covers.
fn place_of(game: &Game, target: Target) -> Vec2 {
    let spot = spot_of(game, target).unwrap_or_else(|| panic!("no {target:?} in {:?}", game.screens));
    let hotspots = game.input.pointer.hotspots();
    let is_clear = |place: &Vec2| {
        let top = hotspots.iter().rfind(|it| place.cmpge(it.min).all() && place.cmplt(it.max).all());
        let is_on_canvas = place.min_element() >= 0.0 && place.cmplt(Demo::canvas().size.as_vec2()).all();
        is_on_canvas && top.is_some_and(|it| it.target == target)
    };
    let mut places = [0.5, 0.15].into_iter().map(|x| spot.min + (spot.max - spot.min) * vec2(x, 0.5));
    places.find(is_clear).unwrap_or_else(|| panic!("{target:?} is hidden in {:?}", game.screens))
}

fn hover(game: &mut Game, target: Target) -> Vec2 {
    let place = place_of(game, target);
    mouse(game, EventKind::MouseMoved(place));
    place
}

fn click_at(game: &mut Game, button: MouseButton, place: Vec2) {
    mouse(game, EventKind::MousePressed(button, place));
    mouse(game, EventKind::MouseReleased(button, place));
}

fn click(game: &mut Game, target: Target) {
    let place = hover(game, target);
    click_at(game, MouseButton::Left, place);
}

fn right_click(game: &mut Game) {
    click_at(game, MouseButton::Right, Vec2::ONE);
}

/// Positive lines are down a list.
fn scroll(game: &mut Game, lines: f32) {
    mouse(game, EventKind::Wheel(vec2(0.0, -lines)));
}
