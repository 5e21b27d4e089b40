//! The effects of a room, followed frame by frame through real play.

use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::units::{Body, Micros};

use super::{RoomContext, RoomView};
use crate::profile::settings::Settings;
use crate::testing::{game, keys};
use crate::views::space::FrameBeatTime;
use crate::{Game, Presenter};

/// Hell faces a stone, and her sisters face nothing.
const ONE_STONE: &str = "1.2........ ........... *.......... 3.......... ..........*";

/// Plays `short` keys for `beats` at 120 BPM, and shows each frame to `look`.
fn watch(mut game: Game, short: &str, beats: i64, mut look: impl FnMut(&Presenter, &RoomView, RoomContext)) {
    let mut script = keys(short);
    let mut presenter = Presenter::new(&game).unwrap();
    for frame in 0..beats * 30 {
        script.play_until(Micros(frame * 16_667), &mut game);
        presenter.update(&game).unwrap();
        let state = game.state();
        let clock = FrameBeatTime::of(&state);
        let context = RoomContext { game: &state, sim: game.sim(), art: &presenter.art, clock };
        look(&presenter, presenter.room.as_ref().unwrap(), context);
        game.clear_events();
    }
}

/// Returns a game in which the stone before Hell breaks at her first hit.
fn about_to_break() -> Game {
    let mut game = game(ONE_STONE, 120);
    game.sim_mut().stones[0].hp = 1;
    game
}

#[test]
fn a_broken_stone_bursts_on_the_bar_line_and_then_its_obols_reach_the_purse() {
    let game = about_to_break();
    let before = game.sim().party.pack.obols;
    let mut hung = Vec::new();
    let mut shown = Vec::new();
    watch(game, "", 8, |presenter, view, RoomContext { sim, clock, .. }| {
        hung.extend((!view.broken_stones.0.is_empty()).then_some(clock.room));
        shown.push((clock.room, sim.party.pack.obols - presenter.purse.in_flight(), sim.party.pack.obols));
    });
    assert!(hung[0] < 3.0 && (3.95..4.0).contains(hung.last().unwrap()), "{hung:?}");
    assert!(shown.iter().all(|&(beat, obols, _)| beat > 4.0 || obols == before));
    let &(_, last, owned) = shown.last().unwrap();
    assert!(last == owned && owned > before);
}

#[test]
fn a_hit_stop_holds_the_picture_but_not_a_body_and_calm_mode_has_none() {
    for is_calm in [false, true] {
        let settings = Settings::parse(&format!("calm = {is_calm}")).unwrap();
        let mut frames = Vec::new();
        watch(
            about_to_break().with_settings(settings),
            "0+X 0+Right",
            4,
            |_, view, RoomContext { clock, .. }| {
                let earth = view.figures.as_ref().unwrap().feet()[Body::Earth];
                frames.push((clock.room, view.hit_stop.shown(clock).room, earth.x));
            },
        );
        let held: Vec<_> = frames.windows(2).filter(|pair| pair[1].1 - pair[0].1 < 1e-9).collect();
        assert!(if is_calm { held.is_empty() } else { (4..=7).contains(&held.len()) }, "{held:?}");
        assert!(held.iter().all(|pair| pair[1].2 > pair[0].2), "{held:?}");
        assert!(frames.last().is_some_and(|&(beat, shown, _)| beat == shown));
    }
}

#[test]
fn damage_numbers_add_up_and_never_overlap() {
    let mut game = game("1.2.3 ..... ***** .....", 120);
    for stone in &mut game.sim_mut().stones {
        stone.hp = 100_000;
    }
    let mut dealt = 0;
    watch(game, "", 3, |_, view, context| {
        for event in &context.sim.party.events {
            if let (EventSubject::At(_), PartyEventKind::Hurt { damage, .. }) = (event.subject, event.kind) {
                dealt += damage as u32;
            }
        }
        let numbers: Vec<_> = view.impacts.numbers(context).collect();
        assert_eq!(numbers.iter().map(|it| it.number.value).sum::<u32>(), dealt);
        for (index, one) in numbers.iter().enumerate() {
            for other in &numbers[..index] {
                let room = (one.number.size() + other.number.size()) / 2.0;
                assert!((one.at - other.at).abs().cmpge(room).any());
            }
        }
    });
    assert!(dealt > 50, "{dealt}");
}

#[test]
fn a_damage_number_is_over_no_figure_even_in_the_top_row_or_a_column() {
    let mut game = game(".*..*.... ....s.... ....s.... .1..2..3. .........", 120);
    for stone in &mut game.sim_mut().stones {
        stone.hp = 100_000;
    }
    for body in &mut game.sim_mut().bodies.0 {
        body.facing = hecatia_sim::units::Direction::Up;
    }
    let mut shown = 0;
    watch(game, "", 4, |_, view, context| {
        let sim = context.sim;
        for number in view.impacts.numbers(context).filter(|it| it.is_clear) {
            for tile in sim.bodies.0.iter().map(|it| it.tile).chain(sim.foes.iter().map(|it| it.tile)) {
                let apart =
                    (crate::views::space::middle(tile) - hecatia_engine::Vec2::Y * 3.0 - number.at).abs();
                assert!(apart.x >= 10.0 || apart.y >= 14.0, "{tile:?} is under {}", number.at);
            }
            assert!(number.at.y > 3.0);
            shown += 1;
        }
    });
    assert!(shown > 10, "{shown}");
}
