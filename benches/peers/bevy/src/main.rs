//! The contest's scene in Bevy: an entity a sprite, one atlas so that they batch, and z set from y.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use hecatia_contest::{self as contest, FRAME_SIDE, HEIGHT, Peer, SHEET_COLUMNS, SHEET_SIDE, WIDTH};

#[derive(Component)]
struct Mover(contest::Mover);

#[derive(Resource)]
struct Stopwatch(Peer);

fn main() {
    let peer = Peer::from_arguments();
    let window = Window {
        resolution: WindowResolution::new(WIDTH, HEIGHT).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(Stopwatch(peer))
        .add_systems(Startup, spawn)
        .add_systems(Update, step)
        .add_systems(Last, count_frame)
        .run();
}

fn spawn(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    stopwatch: Res<Stopwatch>,
) {
    // The other two draw with no multisampling.
    commands.spawn((Camera2d, Msaa::Off));
    let size = Extent3d { width: SHEET_SIDE, height: SHEET_SIDE, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let image = images.add(Image::new(
        size,
        TextureDimension::D2,
        contest::sheet(),
        format,
        RenderAssetUsages::default(),
    ));
    let layout = layouts.add(TextureAtlasLayout::from_grid(
        UVec2::splat(FRAME_SIDE),
        SHEET_COLUMNS,
        SHEET_COLUMNS,
        None,
        None,
    ));
    commands.spawn_batch(contest::sprites(stopwatch.0.count).map(move |(mover, look)| {
        let frame = TextureAtlas { layout: layout.clone(), index: look.frame.into() };
        let [r, g, b, a] = look.tint;
        (
            Sprite { color: Color::srgba_u8(r, g, b, a), ..Sprite::from_atlas_image(image.clone(), frame) },
            Mover(mover),
        )
    }));
}

fn step(mut movers: Query<(&mut Mover, &mut Transform)>) {
    let corner_to_centre = (Vec2::splat(FRAME_SIDE as f32) - vec2(WIDTH as f32, HEIGHT as f32)) / 2.0;
    for (mut mover, mut transform) in &mut movers {
        mover.0.step();
        let Vec2 { x, y } = Vec2::from(mover.0.position) + corner_to_centre;
        transform.translation = vec3(x, -y, y);
    }
}

fn count_frame(mut stopwatch: ResMut<Stopwatch>, mut exit: MessageWriter<AppExit>) {
    if stopwatch.0.frame_done() {
        exit.write(AppExit::Success);
    }
}
