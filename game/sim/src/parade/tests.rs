use proptest::prelude::*;

use super::*;
use crate::units::Micros;

fn ms(millis: i64) -> Micros {
    Micros::from_millis(millis)
}

/// Makes a judge of notes such as `1000:0` (a tap), `1000:0*` (a mine), `1000:0=2000` (a hold) and `1000:0~2000` (a roll).
fn judge(notes: &str) -> Judge {
    let note = |word: &str| {
        let numbers: Vec<i64> = word.split([':', '=', '~', '*']).filter_map(|it| it.parse().ok()).collect();
        let kind = match () {
            () if word.contains('=') => StepKind::Hold { until: ms(numbers[2]) },
            () if word.contains('~') => StepKind::Roll { until: ms(numbers[2]) },
            () if word.contains('*') => StepKind::Mine,
            () => StepKind::Tap,
        };
        StepNote { at: ms(numbers[0]), lane: numbers[1] as usize, kind }
    };
    Judge::new(notes.split_whitespace().map(note).collect())
}

/// Dances steps such as `990+0 1100-0` to the end.
fn dance(notes: &str, steps: &str) -> Judge {
    let mut judge = judge(notes);
    for step in steps.split_whitespace() {
        let (time, lane) = step.split_once(['+', '-']).unwrap();
        let foot = if step.contains('+') { Judge::press } else { Judge::release };
        foot(&mut judge, lane.parse().unwrap(), ms(time.parse().unwrap()));
    }
    judge.advance(ms(1_000_000));
    assert!(judge.is_over());
    judge
}

fn judgements(judge: &Judge) -> Vec<Judgement> {
    judge.history.iter().map(|row| row.judgement).collect()
}

#[test]
fn each_window_ends_on_itgmanias_microsecond_on_both_sides() {
    for (edge, pair) in [23_000, 44_500, 103_500, 136_500, 181_500].into_iter().zip(Judgement::ALL.windows(2))
    {
        for (side, (offset, wanted)) in
            [-1, 1].into_iter().flat_map(|side| [(edge, pair[0]), (edge + 1, pair[1])].map(|it| (side, it)))
        {
            let mut judge = judge("1000:0");
            judge.press(0, ms(1000) + Micros(side * offset));
            judge.advance(ms(2000));
            assert_eq!(judgements(&judge), [wanted], "{side} × {offset}");
        }
    }
}

#[test]
fn a_jump_is_one_row_judged_by_its_last_foot_and_adds_two_to_the_chain() {
    let ragged = dance("1000:0 1000:3", "900+0 1030+3");
    assert_eq!((judgements(&ragged), ragged.score.chain), (vec![Judgement::Excellent], 2));
    assert_eq!(ragged.score.percentage().to_string(), "80.00%");
    assert_eq!(judgements(&dance("1000:0 1000:3", "1000+0")), [Judgement::Miss]);
}

#[test]
fn a_step_takes_the_nearest_open_note_of_its_lane_and_a_stray_costs_nothing() {
    let judge = dance("1000:0 1150:0", "500+0 510-0 1000+1 1100+0");
    assert_eq!((judge.states[0].offset, judge.states[1].offset), (None, Some(ms(-50))));
    assert_eq!(judge.life.amount, 500 + 4 - 100);
}

#[test]
fn a_hold_forgives_a_short_lift_and_one_whose_head_is_missed_costs_only_the_miss() {
    for (steps, held, life) in [
        ("1000+0", 1, 516),
        ("1000+0 1500-0 1821+0", 1, 516),
        ("1000+0 1500-0 1822+0", 0, 428),
        ("1000+0 2680-0", 1, 516),
        ("1000+0 2670-0", 0, 428),
        ("1300+0", 0, 400),
    ] {
        let judge = dance("1000:0=3000", steps);
        assert_eq!((judge.score.held, judge.life.amount), (held, life), "{steps}");
    }
}

#[test]
fn a_roll_needs_steps_and_not_a_foot_that_rests() {
    assert_eq!(dance("1000:0~2000", "1000+0 1100-0 1350+0 1400-0 1700+0").score.held, 1);
    assert_eq!(dance("1000:0~2000", "1000+0").states[0].hold, HoldState::LetGo { at: Micros(1_351_500) });
}

#[test]
fn a_mine_goes_off_under_a_near_step_or_a_resting_foot_and_leaves_the_chain() {
    for (steps, hit) in
        [("1929+0 1930-0", 1), ("1928+0 1930-0", 0), ("1500+0", 1), ("1500+0 1999-0", 0), ("2072+0", 0)]
    {
        let score = dance("1000:1 1200:2 2000:0*", &format!("1000+1 1200+2 {steps}")).score;
        assert_eq!(
            (score.mines_hit, score.chain, score.percentage().0),
            (hit, 2, 10_000 - 6000 * hit),
            "{steps}"
        );
    }
}

#[test]
fn the_percentage_has_itgmanias_weights_rounds_down_and_is_never_negative() {
    let score = DanceScore {
        judged: [200, 50, 20, 3, 2, 1],
        held: 9,
        mines_hit: 1,
        rows: 276,
        holds: 10,
        ..DanceScore::default()
    };
    // 1,255 of 1,430 points are 87.762%.
    assert_eq!((score.percentage(), score.percentage().grade()), (Percentage(8776), Grade::Letter("A+")));
    assert_eq!(dance("1000:0", "").score.percentage(), Percentage(0));
    let grades = [10_000, 9999, 9600, 9599, 5500, 5499].map(|it| Percentage(it).grade());
    let letters = ["S+", "C-", "D"].map(Grade::Letter);
    assert_eq!(grades[..], [[4, 3, 1].map(Grade::Stars), letters].concat());
}

#[test]
fn life_waits_for_the_fifth_good_step_after_a_loss_and_a_full_bar_falls_hard() {
    let mut life = Life::default();
    let amounts = [-100, 8, 8, 8, 8, 8].map(|by| {
        life.change(by);
        life.amount
    });
    assert_eq!(amounts, [400, 400, 400, 400, 400, 408]);
    life.change(1000);
    life.change(-50);
    assert_eq!((life.amount, life.has_run_out), (900, false));
    assert!(
        dance("1:0 2:0 3:0 4:0 5:0", "").life.has_run_out && !dance("1:0 2:0 3:0 4:0", "").life.has_run_out
    );
}

#[test]
fn a_step_that_is_reported_late_is_judged_by_its_own_time() {
    let mut judge = judge("1000:0");
    judge.advance(ms(1150));
    judge.press(0, ms(1005));
    assert_eq!(judgements(&judge), [Judgement::Fantastic]);
}

proptest! {
    #[test]
    fn any_steps_score_the_same_at_any_frame_rate_and_every_row_is_judged_once(
        notes in prop::collection::btree_map((0..60_i64, 0..4_usize), (0..4_usize, 1..900_i64), 0..50),
        steps in prop::collection::btree_map(0..7000_i64, (0..4_usize, any::<bool>()), 0..120),
        frame in 1..300_i64,
    ) {
        let note = |(&(row, lane), &(kind, length)): (&(i64, usize), &(usize, i64))| {
            let until = ms(100 * row + length);
            let kind = [StepKind::Tap, StepKind::Mine, StepKind::Hold { until }, StepKind::Roll { until }][kind];
            StepNote { at: ms(100 * row), lane, kind }
        };
        let [often, seldom] = [frame, 1_000_000].map(|frame| {
            let mut judge = Judge::new(notes.iter().map(note).collect());
            for time in 0..8000 {
                match steps.get(&time) {
                    Some(&(lane, true)) => judge.press(lane, ms(time)),
                    Some(&(lane, false)) => judge.release(lane, ms(time)),
                    None if time % frame == 0 => judge.advance(ms(time)),
                    None => {}
                }
            }
            judge.advance(ms(8000));
            judge
        });
        prop_assert_eq!((&often.events, often.score, often.life), (&seldom.events, seldom.score, seldom.life));
        prop_assert!(often.is_over() && often.history.len() == often.score.rows as usize);
    }
}
