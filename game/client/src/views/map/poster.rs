//! The annotations of `world --png`: all that a designer would want to know, around a picture of each room.

use std::fmt::Write;

use hecatia_engine::draw::{Align, Camera, Color, TextStyle};
use hecatia_engine::{UVec2, Vec2, vec2};
use hecatia_sim::journey::RoomProgress;
use hecatia_sim::world::{ExtraLinkKind, Link, RoomId, World, WorldRoom};

use super::{color_of, contents, course, draw_line, draw_sign, palette};
use crate::views::pen::{LINE, Pen};
use crate::views::space::vector;

/// The size of a room's picture, in the annotations' own pixels.
const PICTURE: Vec2 = vec2(200.0, 96.0);
const PITCH: Vec2 = vec2(262.0, 178.0);
const HEADER: f32 = 62.0;
const NARROWEST: f32 = 780.0;
/// A wider world is drawn at half the size.
const MAX_COLUMNS_ENLARGED: i32 = 10;
const QUESTS: [Color; 6] =
    [palette::STONE, palette::FROST, palette::LEAF, palette::FIRE, palette::VIOLET, palette::BLOSSOM];

pub struct DesignerMap<'a> {
    pub world: &'a World,
    /// The world's parameters, in words.
    pub caption: String,
}

impl DesignerMap<'_> {
    pub const PAPER: Color = palette::NIGHT;

    pub fn size(&self) -> UVec2 {
        ((vector(self.world.grid) * PITCH + Vec2::Y * HEADER).max(Vec2::X * NARROWEST) * self.zoom())
            .as_uvec2()
    }

    /// Returns the corner and the size of a room's picture, on the canvas.
    pub fn frame_of(&self, room: RoomId) -> (UVec2, UVec2) {
        let corner = place(vector(self.world.rooms[room].cell)) - PICTURE / 2.0;
        ((corner * self.zoom()).as_uvec2(), (PICTURE * self.zoom()).as_uvec2())
    }

    fn zoom(&self) -> f32 {
        if self.world.grid.x <= MAX_COLUMNS_ENLARGED { 2.0 } else { 1.0 }
    }

    /// Draws the annotations of the canvas from `part` onward. One batch cannot cover a whole poster.
    pub(crate) fn draw(&self, pen: &mut Pen, part: Vec2) {
        pen.batch.set_camera(Camera::at(part / self.zoom()).zoom(self.zoom()));
        let world = self.world;
        for link in &world.links {
            let width = if link.hallway.is_some() { 7.0 } else { 3.0 };
            draw_line(
                pen,
                link,
                self.course(link),
                width,
                color_of(link).faded(if link.extra.is_some() { 0.45 } else { 0.9 }),
            );
        }
        for room in 0..world.rooms.len() {
            self.draw_room(pen, room);
        }
        for link in &world.links {
            let corners @ [_, bend, _] = self.course(link);
            draw_sign(pen, world, link, true, corners);
            let text = [
                link.is_one_way.then(|| link.kind.name()),
                link.extra.map(short_name),
                link.is_secret.then_some("secret"),
            ];
            let is_upright = corners[0].x == corners[2].x;
            for (row, word) in text.into_iter().flatten().enumerate() {
                let beside = vec2(8.0 + 32.0 * row as f32, -3.0);
                let under = vec2(0.0, 7.0 + row as f32 * 9.0);
                pen.text(
                    word,
                    bend + if is_upright { beside } else { under },
                    color_of(link),
                    if is_upright { Align::Left } else { Align::Centre },
                );
            }
        }
        self.draw_header(pen);
    }

    /// Returns the corners of a link's line, shifted toward its doors' lane if the doors face each other.
    fn course(&self, link: &Link) -> [Vec2; 3] {
        let aside = link.ports.filter(|[from, to]| from.side == to.side.opposite()).map_or(
            Vec2::ZERO,
            |[from, to]| {
                vector(from.side.offset()).perp().abs() * PICTURE / 3.0 * (from.lane() + to.lane() - 2) as f32
                    / 2.0
            },
        );
        course(self.world, link, |cell| (place(cell) + aside).round())
    }

    fn draw_room(&self, pen: &mut Pen, id: RoomId) {
        let words = pen.words();
        let world = self.world;
        let room = &self.world.rooms[id];
        let corner = place(vector(room.cell)) - PICTURE / 2.0;
        let quest = QUESTS[room.quest % QUESTS.len()];
        pen.fill(corner - vec2(2.0, 13.0), PICTURE + vec2(4.0, 50.0), quest);
        pen.fill(corner + vec2(-1.0, PICTURE.y + 1.0), vec2(PICTURE.x + 2.0, 35.0), palette::INK);
        pen.fill(corner - vec2(1.0, 12.0), vec2(PICTURE.x + 2.0, 11.0), palette::INK);
        pen.write(format_args!("{id} {}", room.title), corner + vec2(2.0, -10.0), palette::MARBLE);

        let line = |row: f32| corner + vec2(2.0, PICTURE.y + 4.0 + row * LINE);
        let puzzle = room.room.as_ref().and_then(|it| it.puzzle.as_ref()).map(|it| it.kind.name());
        let kind = room.room.as_ref().and_then(|it| it.furnished_as).map_or("", |it| it.name());
        let role = puzzle.unwrap_or(room.role.name());
        pen.write(format_args!("{role} · {} {kind}", room.theme.name()), line(0.0), palette::STONE);
        pen.text(
            format_args!("quest {}", room.quest),
            line(0.0) + Vec2::X * (PICTURE.x - 4.0),
            quest,
            Align::Right,
        );
        let foes = self.foes_of(room, pen);
        pen.write(pen.clipped(&foes, PICTURE.x - 4.0), line(1.0), palette::BLOSSOM);
        let content = pen.context.game.run.session.content.clone();
        for (index, (icon, count, _)) in
            contents(world, id, RoomProgress::default(), &content, pen.context.art, words).enumerate()
        {
            pen.icon(icon, line(2.0) + vec2(4.0 + 20.0 * index as f32, 3.0));
            if count > 1 {
                pen.write(count, line(2.0) + Vec2::X * (10.0 + 20.0 * index as f32), palette::MARBLE);
            }
        }
        let steps: Vec<_> = world
            .route_rooms()
            .enumerate()
            .filter(|&(_, it)| it == id)
            .map(|(step, _)| step.to_string())
            .collect();
        let steps =
            if steps.is_empty() { "off the route".to_owned() } else { format!("step {}", steps.join(", ")) };
        pen.text(steps, line(2.0) + Vec2::X * (PICTURE.x - 4.0), palette::LEAF, Align::Right);
    }

    /// Lists a room's foes, as in `2 drifter, lancer`.
    fn foes_of(&self, room: &WorldRoom, pen: &Pen) -> String {
        let mut kinds: Vec<_> = room.room.iter().flat_map(|it| &it.planted).map(|foe| foe.kind).collect();
        kinds.sort_by_key(|kind| kind.0);
        kinds.chunk_by(|one, other| one == other).fold(String::new(), |mut text, alike| {
            let comma = if text.is_empty() { "" } else { ", " };
            let name = &pen.context.game.run.session.content.foe(alike[0]).name;
            _ = if alike.len() > 1 {
                write!(text, "{comma}{} {name}", alike.len())
            } else {
                write!(text, "{comma}{name}")
            };
            text
        })
    }

    fn draw_header(&self, pen: &mut Pen) {
        let world = self.world;
        let icons = &pen.context.art.map;
        let style = TextStyle::new(palette::GOLD).scale(2.0);
        pen.context.art.font.draw(pen.batch, &world.name, vec2(12.0, 8.0), style);
        let stones: usize = world.rooms.iter().map(WorldRoom::stones).sum();
        let links = world.route.len();
        let segments = world.segments(&world.route);
        // The poster belongs to the command line, which is in English.
        let count =
            |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let about = format!(
            "{} · {} · the route walks {}, {}",
            self.caption,
            count(stones, "stone"),
            count(links, "link"),
            count(segments as usize, "segment")
        );
        pen.write(about, vec2(12.0, 29.0), palette::MARBLE);
        let legend = [
            (icons.stone, "stones"),
            (icons.key, "key"),
            (icons.switch, "switch"),
            (icons.lock, "lock"),
            (icons.puzzle, "puzzle"),
            (icons.boss, "mini boss"),
            (icons.food, "food"),
            (icons.chest, "chests"),
            (icons.upgrade, "upgrade"),
            (icons.arrow, "one way"),
        ];
        let left = legend.into_iter().fold(16.0, |left, (icon, word)| {
            pen.icon(icon.frame(0), vec2(left, 46.0));
            pen.write(word, vec2(left + 8.0, 43.0), palette::STONE);
            left + 22.0 + pen.width(word)
        });
        pen.write("Broad links are hallways; faint ones close cycles", vec2(left, 43.0), palette::SAND);
    }
}

/// Returns the middle of a cell's picture.
fn place(cell: Vec2) -> Vec2 {
    (cell + 0.5) * PITCH + Vec2::Y * (HEADER - 12.0)
}

fn short_name(extra: ExtraLinkKind) -> &'static str {
    if extra == ExtraLinkKind::Reconnection { "cycle" } else { extra.name() }
}
