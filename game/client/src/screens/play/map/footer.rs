//! Draws the map's footer: what is in the room under the cursor, and what the way there will cost.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::Journey;
use hecatia_sim::party::Refusal;
use hecatia_sim::units::{Body, Trio};
use hecatia_sim::world::{LinkId, RoomId, RoomRole};

use super::draw::FOOTER;
use crate::input::Action;
use crate::pointer::Target;
use crate::views::map::{amenity_sign, contents};
use crate::views::pen::{LINE, Pen};
use crate::views::space::SCREEN;
use crate::views::{palette, scouting};
use crate::words::{explain, phrase};

/// Where the cost begins.
const RIGHT: f32 = 206.0;

pub fn draw(
    pen: &mut Pen,
    journey @ Journey { world, exploration, .. }: &Journey,
    cursor: RoomId,
    way: Option<&[LinkId]>,
) {
    let words = pen.words();
    pen.fill(vec2(0.0, FOOTER), SCREEN, palette::INK);
    let world_room = &world.rooms[cursor];
    let party = pen.context.game.run.session.party();
    let known = exploration.rooms[cursor];

    pen.write(
        if exploration.knows(cursor) { &world_room.title } else { words.tr("Not yet seen") },
        at(6.0, 0.0),
        palette::MARBLE,
    );
    match &world_room.room {
        _ if !exploration.knows(cursor) => {
            pen.write(words.tr("A scout would know what is there"), at(6.0, 1.0), palette::ASH)
        }
        Some(room) if world_room.role.pace() == RoomRole::Fight && !known.is_cleared => {
            scouting::draw_room(pen, room, at(6.0, 1.0));
            if let Some((icon, sign)) = amenity_sign(Some(room), known, &party.content, pen.context.art) {
                pen.icon(icon, at(RIGHT + 4.0, 3.9) + Vec2::Y * 3.0);
                pen.fit(sign, at(RIGHT + 12.0, 3.9), 60.0, palette::LEAF, Align::Left);
            }
        }
        _ => {
            let things = contents(world, cursor, known, &party.content, pen.context.art, words);
            for (index, (icon, count, name)) in things.enumerate() {
                let corner = at(6.0 + 96.0 * (index / 3) as f32, 1.2 + 1.1 * (index % 3) as f32);
                pen.icon(icon, corner + vec2(4.0, 3.0));
                pen.fit(name, corner + Vec2::X * 12.0, 84.0, palette::STONE, Align::Left);
                if count > 1 {
                    pen.write(
                        format_args!("×{count}"),
                        corner + Vec2::X * (15.0 + pen.width(name)),
                        palette::MARBLE,
                    );
                }
            }
        }
    }

    pen.hints(
        phrase!(words, "Arrows: choose   {back}: close", back = pen.key(Action::Back)),
        at(SCREEN.x - 6.0, 3.9),
        palette::ASH,
        Align::Right,
        &[(words.tr("Back"), Target::BACK)],
    );
    let key = pen.confirm_label();
    match way {
        _ if journey.can_travel_to(cursor) => {
            pen.write(phrase!(words, "{key}: travel to this camp", key), at(RIGHT, 0.0), palette::GOLD)
        }
        None => pen.write(words.tr("No way there is open yet"), at(RIGHT, 0.0), palette::BLOSSOM),
        Some([]) => pen.write(words.tr("They are here"), at(RIGHT, 0.0), palette::STONE),
        Some(way) => draw_cost(pen, journey, cursor, world.segments(way)),
    }
}

fn draw_cost(pen: &mut Pen, journey: &Journey, cursor: RoomId, segments: u32) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let meals = party.meals();
    match journey.plan_retrace(cursor, party) {
        Ok((_, arriving)) => {
            let key = pen.confirm_label();
            pen.write(
                phrase!(words, "{key}: go. Segments: {segments}. Hunger there:", key, segments),
                at(RIGHT, 0.0),
                palette::GOLD,
            );
            draw_hungers(pen, Trio::from_fn(|body| arriving[body].hunger.percent()));
            let eaten = meals - arriving.meals();
            return pen.write(
                phrase!(words, "Meals eaten on the way: {eaten} of {meals}", eaten, meals),
                at(RIGHT, 2.3),
                palette::MARBLE,
            );
        }
        Err(refusal @ Refusal::WouldStarve) => {
            pen.write(explain(refusal, words), at(RIGHT, 0.0), palette::BLOSSOM)
        }
        Err(_) => pen.write(
            phrase!(words, "Segments away: {segments}. Hunger there:", segments),
            at(RIGHT, 0.0),
            palette::LEAF,
        ),
    }
    let plans = party.plans(segments);
    draw_hungers(pen, Trio(plans.0.map(|plan| (plan.energy * 100).to_integer().min(100) as i32)));
    let needed = plans.0.iter().map(|plan| plan.safe_minimum).sum::<i32>();
    pen.write(
        phrase!(words, "Meals needed {needed} · in the pack {meals}", needed, meals),
        at(RIGHT, 2.3),
        if needed > meals { palette::FIRE } else { palette::MARBLE },
    );
}

fn draw_hungers(pen: &mut Pen, percents: Trio<i32>) {
    let hungry = pen.context.game.run.session.content.rules.hunger.hungry;
    for body in Body::ALL {
        let x = RIGHT + 60.0 * f32::from(body as u8);
        let color = if percents[body] >= hungry { palette::FIRE } else { palette::MARBLE };
        pen.icon(pen.context.art.bodies[body].planet, at(x + 4.0, 1.4));
        pen.write(format_args!("{}%", percents[body]), at(x + 12.0, 1.1), color);
    }
}

fn at(x: f32, row: f32) -> Vec2 {
    vec2(x, FOOTER + 4.0 + row * LINE)
}
