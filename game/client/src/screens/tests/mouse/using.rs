//! What hovering, clicking, dragging, the wheel and typing do.

use hecatia_engine::input::Key;
use hecatia_sim::session::{Playback, Recording};
use hecatia_sim::units::Direction;
use proptest::prelude::*;

use super::*;
use crate::run::ReplayViewer;
use crate::screens::options::SoundMenu;
use crate::screens::play::inventory::{InventoryCell, InventoryScreen, InventoryTab};
use crate::screens::play::map::MapScreen;
use crate::screens::tests::charms::{at_the_pick, wear, worn};
use crate::screens::tests::items::{hungry, who_ate};
use crate::screens::tests::songs::browsing;
use crate::screens::title::new_run::seed::SeedEntryScreen;
use crate::screens::title::songs::SongBrowser;
use crate::screens::title::songs::chart_menu::ChartMenu;
use crate::testing::seeded;

fn cursor<P: Page>(game: &Game) -> usize {
    game.screens.top::<Menu<P>>().unwrap().cursor
}

fn at_menu(page: impl Page, settings: &str) -> Game {
    let mut game = title().with_settings(Settings::parse(settings).unwrap());
    game.open(Menu::new(page));
    take_mouse(&mut game);
    game
}

fn type_text(game: &mut Game, text: &str) {
    for letter in text.chars() {
        send(game, EventKind::Typed(letter));
    }
}

#[test]
fn a_pointer_that_lies_still_or_is_bumped_does_not_fight_the_keys() {
    let mut game = at_menu(ControlsMenu, "");
    let place = hover(&mut game, Target::Item(3));
    tap(&mut game, "Down");
    mouse(&mut game, EventKind::MouseMoved(place + 1.0));
    assert_eq!(cursor::<ControlsMenu>(&game), 4);
    mouse(&mut game, EventKind::MouseMoved(place + 9.0 * Vec2::X));
    assert_eq!(cursor::<ControlsMenu>(&game), 3);

    let mut opened_under_it = title();
    opened_under_it.open(Menu::new(ControlsMenu));
    frame(&mut opened_under_it);
    mouse(&mut opened_under_it, EventKind::MouseMoved(place));
    assert_eq!(cursor::<ControlsMenu>(&opened_under_it), 0);
}

#[test]
fn neither_the_click_that_brings_the_focus_nor_one_on_a_screen_yet_unseen_chooses() {
    let mut game = title();
    take_mouse(&mut game);
    let place = place_of(&game, Target::Item(0));
    for event in [EventKind::FocusLost, EventKind::FocusGained] {
        mouse(&mut game, event);
    }
    click_at(&mut game, MouseButton::Left, place);
    assert!(shows::<TitleMenu>(&game));
    take_mouse(&mut game);
    for _ in 0..2 {
        send(&mut game, EventKind::MousePressed(MouseButton::Left, place));
    }
    assert!(game.run.is_at_title && game.screens.len() == 2);
}

#[test]
fn a_slider_is_dragged_stepped_held_and_wheeled_at_either_size_of_text() {
    for settings in ["", "large-text = true"] {
        let mut game = at_menu(SoundMenu, settings);
        let volume = |game: &Game| game.profile.settings.music_volume.get();
        let middle = hover(&mut game, Target::Slider(0));
        mouse(&mut game, EventKind::MousePressed(MouseButton::Left, middle));
        assert_eq!(volume(&game), 50);
        mouse(&mut game, EventKind::MouseMoved(vec2(5000.0, 700.0)));
        mouse(&mut game, EventKind::MouseReleased(MouseButton::Left, vec2(5000.0, 700.0)));
        assert_eq!((volume(&game), cursor::<SoundMenu>(&game)), (100, 0));

        // The arrow moves as the number shrinks, and the pointer does not.
        let arrow = hover(&mut game, Target::Step(0, -1)) - 15.0 * Vec2::X;
        for _ in 0..3 {
            click_at(&mut game, MouseButton::Left, arrow);
        }
        scroll(&mut game, -1.0);
        assert_eq!(volume(&game), 90);
        mouse(&mut game, EventKind::MousePressed(MouseButton::Left, arrow));
        for _ in 0..150 {
            frame(&mut game);
        }
        assert_eq!(volume(&game), 0);
    }
}

#[test]
fn a_long_list_holds_still_under_the_pointer_and_scrolls_by_wheel_and_bar() {
    let mut game = at_menu(BindingsMenu { device: Device::Keyboard }, "");
    hover(&mut game, Target::Item(8));
    frame(&mut game);
    assert!(spot_of(&game, Target::Item(0)).is_some() && cursor::<BindingsMenu>(&game) == 8);
    for _ in 0..5 {
        scroll(&mut game, 0.5);
    }
    assert_eq!(cursor::<BindingsMenu>(&game), 10);
    let bar = spot_of(&game, Target::ScrollBar).unwrap();
    click_at(&mut game, MouseButton::Left, bar.max - 1.0);
    click(&mut game, Target::Item(Action::all().count() + 2));
    assert!(shows::<TitleMenu>(&game));
}

#[test]
fn a_song_that_is_clicked_opens_its_charts_and_the_wheel_turns_the_list() {
    let (mut game, _folder) = browsing();
    let row = |game: &Game| game.screens.find::<SongBrowser>().unwrap().cursor;
    take_mouse(&mut game);
    hover(&mut game, Target::Item(2));
    scroll(&mut game, 1.0);
    assert_eq!(row(&game), 1);
    click(&mut game, Target::Item(4));
    assert!(row(&game) == 4 && shows::<ChartMenu>(&game) && spot_of(&game, Target::BACK).is_none());
}

#[test]
fn food_is_picked_up_and_given_to_the_body_that_is_clicked() {
    let mut game = hungry(Scheme::Chord);
    take_mouse(&mut game);
    click(&mut game, Target::Action(Action::Pack));
    let food = InventoryCell::Carried(game.run.session.content.item_named("food").unwrap());
    click(&mut game, Target::Cell(food));
    hover(&mut game, Target::Tab(InventoryTab::Pack));
    click(&mut game, Target::body(Body::Moon));
    assert_eq!(who_ate(&game), [false, false, true]);
    scroll(&mut game, 1.0);
    assert_eq!(game.screens.top::<InventoryScreen>().unwrap().tab, InventoryTab::Sheet(Body::Hell));
}

#[test]
fn a_charm_goes_to_the_body_that_is_clicked_and_replaces_the_one_that_is_clicked() {
    let (mut game, offers) = at_the_pick(|game| {
        let names: Vec<_> =
            game.run.session.content.charms.iter().take(3).map(|it| it.name.clone()).collect();
        wear(game, Body::Moon, &names.iter().map(String::as_str).collect::<Vec<_>>());
    });
    let mut expected = worn(&game, Body::Moon);
    let offer = offers.iter().position(|charm| !expected.contains(charm)).unwrap();
    expected[2] = offers[offer];
    take_mouse(&mut game);
    click(&mut game, Target::Item(offer));
    hover(&mut game, Target::Item((offer + 1) % 3));
    click(&mut game, Target::body(Body::Moon));
    click(&mut game, Target::Slot(Body::Moon, 2));
    assert_eq!((worn(&game, Body::Moon), game.screens.len()), (expected, 0));
}

#[test]
fn a_bomb_is_made_of_the_panels_that_are_clicked() {
    let mut game = game("1.......*.. 2.......... 3..........", 120);
    let bombs = game.sim().party.pack.bombs();
    take_mouse(&mut game);
    for action in [
        Action::Bomb,
        Action::Body(Body::Hell),
        Action::Body(Body::Moon),
        Action::Body(Body::Hell),
        Action::Confirm,
    ] {
        click(&mut game, Target::Action(action));
    }
    game.advance(game.run.session.now + Micros::from_millis(6000));
    assert_eq!((game.sim().party.pack.bombs(), game.screens.len()), (bombs - 1, 0));
}

#[test]
fn a_large_map_holds_still_under_the_pointer_and_scrolls_by_arrow_wheel_and_stick() {
    let world =
        hecatia_worldgen::WorldParams { size: hecatia_worldgen::WorldSize::Campaign, ..Default::default() };
    let world = assets().data.world(hecatia_data::WorldSource::Generated(world)).unwrap();
    let mut game =
        crate::testing::game_in(crate::run::GameMode::World(world), hecatia_sim::rhythm::BeatGrid::USUAL);
    for room in &mut game.run.session.journey.as_mut().unwrap().exploration.rooms {
        room.is_visited = true;
    }
    game.open(MapScreen::new(&game.run).unwrap());
    take_mouse(&mut game);
    let corner = |game: &Game| spot_of(game, Target::Item(0)).unwrap().min;
    let mut places = vec![corner(&game)];
    let in_view = |spot: &&Hotspot| {
        spot.min.cmpgt(Vec2::splat(120.0)).all() && spot.max.cmplt(vec2(1080.0, 440.0)).all()
    };
    let room = game.input.pointer.hotspots().iter().rfind(in_view).unwrap().target;
    hover(&mut game, room);
    assert_eq!(
        (Target::Item(game.screens.top::<MapScreen>().unwrap().cursor), corner(&game)),
        (room, places[0])
    );
    let way = Direction::ALL.into_iter().rfind(|&way| spot_of(&game, Target::go(way)).is_some()).unwrap();
    click(&mut game, Target::go(way));
    places.push(corner(&game));
    game.input.right_stick = -crate::views::space::vector(way.offset());
    frame(&mut game);
    game.input.right_stick = Vec2::ZERO;
    places.push(corner(&game));
    for lines in [-99.0, 1.0] {
        scroll(&mut game, lines);
    }
    places.push(corner(&game));
    assert!(places.windows(2).all(|pair| pair[0] != pair[1]), "{places:?}");
}

#[test]
fn a_replay_is_paused_sped_up_and_sought_by_whole_bars() {
    let (mut game, _) = on_route(2, 0);
    game.advance(Micros::from_millis(16_000));
    let recording = Recording::of(&game.run.session).unwrap();
    let middle = recording.start.time.0.midpoint(recording.end().0);
    let (playback, mut session) = Playback::begin(recording.into());
    session.rejoin(game.run.session.now);
    game.screens.clear();
    game.run.enter(session);
    game.run.replay = Some(ReplayViewer::new(playback));
    take_mouse(&mut game);
    click(&mut game, Target::CONFIRM);
    click(&mut game, Target::go(Direction::Up));
    let before = game.run.session.room_time;
    click(&mut game, Target::Slider(0));
    let (moved, bar) =
        (game.run.session.room_time - before, game.run.session.grid.time_of(Beats::BAR.ticks()));
    assert!(moved.0 != 0 && moved.0 % bar.0 == 0, "{moved:?} from {before:?} for {middle}");
    assert!((game.run.session.room_time.0 - middle).abs() <= bar.0 / 2);
    assert!(game.run.replay.as_ref().is_some_and(|it| it.is_paused && it.speed_percent == 150));
    click(&mut game, Target::BACK);
    assert!(game.run.is_at_title);
}

#[test]
fn the_pointer_hides_in_play_until_it_moves_or_a_screen_opens() {
    let mut game = game(ROOM, 120);
    assert!(!game.shows_pointer());
    take_mouse(&mut game);
    assert!(game.shows_pointer());
    game.advance(game.run.session.now + Micros::from_millis(2100));
    assert!(!game.shows_pointer());
    tap(&mut game, "Escape");
    assert!(game.shows_pointer());
}

#[test]
fn a_seed_and_a_search_take_what_the_layout_types() {
    let mut game = title();
    game.open(SeedEntryScreen::new(777));
    // On a French keyboard this key types an ampersand.
    send(&mut game, EventKind::Pressed(Button::Key(Key::Digit1)));
    type_text(&mut game, "&4x299");
    send(&mut game, EventKind::Repeated(Key::Backspace));
    take_mouse(&mut game);
    click(&mut game, Target::Step(9, -1));
    click(&mut game, Target::CONFIRM);
    assert_eq!(game.profile.next_world.seed, 428);

    let (mut game, _folder) = browsing();
    type_text(&mut game, "さく");
    assert_eq!(
        game.screens.top::<SongBrowser>().unwrap().selected_song().unwrap().details.title.latin(),
        "Sakura"
    );
}

#[test]
fn a_key_that_opens_the_browser_or_is_a_mats_panel_types_nothing() {
    let settings = "[keyboard]\nconfirm = ['KeyJ']\n[pads.keys.keys]\nKeyK = 'Down'";
    let mut game = title().with_settings(Settings::parse(settings).unwrap());
    tap(&mut game, "Left Left Left Left J K J");
    assert_eq!(game.screens.top::<SongBrowser>().unwrap().query, "j");
}

fn any_event() -> impl Strategy<Value = EventKind> {
    let place = || (-50.0..1250.0_f32, -50.0..770.0_f32).prop_map(|(x, y)| vec2(x, y));
    prop_oneof![
        2 => place().prop_map(EventKind::MouseMoved),
        6 => place().prop_map(|at| EventKind::MousePressed(MouseButton::Left, at)),
        1 => place().prop_map(|at| EventKind::MousePressed(MouseButton::Right, at)),
        2 => place().prop_map(|at| EventKind::MouseReleased(MouseButton::Left, at)),
        2 => (-40.0..40.0_f32).prop_map(|lines| EventKind::Wheel(Vec2::Y * lines)),
        1 => Just(EventKind::MouseLeft),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_the_mouse_does_between_frames_right_clicks_lead_back_to_play(
        opens in prop::sample::select(vec!["Escape", "Q", "M", "Space", "Escape Up Up Enter"]),
        events in prop::collection::vec((any_event(), any::<bool>()), 0..60),
    ) {
        let (mut game, _) = on_route(2, 0);
        tap(&mut game, opens);
        for (event, is_drawn) in events {
            send(&mut game, event);
            if is_drawn {
                frame(&mut game);
            }
        }
        for _ in 0..9 {
            if !game.screens.is_empty() {
                right_click(&mut game);
            }
        }
        prop_assert!(game.screens.is_empty() || shows::<TitleMenu>(&game), "{:?}", game.screens);
    }

    #[test]
    fn moving_and_wheeling_in_play_change_nothing_that_is_recorded(events in prop::collection::vec(any_event(), 40)) {
        let [plain, pointed] = [&[][..], &events].map(|events| {
            let (mut game, mut script) = on_route(1, 0);
            let idle = events.iter().filter(|event| !matches!(event, EventKind::MousePressed(..)));
            for (step, &event) in (1..).zip(idle) {
                let now = Micros::from_millis(step * 97);
                script.play_until(now, &mut game);
                game.handle(now, event);
            }
            script.play_until(Micros::from_millis(5000), &mut game);
            Recording::of(&game.run.session).unwrap().entries
        });
        prop_assert_eq!(plain, pointed);
    }
}
