//! A drum machine over a looping Ogg. Z, X and C each play a WAV on the next half beat, or with Shift at once, and
//! leave a mark where it fell in the music's waveform.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::audio::{Music, Player, Sound};
use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Font, Frame, Order, Sprite, TextStyle};
use hecatia_engine::input::Key;
use hecatia_engine::music::{Beat, Grid};
use hecatia_engine::{Error, vec2};

const LEFT: f32 = 112.0;
const WIDTH: f32 = 512.0;
const GOLD: Color = Color::hex(0xecb93c);
const DIM: Color = Color::hex(0x585076);

fn main() -> Result<(), Error> {
    // `Sound::load(path)` and `Music::load(path, bpm)` read files from the disk.
    let song = Sound::from_bytes(include_bytes!("assets/loop.ogg"))?;
    let music = Music::from_sound(&song, 120.0)?;
    let pads = [
        (Key::KeyZ, "Z shot", 0x6fd3e8, Sound::from_bytes(include_bytes!("assets/shot.wav"))?.pan(-0.4)),
        (Key::KeyX, "X hit", 0xf0726b, Sound::from_bytes(include_bytes!("assets/hit.wav"))?),
        (Key::KeyC, "C pick-up", 0x9be07a, Sound::from_bytes(include_bytes!("assets/pickup.wav"))?.pan(0.4)),
    ];
    let levels: Vec<f32> = song.frames().map(|[left, _]| left.abs()).collect();
    let peaks: Vec<f32> =
        levels.chunks(levels.len() / 256).map(|it| it.iter().copied().fold(0.0, f32::max)).collect();

    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Sounds", canvas), &atlas, |window| {
        let mut player = Player::start(&music);
        let mut batch = Batch::new(Order::AsPushed);
        let mut marks: Vec<(usize, Beat)> = Vec::new();
        let length = music.length().0;
        let x_of = |beat: Beat| LEFT + WIDTH * (beat.0.max(0.0) / length).fract() as f32;
        let block =
            |x, y, size, color| Sprite::new(Frame::PIXEL, vec2(x, y) - size / 2.0).scale(size).tint(color);
        while window.is_open() {
            let now = player.beat();
            for (row, (key, _, _, sound)) in pads.iter().enumerate() {
                if window.was_pressed(*key) {
                    let voice = if window.is_down(Key::ShiftLeft) {
                        player.play_sound(sound)
                    } else {
                        player.play_sound_on(sound, Grid::per_beat(2))
                    };
                    marks.push((row, voice.beat().unwrap_or(now)));
                }
            }
            marks.retain(|(_, beat)| now.0 - beat.0 < length - 1.0);

            batch.clear();
            let y_of = |row: usize| 200.0 + 40.0 * row as f32;
            for (index, peak) in peaks.iter().enumerate() {
                let x = LEFT + 2.0 * index as f32;
                batch.push(block(
                    x + 1.0,
                    110.0,
                    vec2(2.0, 170.0 * peak),
                    if x < x_of(now) { GOLD } else { DIM },
                ));
            }
            for (row, (_, name, color, _)) in pads.iter().enumerate() {
                font.draw(
                    &mut batch,
                    name,
                    vec2(8.0, y_of(row) - 9.0),
                    TextStyle::new(Color::hex(*color)).scale(2.0),
                );
                for half in 0..2 * length as u32 {
                    let height = if half % 8 == 0 {
                        24.0
                    } else if half % 2 == 0 {
                        10.0
                    } else {
                        2.0
                    };
                    batch.push(block(x_of(Beat(f64::from(half) / 2.0)), y_of(row), vec2(2.0, height), DIM));
                }
            }
            for &(row, beat) in &marks {
                let swell = if now < beat { 0.0 } else { (1.0 - (now.0 - beat.0) as f32).max(0.0) };
                let size = vec2(10.0, 20.0) * (1.0 + 0.6 * swell);
                batch.push(block(x_of(beat), y_of(row), size, Color::hex(pads[row].2)));
            }
            batch.push(block(x_of(now), 176.0, vec2(2.0, 250.0), Color::WHITE));
            let white = TextStyle::new(Color::WHITE).scale(2.0);
            font.draw(&mut batch, "loop.ogg", vec2(8.0, 101.0), TextStyle::new(GOLD).scale(2.0));
            font.draw(&mut batch, format_args!("beat {:.1}", now.0), vec2(8.0, 12.0), white);
            font.draw(
                &mut batch,
                "Keys sound on the half beat, or with Shift at once",
                vec2(8.0, 328.0),
                white,
            );
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
