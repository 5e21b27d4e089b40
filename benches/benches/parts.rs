//! The sort, the autotiler, the quantizer, the world generator, the export and the synthesizer, each alone.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use hecatia_client::demo::Demo;
use hecatia_data::WorldSource;
use hecatia_engine::draw::{Atlas, Batch, Color, Cut, Frame, Image, Order, Sorter, Sprite, Tilemap, Tiling};
use hecatia_engine::music::{Beat, Grid, Performer, Score, Seconds, Tempo};
use hecatia_engine::{UVec2, Vec2, ivec2, uvec2};
use hecatia_export::{Export, Media, Target};
use hecatia_worldgen::{WorldParams, WorldSize};

fn sort(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sort");
    for count in [1000, 100_000, 1_000_000] {
        let positions: Vec<Vec2> =
            hecatia_contest::sprites(count).map(|(mover, _)| mover.position.into()).collect();
        let mut batch = Batch::new(Order::ByY);
        let mut sorter = Sorter::default();
        batch.extend(positions.iter().map(|&position| Sprite::new(Frame::PIXEL, position)));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("counting", count), |bencher| {
            bencher.iter(|| black_box(sorter.sort(&batch)).next())
        });
        group.bench_function(BenchmarkId::new("std stable", count), |bencher| {
            bencher.iter(|| {
                let mut keyed: Vec<(f32, u32)> =
                    positions.iter().map(|position| position.y).zip(0..).collect();
                keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
                keyed
            });
        });
    }
}

fn autotile(criterion: &mut Criterion) {
    let mut atlas = Atlas::new();
    let sheet = Image::from_fn(uvec2(47, 1), |_| Color::WHITE);
    let strip = atlas.add_strip(&sheet, Cut::new(UVec2::ONE, 47)).expect("the sheet has 47 frames");
    let mut group = criterion.benchmark_group("autotile");
    for side in [64, 4096] {
        let mut map = Tilemap::new(UVec2::splat(side), Vec2::ONE).expect("the side is within the limit");
        let lava = map.add_terrain(&atlas, Tiling::Auto(strip)).expect("the strip is one set");
        let fill = |map: &mut Tilemap| map.fill(|cell| ((cell.x ^ cell.y) % 5 != 0).then_some(lava));
        fill(&mut map);
        group.bench_function(BenchmarkId::new("change one cell", side), |bencher| {
            let cell = ivec2(32, 31);
            bencher.iter(|| map.set(black_box(cell), map.get(cell).xor(Some(lava))));
        });
        if side == 64 {
            group.bench_function(BenchmarkId::new("fill", side), |bencher| bencher.iter(|| fill(&mut map)));
        }
    }
}

fn quantize(criterion: &mut Criterion) {
    let tempo = Tempo::from_bpm(137.5).expect("the tempo is in range");
    let grid = Grid::per_beat(4);
    criterion.bench_function("quantize/1000 times to the nearest and the next sixteenth", |bencher| {
        bencher.iter(|| {
            for beat in (0..1000).map(|index| tempo.beat_at(Seconds(black_box(f64::from(index) * 0.0173)))) {
                black_box((grid.nearest(beat), grid.next(beat)));
            }
        });
    });
}

fn generate(criterion: &mut Criterion) {
    let assets = hecatia_client::Assets::built_in().expect("the built-in files are sound");
    let mut group = criterion.benchmark_group("world");
    for rooms in [36, 72, 180, 360] {
        let mut seeds = (0..50).cycle();
        group.throughput(Throughput::Elements(rooms as u64));
        group.bench_function(BenchmarkId::new("rooms", rooms), |bencher| {
            bencher.iter(|| {
                Demo::generate_world(&assets, seeds.next().unwrap_or(0), rooms)
                    .expect("the built-in recipes are sound")
            });
        });
    }
}

fn export(criterion: &mut Criterion) {
    let assets = hecatia_client::Assets::built_in().expect("the built-in files are sound");
    let mut seeds = (0..50).cycle();
    criterion.bench_function("export/doom2/36 rooms", |bencher| {
        bencher.iter(|| {
            let seed = seeds.next().unwrap_or(0);
            let params = WorldParams { seed, size: WorldSize::Rooms(36), ..WorldParams::default() };
            let world = assets.data.world(WorldSource::Generated(params)).expect("the recipes are sound");
            let export = Export::new(&world, &assets.data.content, Target::Doom2).expect("it can be built");
            (export.wad(&Media::default()), export.demos())
        });
    });
}

/// A second of sound, so its time in tens of milliseconds is the percent of a core.
fn synthesize(criterion: &mut Criterion) {
    const RATE: u32 = 48_000;
    let mut group = criterion.benchmark_group("a second of a fight");
    for name in ["temple", "castle", "warrens", "boss", "last-boss"] {
        let text = hecatia_assets::file(&format!("music/{name}.score"))
            .and_then(|it| str::from_utf8(it).ok())
            .expect("the piece is built in");
        let score = Score::parse(&[text, hecatia_assets::EFFECTS.text].join("\n"))
            .expect("the piece is sound")
            .muting(&["hall"]);
        let fight = ["shot-hell", "shot-earth", "shot-moon", "hit", "foe-shot"]
            .map(|it| score.effect(it).expect("it is an effect"));
        let mut performer = Performer::new(score, RATE);
        let mut second = vec![[0.0; 2]; RATE as usize];
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for quarter in second.chunks_mut(RATE as usize / 4) {
                    // A cue that is late sounds at once.
                    for effect in fight {
                        performer.cue(effect, Beat(0.0), 0.0);
                    }
                    performer.render(black_box(quarter));
                }
            });
        });
    }
}

criterion_group!(parts, sort, autotile, quantize, generate, export, synthesize);
criterion_main!(parts);
