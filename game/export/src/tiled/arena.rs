//! Makes the map of a boss's arena, with a group of layers for each phase. Its tiles stand for the letters of its legend.

use hecatia_sim::units::{Direction, Door, Ground, Tile};
use hecatia_sim::world::{Arena, ArenaPhase, ArenaTile, DoorInfo, Piece, Room};

use super::ground::{GroundSet, Terrain};
use super::map::{Layer, Object};
use super::room::{MIDDLE, doorway_of};
use super::things::ThingSet;
use super::{Map, Painter};

const WHITE: u32 = 0xff_ffff;

impl Map {
    pub fn of_arena<P: Painter>(
        arena: &Arena,
        skin: Option<&str>,
        painter: &mut P,
    ) -> Result<Self, P::Error> {
        let room_of = |light: u32, letter_at: &dyn Fn(Tile) -> char| {
            let row = |y| String::from_iter((0..Room::MAX_WIDTH as i32).map(|x| letter_at(Tile::new(x, y))));
            let phases = vec![ArenaPhase { light, rows: (0..Room::MAX_HEIGHT as i32).map(row).collect() }];
            Room { skin: skin.map(String::from), ..Arena { phases, ..arena.clone() }.to_room() }
        };
        let (set_pieces, lying): (Vec<_>, Vec<_>) = arena.legend.iter().partition(|it| it.ground.is_solid());
        let mut letters = vec![('.', "floor", Ground::Floor)];
        // Painted walls stay where they are painted.
        letters.extend(arena.pictures.is_empty().then_some(('#', "wall", Ground::Wall)));
        letters.extend(
            lying.iter().map(|it| (it.letter, it.sprite.rsplit('/').next().unwrap_or_default(), it.ground)),
        );
        let terrain = |&(letter, title, ground): &(char, &str, Ground)| Terrain {
            title: title.to_owned(),
            name: name_of(letter),
            ground,
        };
        let sample = |terrain: &Terrain, tiles: &[Tile]| {
            let letter = letters.iter().map(|it| it.0).find(|&it| name_of(it) == terrain.name);
            room_of(WHITE, &|tile| letter.filter(|_| tiles.contains(&tile)).unwrap_or('.'))
        };
        let mut ground = GroundSet::new(letters.iter().map(terrain).collect(), sample, painter)?;

        let mut things = ThingSet::default();
        let mut ids = Vec::new();
        for &&ArenaTile { letter, .. } in &set_pieces {
            let room = room_of(WHITE, &|tile| if tile == MIDDLE { letter } else { '.' });
            let view = painter.piece(&room, MIDDLE, Piece::Fixture(Ground::Works), MIDDLE)?;
            ids.push((letter, things.add(name_of(letter), Vec::new(), &view)));
        }
        for (side, letter) in Direction::ALL.into_iter().zip(Arena::DOORS) {
            let room = doorway_of(&room_of(WHITE, &|_| '.'), side);
            let view = painter.piece(&room, MIDDLE, Piece::Door(Door::BACK, DoorInfo::default()), MIDDLE)?;
            ids.push((letter, things.add(name_of(letter), Vec::new(), &view)));
        }

        let mut layers = Vec::new();
        for (index, phase) in arena.phases.iter().enumerate() {
            let thing_at = |tile| ids.iter().find(|it| it.0 == arena.letter(index, tile)).map(|it| it.1);
            let under = |tile| match arena.letter(index, tile) {
                letter if Arena::DOORS.contains(&letter) => '#',
                _ if thing_at(tile).is_some() => '.',
                letter => letter,
            };
            let kind = |tile| (name_of(under(tile)), name_of(under(tile)));
            let cells = ground.add(&room_of(phase.light, &under), kind, painter)?;
            let objects =
                Arena::tiles().filter_map(|tile| Some(Object::Thing(tile, thing_at(tile)?))).collect();
            layers.push(Layer::Phase(
                index,
                phase.light,
                vec![Layer::Ground(cells), Layer::Objects("things", objects)],
            ));
        }
        Ok(Self { size: arena.to_room().size(), properties: Vec::new(), ground, things, layers })
    }
}

fn name_of(letter: char) -> String {
    match letter {
        '.' => "floor".to_owned(),
        '#' => "wall".to_owned(),
        _ => format!("letter {letter}"),
    }
}
