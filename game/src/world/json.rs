//! A world as JSON. `docs/commands.md` has the fields.

use serde_json::{Value, json};

use hecatia_sim::content::Content;
use hecatia_sim::units::Direction;
use hecatia_sim::world::{
    FoeRole, Link, LinkKind, Monster, Region, RoomId, RoomRole, SkillLevel, World, WorldRoom,
};

pub fn of(world: &World, content: &Content) -> Value {
    json!({
        "format": 1,
        "seed": world.seed,
        "name": world.name,
        "trio": world.variant.aspect.name(),
        "lunacy": world.variant.lunacy.0,
        "twist": world.variant.twist.and_then(|twist| content.twist(twist)).map(|rule| &rule.name),
        "rules": Vec::from_iter(content.run_rules(world.variant).map(|(_, rule)| &rule.name)),
        "grid": [world.grid.x, world.grid.y],
        "start": world.start,
        "exit": world.exit,
        "rooms": Vec::from_iter(world.rooms.iter().enumerate().map(|(id, it)| room(world, id, it, content))),
        "links": Vec::from_iter(world.links.iter().map(|it| link(world, it))),
        "regions": Vec::from_iter(world.regions.iter().map(|it| region(it, content))),
        "route": Vec::from_iter(world.route_rooms()),
    })
}

fn room(world: &World, id: RoomId, world_room: &WorldRoom, content: &Content) -> Value {
    let monster = |monster: &Monster| {
        let skills =
            SkillLevel::ALL.into_iter().filter(|&skill| skill >= monster.from_skill).map(SkillLevel::name);
        json!({
            "kind": content.foe(monster.planted.kind).name,
            "skills": Vec::from_iter(skills),
            "post": monster.planted.post.name(),
        })
    };
    let room = world_room.room.as_ref();
    json!({
        "id": id,
        "cell": [world_room.cell.x, world_room.cell.y],
        "shape": world_room.shape.name(),
        "type": match room.and_then(|it| it.furnished_as) {
            _ if world_room.arena().is_some() => "arena",
            Some(kind) => kind.title(),
            None => world_room.role.name(),
        },
        "theme": world_room.theme.name(),
        "quest": world_room.quest,
        "keys": Vec::from_iter(world_room.keys.iter().map(|&key| world.keys[key].to_string())),
        "stones": world_room.stones(),
        "goal": room.filter(|_| world_room.role == RoomRole::Fight).map(|it| it.goal.kind.name()),
        "shop": world_room.role.is_side_view(),
        "food": room.map_or(0, |it| it.food(content)),
        "monsters": Vec::from_iter(world_room.monsters.iter().map(monster)),
        "title": world_room.title,
        "role": world_room.role.name(),
        "region": world_room.region,
        "outdoors": world_room.is_outdoors,
        "amenity": room.and_then(|it| it.amenity).map(|(_, id)| &content.amenity(id).name),
        "encounter": room.and_then(|it| it.encounter).map(|it| &content.encounter(it.id).name),
        "puzzle": room.and_then(|it| it.puzzle.as_ref()).map(|it| it.kind.name()),
    })
}

fn link(world: &World, link: &Link) -> Value {
    json!({
        "from": link.from,
        "to": link.to,
        // Scripts know six kinds, and stairs are a lift to them.
        "kind": if link.kind == LinkKind::Stairs { LinkKind::Lift } else { link.kind }.name(),
        "stairs": link.kind == LinkKind::Stairs,
        "sides": link.ports.map(|ports| ports.map(|port| compass(port.side))),
        "one_way": link.is_one_way,
        "no_return": link.has_no_return,
        "lock": link.lock.map(|key| world.keys[key].to_string()),
        "cycle": link.closes_a_cycle(),
        "hallway": link.hallway.as_ref().map(|it| json!({"foe": it.course.foe, "indoors": it.course.is_indoors})),
        "secret": link.is_secret,
    })
}

fn region(region: &Region, content: &Content) -> Value {
    let foes =
        |used: FoeRole| Value::from_iter(region.palette.of(used).map(|kind| content.foe(kind).name.as_str()));
    json!({
        "name": region.name,
        "theme": region.theme.name(),
        "episode": region.episode,
        "sky": region.sky.name(),
        "music": region.piece,
        "palette": Value::from_iter(FoeRole::ALL.map(|used| (used.name(), foes(used)))),
    })
}

fn compass(side: Direction) -> &'static str {
    match side {
        Direction::Up => "n",
        Direction::Down => "s",
        Direction::Left => "w",
        Direction::Right => "e",
    }
}
