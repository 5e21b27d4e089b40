//! A whole game: an arena shooter on the beat, with a Tiled map, Aseprite sprites, a font, sound files and bloom.

use std::time::Duration;

use hecatia_engine::app::{self, Window, WindowSettings};
use hecatia_engine::audio::{Music, Player, Sound};
use hecatia_engine::draw::*;
use hecatia_engine::input::{EventKind, MouseButton};
use hecatia_engine::music::{Beat, Grid};
use hecatia_engine::{Error, Vec2, vec2};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const GOLD: Color = Color::hex(0xffa830);
const PINK: Color = Color::hex(0xff3c84);
const CYAN: Color = Color::hex(0x28c0ff);
/// From an actor's feet, where it stands, to its chest.
const CHEST: Vec2 = vec2(0.0, -12.0);
const NOVA_GEMS: u32 = 8;
const HELP: &str = "WASD moves. Hold the left button to fire.
Right-click on the beat for a nova. Gems recharge it.\n\nClick to play";

fn main() -> Result<(), Error> {
    let (canvas, mut atlas) = (Canvas::new(640, 360), Atlas::new());
    let assets = Assets {
        map: TiledMap::open(&mut atlas, format!("{ASSETS}/arena.tmx"))?,
        hero: Aseprite::open(&mut atlas, format!("{ASSETS}/hero.aseprite"), vec2(16.0, 29.0))?,
        foe: Aseprite::open(&mut atlas, format!("{ASSETS}/foe.aseprite"), vec2(16.0, 29.0))?,
        font: Font::load(&mut atlas, format!("{ASSETS}/Inter.ttf"), 15.0)?.with_weight(800.0),
        shot: Sound::load(format!("{ASSETS}/shot.wav"))?.volume(0.6),
        hit: Sound::load(format!("{ASSETS}/hit.wav"))?.voices(3),
        pickup: Sound::load(format!("{ASSETS}/pickup.wav"))?.voices(2),
    };
    let music = Music::load(format!("{ASSETS}/loop.ogg"), 120.0)?;
    let start = assets.map.object("start")?.position;

    app::run(WindowSettings::new("Game", canvas), &atlas, |window| {
        let (mut audio, mut game) = (Player::start(music), Game { hero: start, ..Game::default() });
        let [mut ground, mut lights, mut hud] = [Order::AsPushed; 3].map(Batch::new);
        let mut actors = Batch::new(Order::ByY);
        lights.set_blend(Blend::Add);
        window.set_pointer_visible(false);
        while window.is_open() {
            let (now, seconds) = (audio.beat().0 as f32, window.frame_time().as_secs_f32());
            let is_new_beat = now.floor() > game.now.floor();
            game.now = now;
            game.aim = window.mouse().unwrap_or(game.aim);
            if game.hearts > 0 {
                if is_new_beat {
                    game.step_foes(&assets.map);
                }
                game.walk(125.0 * window.movement(), seconds, &assets.map);
                game.attack(window, &mut audio, &assets);
                game.collide(seconds, &mut audio, &assets);
                game.gather(seconds, &mut audio, &assets);
            } else if game.safe_until < now && window.was_pressed(MouseButton::Left) {
                game = Game { now, hero: start, hearts: 5, charge: NOVA_GEMS, ..Game::default() };
                audio.muffle(false);
                while window.next_event().is_some() {} // Forgets the title's clicks.
            }

            let shake = 5.0 * (game.safe_until - now - 2.0).clamp(0.0, 1.0);
            for batch in [&mut ground, &mut actors, &mut lights] {
                batch.clear();
                batch.set_camera(Camera::at(shake * Vec2::from_angle(40.0 * now)));
            }
            hud.clear();
            for layer in assets.map.layers() {
                let batch = if layer.name() == "walls" { &mut actors } else { &mut ground };
                layer.push_visible(batch, &canvas, game.time());
            }
            game.draw_actors(&mut actors, &assets, window.movement())?;
            game.draw_lights(&mut lights);
            game.draw_hud(&mut hud, &assets.font);
            window.draw(&[&ground, &actors, &lights, &hud])?;
        }
        Ok(())
    })
}

struct Assets {
    map: TiledMap,
    hero: Aseprite,
    foe: Aseprite,
    font: Font,
    shot: Sound,
    hit: Sound,
    pickup: Sound,
}

/// All times are in beats of the music, as it is heard.
#[derive(Default)]
struct Game {
    now: f32,
    hero: Vec2,
    aim: Vec2,
    hearts: u32,
    charge: u32,
    score: u32,
    beats_played: u32,
    /// The hero cannot be hurt again, nor a lost game restarted, until then.
    safe_until: f32,
    next_shot: Option<Beat>,
    /// Where and when it began. So too for `bursts`.
    nova: Option<(Vec2, f32)>,
    foes: Vec<Foe>,
    /// The place and velocity of each.
    shots: Vec<(Vec2, Vec2)>,
    gems: Vec<Vec2>,
    bursts: Vec<(Vec2, f32)>,
}

struct Foe {
    at: Vec2,
    goal: Vec2,
    size: f32,
    health: i32,
    flash: f32,
}

impl Game {
    fn wave(&self) -> u32 {
        1 + self.beats_played / 32
    }

    /// Hops each foe at the hero. More come on every other beat, until a wave's last two bars.
    fn step_foes(&mut self, map: &TiledMap) {
        let (beat, wave) = (self.beats_played, self.wave());
        for (index, foe) in self.foes.iter_mut().enumerate() {
            let swerve = Vec2::from_angle(0.8 * (index as f32 * 2.4).sin());
            let hop = (self.hero - foe.at).clamp_length_max(24.0 + 2.0 * wave as f32);
            foe.goal = foe.at + swerve.rotate(hop);
        }
        if beat.is_multiple_of(2) && beat % 32 < 24 {
            let gates = map.objects_of_class("foe").filter(|gate| gate.position.distance(self.hero) > 120.0);
            let gates: Vec<Vec2> = gates.map(|gate| gate.position).collect();
            for count in 0..=wave {
                let at = gates[(beat / 2 + count) as usize % gates.len()];
                let (size, health) = if count % 3 == 2 && beat % 4 == 2 { (2.0, 7) } else { (1.0, 1) };
                self.foes.push(Foe { at, goal: at, size, health, flash: 2.0 });
            }
        }
        self.beats_played += 1;
    }

    /// Moves along each axis by itself, so that the hero slides along walls.
    fn walk(&mut self, velocity: Vec2, seconds: f32, map: &TiledMap) {
        for axis in Vec2::AXES {
            let next = self.hero + axis * velocity * seconds;
            let feet = Rect::centred(next, vec2(10.0, 6.0));
            if !map.flag_within(feet, "solid") && !map.flag_within(feet, "water") {
                self.hero = next;
            }
        }
    }

    fn attack(&mut self, window: &mut Window, audio: &mut Player, assets: &Assets) {
        // The sound is booked for the next half beat, and the shots leave when it is heard.
        if self.next_shot.take_if(|beat| *beat <= audio.beat()).is_some() {
            let ahead = (self.aim - CHEST - self.hero).normalize_or(Vec2::X);
            let wings = 1 + self.wave() as i32 / 3;
            let fan = (-wings..=wings).map(|wing| Vec2::from_angle(0.13 * wing as f32).rotate(ahead));
            self.shots.extend(fan.map(|direction| (self.hero + 8.0 * direction, 340.0 * direction)));
        }
        if self.next_shot.is_none() && window.is_down(MouseButton::Left) {
            let note = assets.shot.pitch([1.0, 0.75, 1.5, 0.75][self.beats_played as usize % 4]);
            self.next_shot = audio.play_sound_on(&note, Grid::per_beat(2)).beat();
        }
        // A click is judged by when it happened, however slow the frame is.
        while let Some(event) = window.next_event() {
            let is_nova = matches!(event.kind, EventKind::MousePressed(MouseButton::Right, _));
            if is_nova && self.charge == NOVA_GEMS {
                let Beat(beat) = audio.beat_at(event.at);
                if (beat - beat.round()).abs() < 0.25 {
                    (self.nova, self.charge) = (Some((self.hero, self.now)), 0);
                    audio.play_sound(&assets.hit.pitch(0.25).volume(2.0));
                } else {
                    self.charge -= 2;
                    audio.play_sound(&assets.pickup.pitch(0.35));
                }
            }
        }
    }

    fn collide(&mut self, seconds: f32, audio: &mut Player, assets: &Assets) {
        for (at, velocity) in &mut self.shots {
            *at += *velocity * seconds;
        }
        for foe in &mut self.foes {
            foe.at = foe.goal.lerp(foe.at, (-12.0 * seconds).exp());
            foe.flash -= 6.0 * seconds;
            if let Some(index) = self.shots.iter().position(|(at, _)| at.distance(foe.at) < 12.0 * foe.size) {
                (foe.health, foe.flash) = (foe.health - 1, 1.0);
                foe.goal += 0.01 * self.shots.swap_remove(index).1;
            }
            if self.nova.is_some_and(|(at, start)| at.distance(foe.at) < nova_radius(self.now - start)) {
                foe.health = 0;
            }
            if foe.at.distance(self.hero) < 9.0 * foe.size && self.safe_until < self.now {
                (self.hearts, self.safe_until, foe.health) = (self.hearts - 1, self.now + 3.0, 0);
                audio.play_sound(&assets.shot.pitch(0.3).volume(2.0));
                audio.muffle(self.hearts == 0);
            }
            if foe.health <= 0 {
                self.score += 10 * foe.size as u32;
                self.gems.push(foe.at);
                self.bursts.push((foe.at, self.now));
                audio.play_sound(&assets.hit.pitch(1.0 / foe.size).pan(foe.at.x / 320.0 - 1.0));
            }
        }
    }

    /// Draws near gems in, and forgets what is spent.
    fn gather(&mut self, seconds: f32, audio: &mut Player, assets: &Assets) {
        self.gems.retain_mut(|gem| {
            if gem.distance(self.hero) < 56.0 {
                *gem = gem.move_towards(self.hero, 240.0 * seconds);
            }
            let is_taken = gem.distance(self.hero) < 6.0;
            if is_taken {
                (self.score, self.charge) = (self.score + 25, NOVA_GEMS.min(self.charge + 1));
                audio.play_sound(&assets.pickup.volume(0.6));
            }
            !is_taken
        });
        self.foes.retain(|foe| foe.health > 0);
        self.shots.retain(|&(at, _)| assets.map.bounds().contains(at) && !assets.map.flag_at(at, "solid"));
        self.bursts.retain(|(_, start)| self.now - start < 1.0);
        self.nova.take_if(|(_, start)| self.now - *start > 1.0);
    }

    fn time(&self) -> Duration {
        Duration::from_secs_f32(self.now.max(0.0) / 2.0)
    }

    fn draw_actors(&self, batch: &mut Batch, assets: &Assets, heading: Vec2) -> Result<(), Error> {
        let frame = assets.foe.tag("walk")?.frame_at(self.time());
        for foe in &self.foes {
            let sprite = Sprite::new(frame, foe.at).scale(Vec2::splat(foe.size));
            batch.push(sprite.tint(Color::hex(0xdcd0e0)).flash(foe.flash.clamp(0.0, 1.0)));
        }
        let is_hurt = self.now < self.safe_until;
        let pose = if heading == Vec2::ZERO { "idle" } else { "walk" };
        let animation = assets.hero.tag(if is_hurt { "hurt" } else { pose })?;
        let hero = Sprite::new(animation.frame_at(self.time()), self.hero);
        let flash = if is_hurt { 0.6 * (self.now * 2.0).fract() } else { 0.0 };
        batch.push(hero.scale(vec2((self.aim.x - self.hero.x).signum(), 1.0)).flash(flash));
        Ok(())
    }

    fn draw_lights(&self, batch: &mut Batch) {
        let to_beat = 1.0 - self.now.rem_euclid(1.0);
        for &(at, velocity) in &self.shots {
            batch.line(at + CHEST - 0.04 * velocity, at + CHEST, 3.5, GOLD);
        }
        for &gem in &self.gems {
            let corners = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
            batch.polygon(&corners.map(|corner| gem + corner * (3.0 + 2.0 * to_beat)), CYAN);
        }
        for &(at, start) in &self.bursts {
            let age = (self.now - start).min(1.0);
            for spark in (0..14).map(|n| Vec2::from_angle(n as f32 * 2.4 + start) * (14 + 2 * n) as f32) {
                batch.circle(at + CHEST + spark * age.sqrt(), 4.0 * (1.0 - age), PINK);
            }
        }
        // A ring closes on the hero at each beat while the nova is ready.
        if self.charge == NOVA_GEMS {
            batch.ring(self.hero + CHEST, 16.0 + 24.0 * to_beat, 1.5, CYAN.faded(1.0 - to_beat));
        }
        let wave = self.nova.map(|(at, start)| {
            let (radius, left) = (nova_radius(self.now - start), (1.0 + start - self.now).max(0.0));
            batch.ring(at + CHEST, radius, 10.0 * left, CYAN.faded(2.0 * left));
            Effect::shock_wave(at + CHEST, radius, 70.0, 18.0 * left)
        });
        batch.set_effects(wave.into_iter().chain([Effect::bloom(0.75, 1.0 + to_beat)]));
    }

    fn draw_hud(&self, batch: &mut Batch, font: &Font) {
        let style = |color| TextStyle::new(color).outline(Color::BLACK).align(Align::Centre);
        if self.hearts == 0 {
            batch.rect(Rect::new(Vec2::ZERO, vec2(640.0, 360.0)), Color::BLACK.faded(0.6));
            let title = if self.beats_played == 0 { "Nova Beat" } else { "Game over" };
            font.draw(batch, title, vec2(320.0, 70.0), style(GOLD).scale(4.0));
            font.draw(batch, HELP, vec2(320.0, 220.0), style(Color::WHITE));
        }
        batch.rect(Rect::new(Vec2::ZERO, vec2(640.0, 28.0)), Color::BLACK.faded(0.75));
        for heart in 0..self.hearts {
            batch.circle(vec2(24.0 + 15.0 * heart as f32, 15.0), 6.0, PINK);
        }
        let status = format_args!("Wave {}  •  Score {}", self.wave(), self.score);
        font.draw(batch, status, vec2(320.0, 5.0), style(Color::WHITE));
        batch.rect(Rect::new(vec2(542.0, 10.0), vec2(10.0 * self.charge as f32, 10.0)), CYAN);
        batch.rect_outline(Rect::new(vec2(540.0, 8.0), vec2(84.0, 14.0)), 1.0, CYAN);
        batch.ring(self.aim, 5.0, 1.5, Color::WHITE);
    }
}

fn nova_radius(age: f32) -> f32 {
    170.0 * age.sqrt()
}
