//! The contest's scene in Bevy: an entity a sprite, one atlas so that they batch, and z set from y.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::view::window::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use hecatia_contest::{
    self as contest, FRAME_SIDE, HEIGHT, PICTURE_FRAME, Peer, SHEET_COLUMNS, SHEET_SIDE, WIDTH,
};

const FURTHEST: [f32; 2] = contest::Scene::Sprites.furthest();
/// Bevy compiles its shaders in the background and draws nothing meanwhile, so the picture's frame is held this long.
const HELD_UNTIL: usize = 100;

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
        .add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(ImagePlugin::default_nearest()),
        )
        .insert_resource(ClearColor(Color::BLACK))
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
    // The others draw with no multisampling.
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

fn step(mut movers: Query<(&mut Mover, &mut Transform)>, stopwatch: Res<Stopwatch>) {
    if stopwatch.0.wants_picture() && stopwatch.0.done >= PICTURE_FRAME {
        return;
    }
    let corner_to_centre = (Vec2::splat(FRAME_SIDE as f32) - vec2(WIDTH as f32, HEIGHT as f32)) / 2.0;
    for (mut mover, mut transform) in &mut movers {
        mover.0.step(FURTHEST);
        let Vec2 { x, y } = Vec2::from(mover.0.position) + corner_to_centre;
        transform.translation = vec3(x, -y, y);
    }
}

fn count_frame(mut commands: Commands, mut stopwatch: ResMut<Stopwatch>, mut exit: MessageWriter<AppExit>) {
    // The window's few images hold it back, so it is as far ahead of the GPU at the end as at the start.
    if stopwatch.0.frame_done(|| {}) {
        exit.write(AppExit::Success);
    }
    if stopwatch.0.wants_picture() && stopwatch.0.done == HELD_UNTIL {
        commands.spawn(Screenshot::primary_window()).observe(save_picture);
    }
}

fn save_picture(
    shot: On<ScreenshotCaptured>,
    stopwatch: Res<Stopwatch>,
    adapter: Res<RenderAdapterInfo>,
    mut exit: MessageWriter<AppExit>,
) {
    let picture = shot.image.clone().try_into_dynamic().expect("a window's pixels are 8-bit");
    stopwatch.0.save_picture(&picture.to_rgba8().into_raw(), &adapter.name);
    exit.write(AppExit::Success);
}
