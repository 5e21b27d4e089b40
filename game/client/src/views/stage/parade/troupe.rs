//! The three bodies, who dance the player's steps. Each arrow has its own move.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::{DanceEvent, Judge, Judgement};
use hecatia_sim::units::{Body, Trio};
use strum::VariantArray;

use super::Moment;
use crate::parade::ParadePhase;
use crate::views::palette;
use crate::views::stage::context::ramp;
use crate::views::stage::pose::{DanceMove, PuppetFace, PuppetMotion};
use crate::views::stage::theme::ThemeArt;

/// In seconds. Steps that come quicker than a move lasts go round the three, so that each move can be seen.
const MOVE_LENGTH: f32 = 0.26;
const STUMBLE_LENGTH: f32 = 0.45;
/// How fast a body gets into a move and out of it, in e-folds a second.
const ATTACK: f32 = 34.0;
const RELEASE: f32 = 16.0;
const LINKS: i32 = 7;
/// What they do over the results, a move a stride.
const ENCORE: [DanceMove; 4] = [DanceMove::Left, DanceMove::Right, DanceMove::Down, DanceMove::Up];

#[derive(Default)]
pub struct Troupe {
    bodies: Trio<Performer>,
    /// For each dancer, when she last stepped and how many quick steps she has made.
    steps: [(f32, usize); 2],
}

#[derive(Default)]
struct Performer {
    /// Her move, and when it ends.
    doing: Option<(DanceMove, f32)>,
    /// How far she is into each move.
    weights: [f32; DanceMove::VARIANTS.len()],
    stumbles_until: f32,
    /// Her planets' height, which lags behind hers.
    trail: f32,
}

impl Troupe {
    pub fn follow(&mut self, moment: Moment) {
        let parade = moment.frame.parade;
        let now = moment.frame.age;
        for (player, dancer) in parade.dancers.iter().enumerate() {
            let bodies: &[Body] = match (parade.dancers.len(), player) {
                (1, _) => &[Body::Moon, Body::Earth, Body::Hell],
                (_, 0) => &[Body::Hell, Body::Earth],
                _ => &[Body::Moon, Body::Earth],
            };
            self.take_steps(&dancer.judge, player, bodies, now);
            if parade.phase == ParadePhase::Over && !dancer.has_failed() && moment.cycle(1.0) < 0.1 {
                for &body in bodies {
                    let turn = (moment.stride.floor() as i64 + body as i64).rem_euclid(ENCORE.len() as i64);
                    self.bodies[body].doing = Some((ENCORE[turn as usize], now + MOVE_LENGTH));
                }
            }
        }
        for performer in &mut self.bodies.0 {
            performer.doing.take_if(|doing| doing.1 < now);
            for (&dance_move, weight) in DanceMove::VARIANTS.iter().zip(&mut performer.weights) {
                let (goal, rate) = if performer.doing.is_some_and(|it| it.0 == dance_move) {
                    (1.0, ATTACK)
                } else {
                    (0.0, RELEASE)
                };
                *weight = goal + (*weight - goal) * (-rate * moment.frame.elapsed).exp();
            }
            performer.trail +=
                (performer.height() - performer.trail) * (1.0 - (-20.0 * moment.frame.elapsed).exp());
        }
    }

    fn take_steps(&mut self, judge: &Judge, player: usize, bodies: &[Body], now: f32) {
        // Whoever has nothing else to do keeps the pose of a hold.
        if let Some(hold) = judge.active_holds().next() {
            for &body in bodies {
                self.bodies[body].doing.take_if(|doing| doing.1 < now);
                self.bodies[body].doing.get_or_insert((DanceMove::of_lane(hold.lane), now));
            }
        }
        for &event in &judge.events {
            match event {
                DanceEvent::Judged(row) if row.judgement != Judgement::Miss => {
                    let (last, quick) = &mut self.steps[player];
                    let is_alone = now - std::mem::replace(last, now) < MOVE_LENGTH && row.arrows == 1;
                    *quick = if is_alone { *quick + 1 } else { 0 };
                    let dance_move = if row.arrows > 1 {
                        DanceMove::Jump
                    } else {
                        DanceMove::of_lane(judge.notes[row.note].lane)
                    };
                    let movers = if is_alone { &bodies[*quick % bodies.len()..][..1] } else { bodies };
                    for &body in movers {
                        self.bodies[body].doing = Some((dance_move, now + MOVE_LENGTH));
                    }
                }
                DanceEvent::Judged(_) | DanceEvent::LetGo(_) | DanceEvent::MineHit(_) => {
                    self.bodies[bodies[0]].stumbles_until = now + STUMBLE_LENGTH;
                }
                DanceEvent::Stepped(_) | DanceEvent::Held(_) => {}
            }
        }
    }

    pub fn draw(&self, moment: Moment, theme: &mut ThemeArt, stage: &mut Stage) {
        let placements = Trio::from_fn(|body| self.bodies[body].pose(body, moment, theme));
        for (body, performer) in self.bodies.iter() {
            let feet = moment.above(moment.frame.places[body as usize], 0.0);
            stage.push_puppet(
                &theme.props.shadow,
                Placement::at(feet).scale(Vec2::splat(1.0 - performer.height() / 300.0)),
            );
            let hero = &theme.heroes[body];
            performer.draw_planets(
                body,
                hero.puppet.pivot(hero.head, placements[body]),
                moment,
                theme,
                stage,
            );
        }
        for body in Body::ALL {
            stage.push_puppet(&theme.heroes[body].puppet, placements[body]);
        }
    }
}

impl Performer {
    fn height(&self) -> f32 {
        DanceMove::VARIANTS
            .iter()
            .zip(self.weights)
            .map(|(dance_move, weight)| dance_move.lift() * weight)
            .sum()
    }

    fn pose(&self, body: Body, moment: Moment, theme: &mut ThemeArt) -> Placement {
        let stumble = ((self.stumbles_until - moment.frame.age) / STUMBLE_LENGTH).clamp(0.0, 1.0);
        let has_failed = moment.frame.parade.failed_at.is_some();
        let face = match () {
            () if stumble > 0.0 || has_failed => PuppetFace::Hurt,
            () if self.doing.is_some_and(|it| {
                it.0.lift() > 0.0 || moment.share_of(2) > 0.5 && it.0 == DanceMove::Down
            }) =>
            {
                PuppetFace::Joy
            }
            () => PuppetFace::Plain,
        };
        let motion = PuppetMotion {
            beat: moment.cycle(1.0),
            stride: moment.cycle(1.0),
            jog: moment.jog,
            hop: 0.0,
            rise: 0.0,
            duck: if has_failed { 0.8 * (1.0 - moment.jog) } else { 0.0 },
            recoil: (stumble.powi(2) * PI).sin().max(0.0),
            cast: 0.0,
            face,
        };
        theme.heroes[body].dance(motion, self.weights);
        Placement::at(moment.above(moment.frame.places[body as usize], self.height()))
            .tint(Color::WHITE.mix(palette::BLOSSOM, 0.6 * ramp(stumble, 0.0, 0.6)))
    }

    /// Her sisters' planets swing on chains from her collar, higher as the festival grows.
    fn draw_planets(&self, body: Body, collar: Vec2, moment: Moment, theme: &ThemeArt, stage: &mut Stage) {
        let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
        for (sister, away) in sisters.zip([vec2(-70.0, 168.0), vec2(-62.0, 114.0)]) {
            let (rise, swing) = ((moment.cycle(2.0) + f32::from(sister as u8) / 3.0) * TAU).sin_cos();
            let x = moment.frame.places[body as usize] + away.x + 5.0 * swing;
            let planet = moment.above(x, away.y + (6.0 + 3.0 * moment.festivity) * rise + self.trail);
            let along = |share: f32| collar.lerp(planet, share) + Vec2::Y * 16.0 * (share * PI).sin();
            for share in (1..=LINKS).map(|link| link as f32 / (LINKS + 1) as f32) {
                stage.push_puppet(
                    &theme.link,
                    Placement::at(along(share)).rotation((along(share + 0.05) - along(share)).to_angle()),
                );
            }
            stage.push_puppet(&theme.planets[sister], Placement::at(planet).scale(Vec2::splat(0.7)));
        }
    }
}
