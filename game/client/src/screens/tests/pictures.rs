//! What the screens draw stays inside its frames.

use hecatia_engine::draw::{Atlas, Batch, Order};
use hecatia_engine::uvec2;
use hecatia_sim::units::Micros;

use crate::profile::settings::Settings;
use crate::screens::options::controls::controller_test::ControllerTestScreen;
use crate::screens::panel::PANEL_WIDTH;
use crate::testing::{assets, game, keys, picture, tap};
use crate::views::DrawContext;
use crate::views::art::Art;
use crate::views::pen::Pen;
use crate::views::space::{FrameBeatTime, ROOM_VIEW, SCREEN, ZOOM};

const LONG_NAMES: &str = "[keyboard]
    hell = ['NumpadEnter']
    earth = ['NonConvert']
    moon = ['SuperRight']
    pause = ['Convert', 'Escape']
    everyone = ['ShiftRight']";

#[test]
fn long_key_names_stay_inside_the_controller_test_and_clear_of_the_huds_pillar() {
    let [usual, long] = [("", 0), (LONG_NAMES, 10)].map(|(settings, keys_down)| {
        let mut game = game("1 2 3", 120).with_settings(Settings::parse(settings).unwrap());
        tap(&mut game, "Escape Down Down Down Down Enter Up Up Enter");
        let held: String = (0..keys_down).map(|digit| format!("500+Numpad{digit} ")).collect();
        keys(&held).play_until(Micros::from_millis(1000), &mut game);
        assert!(game.screens.top_is::<ControllerTestScreen>());
        picture(game)
    });
    let border = (SCREEN.x - PANEL_WIDTH) / 2.0 + 8.0;
    let room = ROOM_VIEW.y;
    let screen = SCREEN.y;
    let pixels = |from: f32, to: f32| ((from * ZOOM) as u32)..((to * ZOOM) as u32);
    for (place, columns, rows) in [
        ("left of the panel", pixels(0.0, border), pixels(0.0, room)),
        ("right of the panel", pixels(SCREEN.x - border, SCREEN.x), pixels(0.0, room)),
        ("the last pillar", pixels(318.0, 328.0), pixels(room, screen)),
    ] {
        let mut all = rows.flat_map(|y| columns.clone().map(move |x| uvec2(x, y)));
        assert_eq!(all.find(|&at| usual.pixel(at) != long.pixel(at)), None, "{place}");
    }
    assert!(usual != long);
}

#[test]
fn every_line_of_the_story_fits_its_box_and_the_font() {
    let game = game("1 2 3", 120);
    let art = Art::new(&mut Atlas::new(), &game.assets.data, false).unwrap();
    let batch = &mut Batch::new(Order::AsPushed);
    let pen = Pen {
        context: DrawContext { game: &game.state(), art: &art, clock: FrameBeatTime::of(&game.state()) },
        batch,
    };
    for line in assets().data.story.scenes.iter().flat_map(|scene| &scene.lines) {
        assert!(
            pen.wrap(&line.words, crate::screens::story::WORDS_WIDTH / crate::views::pen::LARGE).count() <= 3
                && line.words.is_ascii(),
            "{line:?}"
        );
    }
}
