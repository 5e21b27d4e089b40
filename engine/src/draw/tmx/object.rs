use glam::{Vec2, vec2};
use tiled::ObjectShape;

use super::grid::{Grid, box_around};
use super::{Properties, Tile, TileId};
use crate::draw::Rect;

/// Something placed on an object layer: a spawn point, a trigger, a path or a prop.
///
/// Its points are in the world, with its layer's offset and an isometric map's projection applied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its ID in its map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or type. A tile object with none has its tile's.
    pub class: String,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
    /// The point that it turns about: a box's top left corner and, unless its tileset says otherwise, a tile's bottom left.
    pub position: Vec2,
    /// Its width and height before it is turned; zero for a point or a path.
    pub size: Vec2,
    /// How far it is turned clockwise, in radians.
    pub rotation: f32,
    /// What kind of thing it is.
    pub shape: Shape,
    /// A path's or a polygon's points, a point's one, and for the rest the four corners of their box.
    pub points: Vec<Vec2>,
    /// Whether it is shown in Tiled.
    pub is_visible: bool,
}

/// The kinds of [`Object`]. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A point.
    Point,
    /// A rectangle.
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// Its box, with round ends.
    Capsule,
    /// A closed outline.
    Polygon,
    /// An open line.
    Path,
    /// Words in a box.
    Text(String),
    /// A tile, stretched to its box.
    Tile(TileId),
}

impl Object {
    /// Returns the smallest upright box around its points.
    pub fn bounds(&self) -> Rect {
        box_around(self.points.iter().copied())
    }

    /// Returns the middle of its bounds.
    pub fn centre(&self) -> Vec2 {
        self.bounds().centre()
    }

    /// Returns whether `point` is inside it. Nothing is inside a point or a path.
    pub fn contains(&self, point: Vec2) -> bool {
        match (&self.shape, &self.points[..]) {
            (Shape::Point | Shape::Path, _) => false,
            (Shape::Ellipse | Shape::Capsule, &[corner, right, _, below]) => {
                let (across, down, from) = (right - corner, below - corner, point - corner);
                let share = vec2(from.perp_dot(down), across.perp_dot(from)) / across.perp_dot(down);
                let half = self.size / 2.0;
                let radii = if self.shape == Shape::Ellipse { half } else { Vec2::splat(half.min_element()) };
                let past_the_straight = ((share - 0.5).abs() * self.size - (half - radii)).max(Vec2::ZERO);
                (past_the_straight / radii).length_squared() < 1.0
            }
            (_, points) => {
                let edges = points.iter().zip(points.iter().cycle().skip(1));
                let crosses = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                edges.filter(crosses).count() % 2 == 1
            }
        }
    }

    pub(super) fn new(
        data: &tiled::ObjectData,
        tile: Option<&Tile>,
        grid: Option<&Grid>,
        offset: Vec2,
    ) -> Self {
        let boxed = |shape, width: &f32, height: &f32| {
            let size = vec2(*width, *height);
            (shape, size, Rect::new(Vec2::ZERO, size).corners().to_vec())
        };
        let listed =
            |shape, points: &[(f32, f32)]| (shape, Vec2::ZERO, points.iter().map(|&at| at.into()).collect());
        let (mut shape, mut size, mut points) = match &data.shape {
            ObjectShape::Rect { width, height } => boxed(Shape::Rectangle, width, height),
            ObjectShape::Ellipse { width, height } => boxed(Shape::Ellipse, width, height),
            ObjectShape::Capsule { width, height } => boxed(Shape::Capsule, width, height),
            ObjectShape::Text { text, width, height, .. } => boxed(Shape::Text(text.clone()), width, height),
            ObjectShape::Polygon { points } => listed(Shape::Polygon, points),
            ObjectShape::Polyline { points } => listed(Shape::Path, points),
            ObjectShape::Point(..) => listed(Shape::Point, &[(0.0, 0.0)]),
        };
        if let Some(tile) = tile {
            shape = Shape::Tile(tile.id);
            size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.size, size);
            points = Rect::new(-size * tile.style.pivot, size).corners().to_vec();
        }
        let project = |point| grid.map_or(point, |grid| grid.project(point));
        let position = project(vec2(data.x, data.y)) + offset;
        let rotation = data.rotation.to_radians();
        for point in &mut points {
            // Tiles and words stand upright on an isometric map, and the rest lie on its ground.
            if !matches!(shape, Shape::Tile(_) | Shape::Text(_)) {
                *point = project(*point) - project(Vec2::ZERO);
            }
            *point = position + Vec2::from_angle(rotation).rotate(*point);
        }
        let class = tile.filter(|_| data.user_type.is_empty()).map_or(&data.user_type, |tile| &tile.class);
        let inherited = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
        Self {
            id: data.id(),
            name: data.name.clone(),
            class: class.clone(),
            properties: inherited.overridden_by(&data.properties),
            position,
            size,
            rotation,
            shape,
            points,
            is_visible: data.visible,
        }
    }
}
