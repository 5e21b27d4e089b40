//! The purse on the HUD, and the obols that fly to it. It counts each as it lands.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Tile, Trio};

use super::pen::Pen;
use super::room::broke_at;
use super::space::{ROOM_VIEW, SCREEN, next_bar_line, scatter};
use super::{DrawContext, palette};

const MAX_COINS: usize = 64;
/// A larger gain is shared among this many coins, or fewer while many are in the air.
const COINS_A_GAIN: i32 = 10;
const PURSE: Vec2 = vec2(SCREEN.x - 62.0, ROOM_VIEW.y + 6.0);
/// The beats in which coins scatter, in which they fly, and between one's leaving and the next's.
const SCATTERS_FOR: f32 = 0.5;
const FLIES_FOR: f32 = 0.6;
const STAGGER: f32 = 0.06;
/// A stone's coins wait this many beats, so as not to hide its burst.
const AFTER_THE_BURST: f32 = 0.2;
/// The beats for which the sum of the last gains is shown.
const GAIN_STAYS: f32 = 3.0;

pub struct Purse {
    coins: Vec<Coin>,
    /// The obols that have lately landed, and the room's beat at which the last did.
    gain: (i32, f64),
    /// The place on the screen over each head. A coin is faint while it passes a body.
    heads: Trio<Vec2>,
}

struct Coin {
    worth: i32,
    born: f64,
    from: Vec2,
    /// Where it comes to rest before it flies, and its age when it leaves.
    rest: Vec2,
    leaves: f32,
}

impl Purse {
    pub fn new() -> Self {
        Self { coins: Vec::with_capacity(MAX_COINS), gain: (0, f64::NEG_INFINITY), heads: Trio::default() }
    }

    pub fn clear(&mut self) {
        self.coins.clear();
        self.gain = (0, f64::NEG_INFINITY);
    }

    /// Spills the frame's gains. A stone's obols come out of it as it bursts, and others from whoever found them.
    pub fn collect(
        &mut self,
        DrawContext { game, clock, .. }: DrawContext,
        head_of: impl Fn(EventSubject) -> Vec2,
    ) {
        self.heads = Trio::from_fn(|body| head_of(EventSubject::Body(body)));
        // The room's clock stands still under a screen, so coins would never land.
        if game.open_screens > 0 {
            return;
        }
        let session = &game.run.session;
        let mut stones = session.sim().into_iter().flat_map(|sim| {
            sim.events.iter().filter_map(move |event| match *event {
                RoomEvent::StoneFell { at } => Some((at, broke_at(sim, at))),
                _ => None,
            })
        });
        for event in &session.party().events {
            let PartyEventKind::Obols(obols) = event.kind else { continue };
            let (source, wait) = match stones.next() {
                Some((tile, fell)) => {
                    (EventSubject::At(tile), (-clock.since(next_bar_line(fell))).max(0.0) + AFTER_THE_BURST)
                }
                None => (event.subject, 0.0),
            };
            self.spill(obols, head_of(source) + Vec2::Y * 10.0, clock.room + f64::from(wait));
        }
    }

    /// Returns the obols that are the party's already, but have not yet landed.
    pub fn in_flight(&self) -> i32 {
        self.coins.iter().map(|coin| coin.worth).sum()
    }

    pub fn draw(&mut self, pen: &mut Pen) {
        let DrawContext { game, art, clock } = pen.context;
        let is_calm = game.profile.settings.calm;
        let age = |coin: &Coin| (clock.room - coin.born) as f32;
        for coin in self.coins.extract_if(.., |coin| age(coin) >= coin.leaves + FLIES_FOR) {
            let is_recent = clock.room - self.gain.1 < GAIN_STAYS.into();
            self.gain = (coin.worth + if is_recent { self.gain.0 } else { 0 }, clock.room);
        }
        let since_gain = (clock.room - self.gain.1) as f32;
        let hop = if since_gain < 0.08 && !is_calm { Vec2::Y } else { Vec2::ZERO };
        pen.fill(PURSE - vec2(7.0, 4.0), vec2(66.0, 9.0), palette::INK);
        pen.icon(art.icons.obol.frame(0), PURSE - hop);
        let shown = (game.run.session.party().pack.obols - self.in_flight()).max(0);
        pen.write(
            shown,
            PURSE + vec2(7.0, -3.0) - hop,
            if since_gain < 1.0 { palette::GOLD } else { palette::MARBLE },
        );
        if since_gain < GAIN_STAYS {
            pen.text(format_args!("+{}", self.gain.0), PURSE + vec2(57.0, -3.0), palette::GOLD, Align::Right);
        }
        for coin in self.coins.iter().filter(|coin| age(coin) >= 0.0) {
            let at = coin.place(age(coin)).round();
            let is_over_a_body = self
                .heads
                .0
                .iter()
                .any(|&head| (at - head - Vec2::Y * 22.0).abs().cmplt(vec2(10.0, 15.0)).all());
            if age(coin) > coin.leaves && !is_calm && !is_over_a_body {
                for (behind, size) in [(0.06, 0.12), (0.03, 0.18)] {
                    let trail = Sprite::new(art.glow, coin.place(age(coin) - behind));
                    pen.batch.push(trail.scale(Vec2::splat(size)).tint(palette::GOLD));
                }
            }
            let spin = if is_calm { 0.0 } else { (age(coin) + coin.leaves * 3.0) * 1.5 };
            let tint = Color::WHITE.faded(if is_over_a_body { 0.25 } else { 1.0 });
            pen.batch.push(Sprite::new(art.effects.obol.at(spin), at).tint(tint));
        }
    }

    fn spill(&mut self, obols: i32, from: Vec2, born: f64) {
        let count = obols.min((COINS_A_GAIN - self.coins.len() as i32 / 3).max(2));
        for index in (0..count).take(MAX_COINS - self.coins.len()) {
            let chance = |salt| scatter(Tile::new(index, born as i32), salt);
            let way = Vec2::from_angle((index as f32 + chance(0)) / count as f32 * TAU) * vec2(1.0, 0.6);
            self.coins.push(Coin {
                worth: obols * (index + 1) / count - obols * index / count,
                rest: from + Vec2::Y * 12.0 + way * (14.0 + 14.0 * chance(1)),
                leaves: SCATTERS_FOR + STAGGER * index as f32,
                born,
                from,
            });
        }
    }
}

impl Coin {
    fn place(&self, age: f32) -> Vec2 {
        let scattered = (age / SCATTERS_FOR).min(1.0);
        let flown = ((age - self.leaves) / FLIES_FOR).max(0.0);
        let height = 14.0 * (scattered * PI).sin() + 16.0 * (flown * PI).sin();
        self.from.lerp(self.rest, scattered.sqrt()).lerp(PURSE, flown * flown) - Vec2::Y * height
    }
}
