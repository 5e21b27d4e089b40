//! What a body says as her stress mounts, breaks her or lifts: a line from a `feels-` scene of the story, in a bubble.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{EffectCategory, Story};
use hecatia_sim::party::{Character, EventSubject, PartyEventKind};
use hecatia_sim::units::Body;

use super::conditions::STRAINED;
use super::palette;
use super::pen::Pen;
use super::placard::{Obstacles, Placard};
use super::space::{ROOM_VIEW, SCREEN};
use crate::words::HasTitle;

/// The beats that a line stays, and those from one line to the next while a feeling lasts.
const STAYS: f64 = 7.0;
const PAUSE: f64 = 40.0;
const HEIGHT: f32 = 11.0;

#[derive(Default)]
pub struct Speech {
    saying: Option<Saying>,
    /// The lines that have been said, by which speakers and lines take turns.
    turns: usize,
    placard: Placard,
}

#[derive(Clone, Copy)]
struct Saying {
    body: Body,
    scene: usize,
    line: usize,
    /// The room's beat, so that a menu does not use up its time.
    began: f64,
}

impl Speech {
    /// Draws the bubble, `offset` pixels below the speaker's head.
    pub fn draw(&mut self, pen: &mut Pen, offset: f32, head_of: impl Fn(EventSubject) -> Vec2) {
        let game = pen.context.game;
        let story = &game.assets.data.story;
        let now = pen.context.clock.room;
        let party = game.run.session.party();
        self.saying.take_if(|saying| now < saying.began - 1.0);
        for event in &party.events {
            if let EventSubject::Body(body) = event.subject
                && let Some(feeling) = feeling_after(event.kind, &party[body])
            {
                self.say(body, feeling, story, now);
            }
        }
        if self.saying.is_none_or(|saying| now >= saying.began + PAUSE) {
            let mut bodies =
                party.standing().cycle().skip(self.turns % Body::ALL.len()).take(Body::ALL.len());
            if let Some((body, feeling)) =
                bodies.find_map(|body| Some((body, lasting_feeling(&party[body])?)))
            {
                self.say(body, feeling, story, now);
            }
        }
        if let Some(Saying { body, scene, line, .. }) =
            self.saying.filter(|it| now < it.began + STAYS && game.open_screens == 0)
            && let Some(line) = story.scenes.get(scene).and_then(|scene| scene.lines.get(line))
        {
            if let Some(sim) = game.run.session.sim() {
                draw_aside(pen, &line.words, body, &mut self.placard, &Obstacles::of(sim, [None; 2]));
            } else {
                draw_bubble(pen, &line.words, body, head_of(EventSubject::Body(body)), offset);
            }
        }
    }

    fn say(&mut self, body: Body, feeling: &str, story: &Story, now: f64) {
        let Some(scene) = story.scenes.iter().position(|it| it.name.strip_prefix("feels-") == Some(feeling))
        else {
            return;
        };
        let lines = story.scenes[scene].lines.iter().enumerate();
        let hers = lines.filter(|(_, line)| story.speakers[line.speaker].name == body.name());
        if let Some((line, _)) = hers.clone().nth(self.turns % hers.count().max(1)) {
            self.saying = Some(Saying { body, scene, line, began: now });
            self.turns += 1;
            self.placard = Placard::HIGH;
        }
    }
}

fn feeling_after(event: PartyEventKind, her: &Character) -> Option<&str> {
    match event {
        PartyEventKind::Gained(gained) => lasting_feeling(her)
            .filter(|&name| her.effects().any(|(effect, active)| active.id == gained && effect.name == name)),
        PartyEventKind::Stressed(amount) if (STRAINED..STRAINED + amount).contains(&her.stress) => {
            lasting_feeling(her).is_none().then_some("strained")
        }
        PartyEventKind::Recovered => Some("better"),
        _ => None,
    }
}

/// Returns the name of her affliction or virtue.
fn lasting_feeling(her: &Character) -> Option<&str> {
    let mut effects = her.effects().map(|(effect, _)| effect);
    effects
        .find(|it| matches!(it.kind, EffectCategory::Affliction | EffectCategory::Virtue))
        .map(|it| &*it.name)
}

/// Draws her name and her line where they hide nothing of a room.
fn draw_aside(pen: &mut Pen, text: &str, body: Body, placard: &mut Placard, obstacles: &Obstacles) {
    let name = body.title(pen.words());
    let indent = pen.width(name) + 6.0;
    let width = pen.width(text).min(SCREEN.x - 12.0 - indent);
    let size = vec2(indent + width + 8.0, HEIGHT);
    let Some(corner) = placard.place(obstacles, 1, |_| size).map(|(_, area)| area.corner) else { return };
    pen.shade(corner, size, 0.85);
    pen.write(name, corner + vec2(4.0, 2.0), palette::BODIES[body]);
    pen.fit(text, corner + vec2(4.0 + indent, 2.0), width, palette::MARBLE, Align::Left);
}

fn draw_bubble(pen: &mut Pen, text: &str, body: Body, head: Vec2, offset: f32) {
    let width = pen.width(text).min(SCREEN.x - 12.0);
    let size = vec2(width + 8.0, HEIGHT);
    let corner = (head + vec2(-size.x / 2.0, offset)).clamp(Vec2::splat(2.0), ROOM_VIEW - size - 2.0).round();
    let color = palette::BODIES[body];

    pen.shade(corner, size, 0.55);
    for y in [-1.0, size.y] {
        pen.fill(corner + Vec2::Y * y, vec2(size.x, 1.0), color);
    }
    for x in [-1.0, size.x] {
        pen.fill(corner + Vec2::X * x, vec2(1.0, size.y), color);
    }
    // The tail points at her.
    let (edge, outward) = if offset > 0.0 { (corner.y - 2.0, -1.0) } else { (corner.y + HEIGHT + 1.0, 1.0) };
    for (row, half) in [(0.0, 2.0), (1.0, 1.0), (2.0, 0.0)] {
        pen.fill(vec2(head.x.round() - half, edge + row * outward), vec2(2.0 * half + 1.0, 1.0), color);
    }
    pen.fit(text, corner + vec2(4.0, 2.0), width, palette::MARBLE, Align::Left);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assets, content};

    #[test]
    fn each_body_has_several_short_lines_for_every_affliction_and_virtue() {
        let (assets, content) = (assets(), content());
        let story = &assets.data.story;
        let effects =
            content.effects_of(EffectCategory::Affliction).chain(content.effects_of(EffectCategory::Virtue));
        for feeling in effects.map(|id| &*content.effect(id).name).chain(["strained", "better"]) {
            for body in Body::ALL {
                let mut speech = Speech::default();
                let [first, second] = [(); 2].map(|()| {
                    speech.say(body, feeling, story, 0.0);
                    let said = speech.saying.unwrap_or_else(|| panic!("{body:?} has no line for {feeling}"));
                    &story.scenes[said.scene].lines[said.line].words
                });
                assert!(first != second && first.len().max(second.len()) <= 40, "{first} {second}");
            }
        }
    }
}
