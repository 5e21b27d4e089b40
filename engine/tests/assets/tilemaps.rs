use hecatia_engine::draw::*;
use hecatia_engine::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use crate::{picture, renderer};

const GRASS: Color = Color::hex(0x24523a);

fn filled(atlas: &Atlas, side: u32, cell: f32, tiling: Tiling) -> Tilemap {
    let mut map = Tilemap::new(UVec2::splat(side), Vec2::splat(cell)).unwrap();
    let terrain = map.add_terrain(atlas, tiling).unwrap();
    map.fill(|_| Some(terrain));
    map
}

fn assert_covers(canvas: Canvas, cameras: impl IntoIterator<Item = Camera>) {
    let mut atlas = Atlas::new();
    let grass = atlas.add(&Image::from_fn(uvec2(64, 64), |_| GRASS), Vec2::ZERO).unwrap();
    let mut view = TileView::new([filled(&atlas, 512, 64.0, Tiling::Varied(grass.into()))]);
    let mut renderer = renderer(canvas, &atlas);
    for camera in cameras {
        view.update(camera, &canvas, 0);
        let undrawn =
            picture(&mut renderer, view.batch()).pixels().iter().filter(|&&pixel| pixel != GRASS).count();
        assert_eq!(undrawn, 0, "{camera:?}");
    }
}

#[test]
fn a_view_zoomed_to_a_quarter_covers_a_full_hd_screen() {
    assert_covers(Canvas::new(1920, 1080), [Camera::default().zoom(0.25)]);
}

#[test]
fn a_view_covers_the_screen_at_any_zoom_and_turn() {
    let cameras =
        [(1.0, 0.0), (1.0 / 64.0, 0.0), (1.0 / 8.0, 0.0), (1.0 / 8.0, 0.8), (1.0 / 8.0, 2.5), (40.0, -1.0)];
    let cameras =
        cameras.map(|(zoom, radians)| Camera::at(vec2(9000.0, 12_000.0)).zoom(zoom).rotation(radians));
    assert_covers(Canvas::new(320, 90), cameras);
}

/// A 12 × 4 sheet of 2 × 2 cells, a copy for each step. A tile shows its mask as red and its step as blue.
fn template(blank_at: usize, blank: Color, steps: u32) -> Image {
    let mut masks = Neighbours::TEMPLATE.map(Some).to_vec();
    masks.insert(blank_at, None);
    Image::from_fn(uvec2(24, 8 * steps), |at| {
        let mask = masks[(at.y / 2 % 4 * 12 + at.x / 2) as usize];
        mask.map_or(blank, |mask| Color::rgba(mask.0, 255 - at.x as u8 % 2, at.y as u8 / 8, 255))
    })
}

fn assert_every_tile_fits(sheet: &Image, cut: Cut, phase: u8) {
    let mut atlas = Atlas::new();
    let strip = atlas.add_strip(sheet, cut).unwrap();
    let mut map = Tilemap::new(uvec2(32, 24), Vec2::splat(2.0)).unwrap();
    let wall = map.add_terrain(&atlas, Tiling::Auto(strip)).unwrap();
    let centre_of = |index: usize| ivec2(index as i32 % 8, index as i32 / 8) * 4 + 1;
    for (index, mask) in Neighbours::TEMPLATE.into_iter().enumerate() {
        for offset in (0..9).map(|near| ivec2(near % 3 - 1, near / 3 - 1)) {
            map.set(centre_of(index) + offset, (offset == IVec2::ZERO || mask.has(offset)).then_some(wall));
        }
    }
    let (mut view, canvas) = (TileView::new([map]), Canvas::new(64, 48));
    view.update(Camera::default(), &canvas, phase.into());
    let drawn = picture(&mut renderer(canvas, &atlas), view.batch());
    for (index, mask) in Neighbours::TEMPLATE.into_iter().enumerate() {
        assert_eq!(
            drawn.pixel(centre_of(index).as_uvec2() * 2),
            Color::rgba(mask.0, 255, phase, 255),
            "{cut:?}"
        );
    }
}

#[test]
fn godots_template_is_right_however_it_is_cut() {
    let size = uvec2(2, 2);
    for blank in [Color::CLEAR, Color::WHITE] {
        for cut in [
            Cut::new(size, 47),
            Cut::new(size, 48),
            Cut::all(size),
            Cut::autotile(size, AutotileLayout::Godot),
        ] {
            assert_every_tile_fits(&template(22, blank, 1), cut, 0);
        }
    }
    for count in [94, 96] {
        assert_every_tile_fits(&template(22, Color::CLEAR, 2), Cut::new(size, count), 1);
    }
}

#[test]
fn twelve_columns_with_the_blank_cell_last_are_cut_as_they_lie() {
    for blank in [Color::CLEAR, Color::WHITE] {
        assert_every_tile_fits(&template(47, blank, 1), Cut::new(uvec2(2, 2), 47), 0);
    }
}

#[test]
fn another_layout_of_48_cells_is_not_taken_for_godots() {
    let mut atlas = Atlas::new();
    let strip = atlas.add_strip(&template(0, Color::CLEAR, 1), Cut::new(uvec2(2, 2), 48)).unwrap();
    let error =
        Tilemap::new(UVec2::ONE, Vec2::ONE).unwrap().add_terrain(&atlas, Tiling::Auto(strip)).unwrap_err();
    assert!(error.to_string().contains("Cut::autotile"), "{error}");
}

/// Returns the frame that each cell shows at each of five phases. The top layer is that of the last tiling.
fn frames_shown(tilings: &[fn(Strip) -> Tiling]) -> [Vec<u8>; 5] {
    let mut atlas = Atlas::new();
    let strip = atlas
        .add_strip(&Image::from_fn(uvec2(4, 1), |at| Color::hex(at.x)), Cut::new(UVec2::ONE, 4))
        .unwrap();
    let mut view = TileView::new(tilings.iter().map(|tiling| filled(&atlas, 8, 1.0, tiling(strip))));
    let canvas = Canvas::new(8, 8);
    let mut renderer = renderer(canvas, &atlas);
    [0, 1, 2, 3, 4].map(|phase| {
        view.update(Camera::default(), &canvas, phase);
        picture(&mut renderer, view.batch()).pixels().iter().map(|pixel| pixel.b).collect()
    })
}

#[test]
fn a_varied_animation_plays() {
    let shown = frames_shown(&[Tiling::Varied]);
    for (phase, frames) in (0..).zip(&shown) {
        assert_eq!(*frames, shown[0].iter().map(|first| (first + phase) % 4).collect::<Vec<_>>());
    }
}

#[test]
fn variants_stay_still_under_a_phase_that_is_for_something_else() {
    // Four frames are two steps of a hole.
    for shown in [frames_shown(&[Tiling::Hole, Tiling::Varied]), frames_shown(&[Tiling::Variants])] {
        assert!((0..4).all(|frame| shown[0].contains(&frame)));
        assert!(shown.iter().all(|frames| *frames == shown[0]));
    }
}

#[test]
fn variants_stay_still_when_another_map_has_the_animation() {
    let mut atlas = Atlas::new();
    let strip = atlas
        .add_strip(&Image::from_fn(uvec2(4, 1), |at| Color::hex(at.x)), Cut::new(UVec2::ONE, 4))
        .unwrap();
    let floor = filled(&atlas, 8, 1.0, Tiling::Varied(strip));
    filled(&atlas, 8, 1.0, Tiling::Hole(strip));
    let canvas = Canvas::new(8, 8);
    let [first, second] = [0, 1].map(|phase| {
        let mut batch = Batch::new(Order::AsPushed);
        floor.push_visible(&mut batch, &canvas, phase);
        picture(&mut renderer(canvas, &atlas), &batch)
    });
    assert_eq!(first, second);
}

#[test]
fn an_animation_with_variants_keeps_each_cells_variant() {
    let shown = frames_shown(&[Tiling::Hole, |strip| Tiling::Animated { strip, variants: 2 }]);
    assert!(shown[0].contains(&0) && shown[0].contains(&1));
    assert_eq!(shown[1], shown[0].iter().map(|variant| variant + 2).collect::<Vec<_>>());
    assert_eq!(shown[2], shown[0]);
}

#[test]
fn cells_are_read_back_by_cell_point_and_area() {
    let mut map = Tilemap::new(uvec2(4, 4), Vec2::splat(16.0)).unwrap();
    let wall = map.add_terrain(&Atlas::new(), Tiling::Variants(Frame::PIXEL.into())).unwrap();
    map.set(ivec2(0, 1), Some(wall));
    let within = |min, max| map.terrains_within(Rect { min, max }).collect::<Vec<_>>();
    assert_eq!(within(vec2(-1e30, 8.0), vec2(1.0, 17.0)), [(ivec2(0, 1), wall)]);
    assert_eq!(within(Vec2::ZERO, vec2(16.0, 16.0)), []);
    let mut view = TileView::new([map]);
    assert_eq!(
        [-0.5, 0.0, 15.9, 16.0].map(|x| view.terrain_at(0, vec2(x, 20.0))),
        [None, Some(wall), Some(wall), None]
    );
    view.set(0, ivec2(3, 3), Some(wall));
    assert_eq!([0, 1].map(|layer| view.get(layer, ivec2(3, 3))), [Some(wall), None]);
}
