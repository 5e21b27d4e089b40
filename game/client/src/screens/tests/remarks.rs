//! Where remarks are said in a game, and the garden's threads.

use hecatia_data::WorldSource;
use hecatia_engine::draw::{Atlas, Batch, Order};
use hecatia_save::Career;
use hecatia_sim::journey::Place;
use hecatia_sim::party::HarmSource;
use hecatia_sim::units::{Body, Ticks};
use hecatia_sim::world::{RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

use crate::Game;
use crate::demo::Demo;
use crate::remarks::{MomentKind, RESIDENTS, TRUE_ENDING};
use crate::screens::home::talk;
use crate::screens::results::ResultsScreen;
use crate::screens::story::{StoryScreen, WORDS_WIDTH};
use crate::screens::title::extras::credits::CreditsScreen;
use crate::screens::{Menu, Next};
use crate::testing::{assets, content, game, tap};
use crate::views::DrawContext;
use crate::views::art::Art;
use crate::views::pen::{LARGE, Pen};
use crate::views::remarks::{GAP, ROW_WIDTH};
use crate::views::space::FrameBeatTime;

/// Makes a run that counts, which walks into the first place that `is_it`.
fn run_at(size: WorldSize, is_it: impl Fn(&World, Place) -> bool) -> Game {
    let source = WorldSource::Generated(WorldParams { size, ..WorldParams::default() });
    let world = assets().data.world(source).unwrap();
    let place = Place::along(&world).find(|&place| is_it(&world, place)).unwrap();
    let mut game = Demo::arriving(&assets(), &world, place).0;
    game.record_run(source);
    game
}

fn in_a_hallway() -> Game {
    run_at(WorldSize::default(), |world, place| {
        let Place::Hallway(link) = place else { return false };
        world.links[link].hallway.as_ref().is_some_and(|it| it.course.foe.is_none())
    })
}

fn wait(game: &mut Game, beats: i64) {
    for _ in 0..2 * beats {
        game.advance(game.run.session.now + game.run.session.grid.time_of(Ticks::HALF_BEAT));
        game.clear_events();
    }
}

fn saying(game: &Game) -> Option<(String, MomentKind)> {
    game.profile.conversation.line(&game.assets.remarks).map(|(line, kind)| (line.words.clone(), kind))
}

fn line_of(name: &str, index: usize) -> String {
    assets().remarks.named(name).unwrap().lines[index].words.clone()
}

fn fell_to(game: &mut Game, foe: &str) {
    let party = game.run.session.place.party_mut();
    party.blame = Some(HarmSource::Foe(content().foe_named(foe).unwrap()));
    for body in Body::ALL {
        party.on(body).fall();
    }
}

#[test]
fn they_bicker_as_they_march_and_a_line_waits_for_a_hint() {
    let mut game = in_a_hallway();
    wait(&mut game, 2);
    let first = saying(&game).unwrap();
    assert_eq!(first.1, MomentKind::Hallway);
    game.profile.conversation.set_covered(true);
    wait(&mut game, 10);
    assert_eq!(saying(&game).as_ref(), Some(&first));
    game.profile.conversation.set_covered(false);
    wait(&mut game, 9);
    assert_ne!(saying(&game), Some(first));
    assert!(game.screens.is_empty() && game.run.session.march().unwrap().step >= 20);
}

#[test]
fn hunger_and_a_badly_walked_hallway_are_news() {
    let mut game = in_a_hallway();
    while game.run.session.party()[Body::Hell].hunger_level().is_none() {
        game.run.session.place.party_mut().cross_segment();
    }
    wait(&mut game, 2);
    assert_eq!(saying(&game).unwrap().1, MomentKind::Hunger);
    let mut game = in_a_hallway();
    wait(&mut game, 36);
    assert!(game.profile.conversation.news().any(|it| it.kind == MomentKind::Stumble));
}

#[test]
fn a_defeat_is_answered_on_the_results_and_the_answer_goes_on_into_the_next_run() {
    let mut game = in_a_hallway();
    game.profile.career.runs = 5;
    game.profile.settings.calibration_offered = true;
    fell_to(&mut game, "toad");
    wait(&mut game, 4);
    assert!(game.screens.top_is::<Menu<ResultsScreen>>());
    assert_eq!(saying(&game), Some((line_of("toad", 0), MomentKind::Fall)));
    assert_eq!((game.profile.career.heard.of("toad"), game.profile.career.story.losses_in_a_row), (1, 1));
    tap(&mut game, "Right Enter");
    assert!(game.screens.is_empty() && game.run.session.outcome().is_none());
    // She misses none of it, and it is not counted twice.
    let said = Vec::from_iter((0..24).filter_map(|_| {
        wait(&mut game, 1);
        saying(&game)
    }));
    assert!(said.contains(&(line_of("toad", 1), MomentKind::Fall)), "{said:?}");
    assert!(said.iter().any(|it| it.1 == MomentKind::SetOut) && game.profile.career.heard.of("toad") == 1);
}

#[test]
fn a_fall_in_the_campaign_is_answered_where_they_get_up() {
    for (role, foe) in [(RoomRole::Fight, "toad"), (RoomRole::Boss, "sun-queen")] {
        let mut game = run_at(
            WorldSize::Campaign,
            |world, place| matches!(place, Place::Room(room) if world.rooms[room].role == role),
        );
        wait(&mut game, 1);
        fell_to(&mut game, foe);
        while game.run.session.journey.as_ref().unwrap().falls == 0 {
            wait(&mut game, 1);
        }
        wait(&mut game, 1);
        let (words, kind) = saying(&game).unwrap();
        let remark = game.assets.remarks.0.iter().find(|it| it.lines[0].words == words).unwrap();
        assert!(kind == MomentKind::Fall && remark.name.starts_with(foe), "{words}");
    }
}

#[test]
fn threads_go_a_chapter_a_run_and_the_true_ending_and_its_credits_come_after_the_campaign_and_thirty_runs() {
    for (campaign_run, ending_run) in [(3, 30), (35, 43)] {
        let mut game = Demo::title(&assets(), 0).unwrap();
        while game.profile.career.heard.of(TRUE_ENDING) == 0 {
            let career = &mut game.profile.career;
            career.runs += 1;
            career.fairies += 1;
            assert!(career.runs <= ending_run);
            if career.runs == campaign_run {
                career.heard.add(Career::CAMPAIGN_ENDING, 1);
                for boss in &RESIDENTS[2..] {
                    career.beaten.add(boss, 1);
                }
            }
            for resident in RESIDENTS.into_iter().rev() {
                if talk::has_news(&game.state(), resident) {
                    let Next::Open(screen) = talk::open(&mut game.context(), resident) else {
                        panic!("{resident}")
                    };
                    assert!(screen.is::<StoryScreen>() && !talk::has_news(&game.state(), resident));
                }
            }
        }
        assert_eq!(game.profile.career.runs, ending_run);
        let ending = game.assets.remarks.named(TRUE_ENDING).unwrap();
        let lines = ending.lines.len();
        game.open(StoryScreen::of_remark(ending, &game.state()));
        tap(&mut game, &"Enter Enter ".repeat(lines));
        assert!(game.screens.top_is::<Menu<CreditsScreen>>());
    }
}

#[test]
fn every_line_fits_its_row_or_its_box_and_the_font() {
    let game = game("1 2 3", 120);
    let art = Art::new(&mut Atlas::new(), &game.assets.data, false).unwrap();
    let batch = &mut Batch::new(Order::AsPushed);
    let context = DrawContext { game: &game.state(), art: &art, clock: FrameBeatTime::of(&game.state()) };
    let pen = Pen { context, batch };
    let mut misfits = Vec::new();
    for remark in &game.assets.remarks.0 {
        for line in &remark.lines {
            let fits = if remark.moment.is_a_scene() {
                pen.wrap(&line.words, WORDS_WIDTH / LARGE).count() <= 3
            } else {
                pen.width(&art.portraits[line.speaker].title) + GAP + pen.width(&line.words) <= ROW_WIDTH
            };
            if !fits || art.font.missing(&line.words).next().is_some() {
                misfits.push(&line.words);
            }
        }
    }
    assert!(misfits.is_empty(), "{misfits:#?}");
}
