//! Animates and draws the three bodies on the stage, with their planets.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{CourseKind, CueVerdict, Dodge, HallwayEvent, place_in_file};
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::units::{Body, Trio};

use super::context::{StageContext, ramp};
use super::effects::StageEffects;
use super::pose::{BodyPuppet, PuppetFace, PuppetMotion};
use super::theme::ThemeArt;
use crate::views::context::flash;
use crate::views::palette;
use crate::views::space::FrameBeatTime;

const TALL: f32 = 285.0;
const HOP_HEIGHT: f32 = 96.0;
/// The share of a hop's height that a body keeps between two held hops.
const GLIDE: f32 = 0.78;
/// The fewest beats that a move lasts, however late it starts.
const SHORTEST_MOVE: f64 = 0.7;
const LONG_AGO: f64 = -1e9;
const LINKS: i32 = 9;

#[derive(Default)]
pub struct StageAvatars(Trio<Avatar>);

/// A hop or a duck, from one beat of the room to another.
#[derive(Clone, Copy)]
struct Span {
    dodge: Dodge,
    from: f64,
    to: f64,
}

struct Avatar {
    /// The last two moves, the newest last. One may begin before the other is over.
    moves: [Option<Span>; 2],
    hop: f32,
    rise: f32,
    duck: f32,
    /// Her planets' height, which lags behind hers.
    trail: f32,
    /// The groove's level, eased so that her planets never jump.
    groove: f32,
    landed_at: f64,
    hurt_at: f64,
    cast_at: f64,
    glad_at: f64,
}

impl Default for Avatar {
    fn default() -> Self {
        let [landed_at, hurt_at, cast_at, glad_at] = [LONG_AGO; 4];
        Self {
            moves: [None; 2],
            hop: 0.0,
            rise: 0.0,
            duck: 0.0,
            trail: 0.0,
            groove: 0.0,
            landed_at,
            hurt_at,
            cast_at,
            glad_at,
        }
    }
}

impl StageAvatars {
    pub fn on_event(&mut self, event: HallwayEvent, view: StageContext) {
        match event {
            HallwayEvent::Moved { body, dodge, beat, at } => {
                let from = FrameBeatTime::beats(&view.base.game.run.session, at).max(view.now() - 0.03);
                let span = Span { dodge, from, to: (beat.0 as f64 + 1.0).max(from + SHORTEST_MOVE) };
                self.0[body].moves = [self.0[body].moves[1], Some(span)];
            }
            HallwayEvent::Judged { body, hazard, verdict, .. } if verdict != CueVerdict::Missed => {
                self.0[body].glad_at = view.now();
                if view.march.course.hazards[hazard].is_foe {
                    self.0[body].cast_at = view.now();
                }
            }
            _ => {}
        }
    }

    pub fn on_party_event(&mut self, event: PartyEvent, view: StageContext) {
        match (event.subject, event.kind) {
            (EventSubject::Body(body), PartyEventKind::Hurt { .. } | PartyEventKind::Fell) => {
                self.0[body].hurt_at = view.now()
            }
            (
                EventSubject::Body(body),
                PartyEventKind::Healed(_) | PartyEventKind::Revived | PartyEventKind::Ate,
            ) => self.0[body].glad_at = view.now() + 1.0,
            _ => {}
        }
    }

    /// Returns the top of a body's head, on the canvas.
    pub fn head_of(&self, body: Body, view: StageContext) -> Vec2 {
        view.feet(body) - Vec2::Y * (TALL + self.height_of(body) - self.0[body].duck * 110.0)
    }

    /// Returns how far off the floor a body is, in pixels.
    pub fn height_of(&self, body: Body) -> f32 {
        self.0[body].hop * HOP_HEIGHT
    }

    pub fn animate(&mut self, view: StageContext, elapsed: f32, effects: &mut StageEffects) {
        for body in Body::ALL {
            let avatar = &mut self.0[body];
            let mut hop = 0.0_f32;
            let mut duck = 0.0_f32;
            for span in avatar.moves.into_iter().chain([waited_for(body, view)]).flatten() {
                let share = view.since(span.from) / (span.to - span.from) as f32;
                let arc = (share.clamp(0.0, 1.0) * PI).sin().max(0.0).powf(0.8);
                match span.dodge {
                    Dodge::Hop if arc > hop => {
                        hop = arc;
                        avatar.rise = (share * PI).cos();
                    }
                    Dodge::Hop => {}
                    Dodge::Duck => {
                        duck = duck.max(
                            ramp(view.since(span.from), -0.04, 0.16) * ramp(view.since(span.to), 0.2, -0.06),
                        )
                    }
                }
            }
            // Holding through a wide hazard keeps her in the air.
            if let [Some(first), Some(second)] = avatar.moves
                && [first.dodge, second.dodge] == [Dodge::Hop; 2]
                && (second.from - first.to).abs() < 0.01
                && view.since(first.to).abs() < 0.5
                && avatar.hop > 0.5
            {
                hop = hop.max(GLIDE);
            }
            if avatar.hop >= 0.1 && hop < 0.1 {
                avatar.landed_at = view.now();
                effects.raise_dust(view, body, 4);
            } else if avatar.duck < 0.5 && duck >= 0.5 {
                effects.raise_dust(view, body, 3);
            } else if view.pace > 0.5 && hop == 0.0 && (view.since(view.now().floor())) < elapsed {
                effects.raise_dust(view, body, 1);
            }
            avatar.groove +=
                (view.march.party.groove.level() as f32 - avatar.groove) * (1.0 - (-3.0 * elapsed).exp());
            avatar.hop = hop;
            avatar.duck = duck * (1.0 - hop);
            avatar.trail += (hop * HOP_HEIGHT - duck * 90.0 - avatar.trail) * (1.0 - (-5.0 * elapsed).exp());
        }
    }

    pub fn draw(&self, view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
        for (body, avatar) in self.0.iter() {
            let size = if view.march.party.is_standing(body) { 1.0 - 0.3 * avatar.hop } else { 0.5 };
            stage.push_puppet(&theme.props.shadow, Placement::at(view.feet(body)).scale(Vec2::splat(size)));
            if view.base.game.run.session.is_steered(body) && !view.march.options.follows_leader {
                let pool = Placement::at(view.feet(body)).scale(vec2(1.7, 0.4)).tint(palette::BODIES[body]);
                stage.push(&theme.glow, pool.additive());
            }
        }
        // Every planet goes behind every body.
        let placements = Trio::from_fn(|body| self.0[body].pose(body, view, &mut theme.heroes[body]));
        for (body, avatar) in self.0.iter().filter(|&(body, _)| view.march.party.is_standing(body)) {
            let hero = &theme.heroes[body];
            avatar.draw_planets(body, hero.puppet.pivot(hero.head, placements[body]), view, theme, stage);
        }
        for (body, avatar) in self.0.iter() {
            if view.march.party.is_standing(body) {
                stage.push_puppet(&theme.heroes[body].puppet, placements[body]);
            } else {
                let bob = 8.0 * (view.base.clock.cycle(2.0) * TAU).sin();
                let orb = view.above(view.places[body], 130.0 + bob + avatar.trail);
                stage.push(
                    &theme.glow,
                    orb.scale(Vec2::splat(1.5)).tint(palette::BODIES[body].faded(0.8)).additive(),
                );
                stage.push_puppet(&theme.planets[body], orb.scale(Vec2::splat(1.4)).unlit());
            }
        }
    }
}

/// Returns a move that was made while the march waited, so that the body repeats it over the hazard.
fn waited_for(body: Body, view: StageContext) -> Option<Span> {
    let step = view.travelled.floor() as i32;
    let note = view.march.cue(step, body).filter(|_| view.march.is_patient(step))?;
    let from = view.now() - f64::from(view.travelled.fract());
    note.verdict.filter(|_| view.pace > 0.5).map(|_| Span { dodge: note.dodge, from, to: from + 1.0 })
}

impl Avatar {
    fn pose(&self, body: Body, view: StageContext, hero: &mut BodyPuppet) -> Placement {
        let swell =
            |at: f64, beats: f32| ((view.since(at) / beats).clamp(0.0, 1.0).sqrt() * PI).sin().max(0.0);
        let is_resting =
            view.march.course.setting == CourseKind::Camp && view.pace < 0.1 && body != Body::Moon;
        let face = match () {
            () if view.since(self.hurt_at) < 1.2 => PuppetFace::Hurt,
            () if view.since(self.glad_at) < 0.9 || is_resting => PuppetFace::Joy,
            () => PuppetFace::Plain,
        };
        let strides = if view.pace > 1.5 { view.base.clock.cycle(0.5) } else { view.travelled };
        hero.pose(PuppetMotion {
            beat: view.base.clock.cycle(1.0),
            stride: strides + place_in_file(body) as f32 / 2.0,
            jog: view.pace.min(1.0),
            hop: self.hop,
            rise: self.rise,
            duck: self.duck,
            recoil: swell(self.hurt_at, 0.9),
            cast: swell(self.cast_at, 0.8),
            face,
        });

        let squash = 0.09 * swell(self.landed_at, 0.3) - 0.06 * self.hop * self.rise.abs();
        view.above(view.places[body], self.hop * HOP_HEIGHT)
            .scale(vec2(1.0 + squash * 0.4, 1.0 - squash))
            .rotation(0.06 * (view.pace - 1.0).max(0.0))
            .mirrored(view.facing < 0.0)
            .tint(Color::WHITE.mix(palette::BLOSSOM, 0.6 * ramp(view.since(self.hurt_at), 1.2, 0.2)))
            .flash(flash(view.base.game) * ramp(view.since(self.hurt_at), 0.35, 0.1))
    }

    /// Draws her sisters' planets, on chains from her collar. They stream behind her as she goes, and
    /// with each level of the groove they glow, circle and blaze.
    fn draw_planets(
        &self,
        body: Body,
        collar: Vec2,
        view: StageContext,
        theme: &ThemeArt,
        stage: &mut Stage,
    ) {
        let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
        let jog = view.pace.min(1.5);
        for (sister, (still, moving)) in
            sisters.zip([(vec2(-62.0, 160.0), vec2(-74.0, 166.0)), (vec2(62.0, 118.0), vec2(-68.0, 112.0))])
        {
            let sway = (view.base.clock.cycle(2.0) + sister as usize as f32 / 3.0) * TAU;
            let away =
                still.lerp(moving, jog.min(1.0)) + vec2(3.0 * sway.cos(), 6.0 * sway.sin() + self.trail);
            let [glows, circles, blazes] = [0.0, 1.0, 2.0].map(|level| (self.groove - level).clamp(0.0, 1.0));
            let place_at = |turn: f32| {
                view.feet(body)
                    + (away + Vec2::from_angle(turn) * vec2(30.0, 20.0) * circles) * vec2(view.facing, -1.0)
            };
            let planet = place_at(sway);
            for behind in (0..=(3.0 * circles + 5.0 * blazes).round() as i32).filter(|_| glows > 0.05) {
                let left = 1.0 - behind as f32 / 9.0;
                let streaming = Vec2::X * view.facing * jog * 9.0 * behind as f32;
                let glow = Placement::at(place_at(sway - 0.3 * behind as f32) - streaming)
                    .scale(Vec2::splat(0.8 * left));
                stage.push(&theme.glow, glow.tint(palette::BODIES[sister].faded(glows * left)).additive());
            }
            let along = |share: f32| collar.lerp(planet, share) + Vec2::Y * 16.0 * (share * PI).sin();
            for share in (1..=LINKS).map(|link| link as f32 / (LINKS + 1) as f32) {
                let angle = (along(share + 0.05) - along(share)).to_angle();
                stage.push_puppet(&theme.link, Placement::at(along(share)).rotation(angle));
            }
            stage.push_puppet(&theme.planets[sister], Placement::at(planet).scale(Vec2::splat(0.75)));
        }
    }
}
