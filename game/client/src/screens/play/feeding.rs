//! Feeding during play, with a body's key and the feed key.

use hecatia_sim::units::{Body, Trio};

use crate::GameState;
use crate::input::{Action, InputContext, Scheme};
use crate::screens::Context;
use crate::words::{explain, phrase};

/// Feeds the chosen bodies. If no key singles anybody out, the hungriest eats.
pub fn press_feed(scheme: Scheme, cx: &mut Context) {
    let chosen = Trio::from_fn(|body| cx.state().is_chosen(body));
    match (scheme, chosen.0) {
        (Scheme::Chord, [false, false, false]) => cx.notify(how_to_feed(&cx.state())),
        (Scheme::Latched | Scheme::DancePad, [true, true, true]) | (_, [false, false, false]) => {
            if let Some(body) = cx.run.session.party().hungriest() {
                feed(body, cx);
            }
        }
        _ => {
            for body in Body::ALL.into_iter().filter(|&body| chosen[body]) {
                feed(body, cx);
            }
        }
    }
}

/// Feeds a body whose key goes down after the feed key, since the keys of a chord may come in either order.
pub fn press_body_key(action: Action, cx: &mut Context) {
    let is_feeding =
        cx.input.down.iter().any(|&down| cx.input.action(down, InputContext::Shared) == Some(Action::Feed));
    for body in Body::ALL {
        let is_her_key = action == Action::Body(body) || action == Action::Everyone;
        if is_feeding && is_her_key && !cx.run.session.is_held(body) {
            let hint = how_to_feed(&cx.state());
            cx.outbox.notices.retain(|notice| notice.text != hint);
            feed(body, cx);
        }
    }
}

pub fn feed(body: Body, cx: &mut Context) {
    let words = cx.words();
    if let Err(refusal) = cx.run.session.feed(body) {
        cx.refuse(explain(refusal, words));
    }
}

fn how_to_feed(game: &GameState) -> String {
    let words = game.words();
    let [hell, earth, moon] = Body::ALL.map(|body| game.body_key(body));
    let feed = game.input.label(Action::Feed);
    phrase!(
        words,
        "To feed a body, press {feed} with her key: {hell}, {earth} or {moon}",
        feed,
        hell,
        earth,
        moon
    )
    .to_string()
}
