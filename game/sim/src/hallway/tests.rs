//! Playing hallways, and reading their patterns.

use proptest::prelude::*;

use super::*;
use crate::content::{CurioKind, Stat};
use crate::party::{EventSubject, Party, PartyEventKind};
use crate::rhythm::{BeatGrid, Control};
use crate::testing::{content, files, files_with};
use crate::units::{Beats, Body, Direction, Micros};

pub(super) const BEAT: i64 = 500;
const UP: Control = Control::Direction(Direction::Up);
const DOWN: Control = Control::Direction(Direction::Down);
const OFFERS: [HallwayEncounter; 3] =
    [HallwayEncounter::Curio, HallwayEncounter::Meal, HallwayEncounter::Ambush];

/// Milliseconds, a control and whether it goes down.
type Keys = Vec<(i64, Control, bool)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scheme {
    Chord,
    Latched,
    Direct,
    DancePad,
}

pub(super) const SCHEMES: [Scheme; 4] = [Scheme::Chord, Scheme::Latched, Scheme::Direct, Scheme::DancePad];

fn patterns() -> HallwayPatterns {
    HallwayPatterns::load(files()).unwrap()
}

pub(super) fn options(scheme: Scheme) -> HallwayOptions {
    let follows_leader = matches!(scheme, Scheme::Latched | Scheme::DancePad);
    HallwayOptions { follows_leader, is_free: false, warning: Beats(4), moment: Micros::from_millis(80) }
}

/// Returns a march in which each body has lost 20 HP and is half stressed, and the pack is empty.
fn march(course: Course, options: HallwayOptions) -> March {
    let mut party = Party::new(&content(), 0);
    for her in &mut party.members.0 {
        (her.wounds, her.stress) = (20, 50);
    }
    for item in party.content.item_ids() {
        while party.pack.take(item) {}
    }
    March::new(course, Direction::Right, party, options, BeatGrid::from_milli_bpm(120_000), Beats(0))
}

/// Returns how many times a hazard has been rolled against each.
fn contacts(march: &March) -> [usize; 3] {
    let is_contact =
        |kind| matches!(kind, PartyEventKind::Hurt { .. } | PartyEventKind::Dodged | PartyEventKind::Missed);
    Body::ALL.map(|body| {
        march
            .party
            .events
            .iter()
            .filter(|it| it.subject == EventSubject::Body(body) && is_contact(it.kind))
            .count()
    })
}

/// Wounds and stress.
fn states(march: &March) -> [(i32, i32); 3] {
    march.party.members.0.each_ref().map(|her| (her.wounds, her.stress))
}

/// Returns a hallway with one hazard to hop, which the leader meets on beat 4, at 2,000 ms.
fn with_one(width: i32, is_sudden: bool) -> Course {
    let hazard = Hazard { step: 4, width, dodge: Dodge::Hop, is_sudden, is_foe: false };
    Course { hazards: vec![hazard], ..Course::empty(CourseKind::Hallway, 0) }
}

pub(super) fn play(mut march: March, mut keys: Keys, until: i64) -> March {
    keys.sort_by_key(|&(time, ..)| time);
    for (time, control, is_down) in keys.into_iter().filter(|&(time, ..)| time <= until) {
        march.key(Micros::from_millis(time), control, is_down);
    }
    march.advance(Micros::from_millis(until));
    march
}

/// Keys written short: `1900+C 2000+Up`.
fn short(text: &str) -> Keys {
    let key = |word: &str| {
        let (time, name) = word.split_once(['+', '-']).unwrap();
        let body = ["Z", "X", "C"].iter().position(|&key| key == name).map(|at| Control::Body(Body::ALL[at]));
        let arrow = Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(name));
        (time.parse().unwrap(), body.or(arrow.map(Control::Direction)).unwrap(), word.contains('+'))
    };
    text.split_whitespace().map(key).collect()
}

fn chord(course: Course, text: &str, until: i64) -> March {
    play(march(course, options(Scheme::Chord)), short(text), until)
}

/// Returns a tap for each cue, `slop` milliseconds off its beat.
pub(super) fn perform(course: &Course, scheme: Scheme, mut slop: impl FnMut() -> i64) -> Keys {
    let mut keys = Keys::new();
    for (beat, cues) in (0..).zip(course.chart().unwrap()) {
        let time = beat * BEAT + slop();
        for (body, cue) in cues.iter().filter_map(|(body, cue)| Some((body, (*cue)?))) {
            let direction = [Direction::Up, Direction::Down][cue.dodge as usize];
            let own = |body| Control::Own { body, direction, once: scheme == Scheme::DancePad };
            let controls = match scheme {
                Scheme::Chord => vec![Control::Body(body), Control::Direction(direction)],
                Scheme::Direct => vec![own(body)],
                _ if body == Body::Moon => Body::ALL.map(own).to_vec(),
                _ => vec![],
            };
            keys.extend(controls.into_iter().flat_map(|key| [(time, key, true), (time + 90, key, false)]));
        }
    }
    keys
}

fn count(march: &March, event: HallwayEvent) -> usize {
    march.events.iter().filter(|&&other| other == event).count()
}

fn verdicts(march: &March) -> Vec<(Body, i64, CueVerdict)> {
    let judged = |event: &HallwayEvent| match *event {
        HallwayEvent::Judged { body, beat, verdict, .. } => Some((body, beat.0, verdict)),
        _ => None,
    };
    march.events.iter().filter_map(judged).collect()
}

/// Returns every pattern, with no ambush and with each, either way up.
fn every_course() -> Vec<Course> {
    let patterns = patterns();
    let mut courses = Vec::new();
    let both_ways = |hazards: &[Hazard]| {
        [hazards.to_vec(), hazards.iter().map(|&it| Hazard { dodge: it.dodge.opposite(), ..it }).collect()]
    };
    let ambushes = patterns.ambushes.iter().flat_map(|ambush| both_ways(&ambush.hazards));
    for ambush in ambushes.chain([vec![]]) {
        for pattern in patterns.patterns.iter().flat_map(|pattern| both_ways(&pattern.hazards)) {
            courses.push(Course {
                hazards: [pattern, ambush.clone()].concat(),
                ..Course::empty(CourseKind::Hallway, 0)
            });
        }
    }
    courses
}

#[test]
fn every_hallway_can_be_passed_clean_in_every_scheme_by_sloppy_hands() {
    let mut slop = [-190, 0, 190, 120, -60, 190, -190].into_iter().cycle();
    for (course, scheme) in every_course().iter().flat_map(|course| SCHEMES.map(|scheme| (course, scheme))) {
        let keys = perform(course, scheme, || slop.next().unwrap());
        let end = play(march(course.clone(), options(scheme)), keys, 32 * BEAT);
        let foes = course.hazards.iter().filter(|hazard| hazard.is_foe).count();
        let felled = end.events.iter().filter(|event| matches!(event, HallwayEvent::FoeFell { .. })).count();
        assert!(end.is_over() && end.tally.strays == 0 && felled == foes, "{scheme:?} {course:?}");
        assert_eq!(
            (count(&end, HallwayEvent::Cleared { is_clean: true }), count(&end, HallwayEvent::Crossed)),
            (1, 4)
        );
        assert_eq!(states(&end), [(12, 35); 3]);
    }
}

#[test]
fn there_are_twenty_patterns_and_each_grade_is_busier_than_the_last() {
    let patterns = patterns();
    let busyness = |grade| {
        let graded = patterns.patterns.iter().filter(|pattern| pattern.grade == grade);
        let beats = graded.clone().map(|pattern| {
            let course = Course { hazards: pattern.hazards.clone(), ..Course::empty(CourseKind::Hallway, 0) };
            course.chart().unwrap().iter().filter(|cues| cues.0.iter().any(Option::is_some)).count()
                + pattern.hazards.windows(2).filter(|pair| pair[0].dodge != pair[1].dodge).count()
        });
        beats.sum::<usize>() * 10 / graded.count()
    };
    assert!(patterns.patterns.len() >= 20);
    let grades: Vec<_> = HallwayPatterns::GRADES.map(busyness).collect();
    assert!(grades.is_sorted_by(|a, b| a < b), "{grades:?}");
}

#[test]
fn holding_mashing_and_idling_all_get_hurt_and_moving_all_three_is_not_clean() {
    let hold = |arrow: &str| short(&format!("0+Z 0+X 0+C 0+{arrow}"));
    let mash = |gap: i64| {
        let taps = (0..16_000 / gap).flat_map(|tap| {
            [true, false].map(|is_down| {
                (tap * gap + i64::from(!is_down) * (gap - 5), [UP, DOWN][tap as usize % 2], is_down)
            })
        });
        short("0+Z 0+X 0+C").into_iter().chain(taps).collect::<Keys>()
    };
    let patterns = patterns();
    for (grade, seed) in HallwayPatterns::GRADES.flat_map(|grade| (0..20).map(move |seed| (grade, seed))) {
        let course = patterns.hallway(grade, HallwayEncounter::Ambush, seed);
        for keys in [vec![], hold("Up"), hold("Down"), mash(30), mash(125), mash(250)] {
            for scheme in [Scheme::Chord, Scheme::Latched] {
                let end = play(march(course.clone(), options(scheme)), keys.clone(), 32 * BEAT);
                assert!(end.tally.misses > 0, "{course:?} {scheme:?} {:?}", keys.get(3..6));
            }
        }
        let arrows =
            perform(&course, Scheme::Chord, || 0).into_iter().filter(|key| [UP, DOWN].contains(&key.1));
        let keys = short("0+Z 0+X 0+C").into_iter().chain(arrows).collect();
        let end = play(march(course, options(Scheme::Chord)), keys, 32 * BEAT);
        assert_eq!((end.tally.misses, count(&end, HallwayEvent::Cleared { is_clean: false })), (0, 1));
    }
}

#[test]
fn no_hold_carries_anybody_through_a_second_hazard_in_any_scheme() {
    let hazards = [4, 8, 12].map(|step| Hazard { step, ..with_one(2, false).hazards[0] }).into();
    let course = Course { hazards, ..with_one(1, false) };
    let own = Body::ALL.map(|body| Control::Own { body, direction: Direction::Up, once: false });
    let chord = [Control::Body(Body::Hell), Control::Body(Body::Earth), Control::Body(Body::Moon), UP];
    for (scheme, controls) in [
        (Scheme::Chord, &chord[..]),
        (Scheme::Latched, &own),
        (Scheme::Direct, &own),
        (Scheme::DancePad, &own),
    ] {
        for from in [0, 4 * BEAT] {
            let keys = controls.iter().map(|&control| (from, control, true)).collect();
            let march = play(march(course.clone(), options(scheme)), keys, 20 * BEAT);
            let mut later = verdicts(&march).into_iter().filter(|&(_, beat, _)| from == 0 || beat >= 8);
            assert!(later.all(|it| it.2 == CueVerdict::Missed), "{scheme:?} from {from}");
            assert!(contacts(&march).iter().all(|&count| count >= 2), "{scheme:?} from {from}");
        }
    }
}

#[test]
fn one_hazard_is_a_round_and_each_press_belongs_to_its_nearest_beat() {
    use CueVerdict::*;
    let end = chord(with_one(1, false), "1700+Up 1790+C 2000-C 2560+X 2600-X 3240+Z 3300-Z", 4000);
    assert_eq!(verdicts(&end), [(Body::Moon, 4, Early), (Body::Earth, 5, Perfect), (Body::Hell, 6, Late)]);
    let end = chord(with_one(1, false), "1000+Up 2260+C 2300-C", 4000);
    assert_eq!((verdicts(&end)[0], contacts(&end)), ((Body::Moon, 4, Missed), [1; 3]));
}

#[test]
fn a_ragged_chord_across_the_half_beat_is_one_moment() {
    let end = chord(with_one(1, true), "1000+Up 2230+Z 2270+X 2305+C", 2400);
    assert_eq!((end.tally.passes, end.tally.misses), (3, 0));
}

#[test]
fn holding_counts_through_its_beats_wherever_in_the_last_it_ends() {
    for length in [900, 1250, 1700] {
        let holds = [("C", 2000), ("X", 2500), ("Z", 3000)]
            .map(|(key, at)| format!("{at}+{key} {}-{key}", at + length));
        let end = chord(with_one(3, false), &format!("1000+Up {}", holds.join(" ")), 6000);
        assert_eq!((end.tally.streak, end.tally.misses, end.tally.strays), (9, 0, 0), "{length}");
    }
}

#[test]
fn a_dancer_resting_on_an_arrow_hops_once() {
    let misses = |once| {
        let keys = vec![(2000, Control::Own { body: Body::Hell, direction: Direction::Up, once }, true)];
        play(march(with_one(2, false), options(Scheme::DancePad)), keys, 2800).tally.misses
    };
    assert_eq!([misses(false), misses(true)], [0, 1]);
}

#[test]
fn rolling_fingers_and_a_left_over_arrow_are_forgiven() {
    let rolled = "2000+C 2000+Up 2200-Up 2490+X 2500+Up 2540-C 2700-Up 2700-X 3000+Z 3000+Up 3100-Up";
    assert_eq!(chord(with_one(1, false), rolled, 4000).tally.streak, 3);
    assert_eq!(chord(with_one(1, false), "1000+Down 1850+C 2000+Up", 2400).tally.streak, 1);
}

#[test]
fn followers_whose_leader_missed_can_still_be_saved() {
    let end = play(march(with_one(1, false), options(Scheme::Latched)), short("2500+Up 2600-Up"), 4000);
    assert_eq!(contacts(&end), [1, 0, 1]);
}

#[test]
fn a_wide_hazard_is_rolled_once_and_an_orb_has_no_notes() {
    assert_eq!(contacts(&chord(with_one(3, false), "", 6000)), [1; 3]);
    let mut start = march(with_one(1, false), options(Scheme::Chord));
    start.party.on(Body::Earth).fall();
    for her in &mut start.party.members.0 {
        (her.wounds, her.own[Stat::DeathBlow as usize], her.own[Stat::Dodge as usize]) =
            (her.max_hp() - 1, 0, -99)
    }
    let end = play(start, vec![], 9000);
    assert!(end.is_over() && end.party.has_fallen() && end.tally.misses == 2 && end.step == 7);
}

#[test]
fn left_halts_and_right_resumes_on_the_nearest_beat() {
    let at =
        |until| chord(with_one(1, false), "2100+Left 2200-Left 3990+C 4000+Up 4100+Right 4200-Up", until);
    assert_eq!((at(3700).step, at(3700).tally.misses), (4, 0));
    assert_eq!((at(4400).step, verdicts(&at(4400))), (5, vec![(Body::Moon, 8, CueVerdict::Perfect)]));
}

#[test]
fn with_no_beat_to_keep_the_march_waits_for_the_right_move() {
    let free = HallwayOptions { is_free: true, ..options(Scheme::Chord) };
    let keys = short("5000+C 5000+Down 5050-Down 5100+Up 5150-C");
    let at = |until| play(march(with_one(1, false), free), keys.clone(), until);
    assert_eq!([at(4900).step, at(9000).step], [4, 5]);
    assert_eq!(contacts(&at(9000)), [0; 3]);
}

#[test]
fn changing_to_a_latched_scheme_in_mid_hazard_hurts_nobody_whose_leader_has_passed() {
    for (is_sudden, change) in [false, true].into_iter().flat_map(|it| [(it, 3300), (it, 3500), (it, 3700)]) {
        let course = Course { teaches: true, ..with_one(1, is_sudden) };
        let mut waiting = chord(course, "2000+C 2000+Up 2100-C 2100-Up", change);
        assert!(waiting.is_waiting());
        waiting.options = options(Scheme::Latched);
        let tally = play(waiting, vec![], 6000).tally;
        assert_eq!((tally.passes, tally.misses), (3, 0), "{is_sudden} {change}");
    }
}

#[test]
fn a_hallway_that_teaches_waits_at_its_first_hazard_only() {
    let mut course = Course { teaches: true, ..with_one(1, false) };
    course.hazards.push(Hazard { step: 8, ..course.hazards[0] });
    let at = |until| chord(course.clone(), "8000+Up 9000+C 9100-C 9600+X 9700-X 12000+Z 12100-Z", until);
    assert_eq!([at(8900).step, at(11_900).step], [4, 6]);
    assert_eq!((at(16_000).tally.passes, at(16_000).tally.misses), (3, 3));
}

#[test]
fn halting_at_a_find_opens_it_once_and_takes_one_bar() {
    for (thing, is_trap, expected) in [
        (CurioKind::Shrine, false, [(20, 30); 3]),
        (CurioKind::Fountain, false, [(20, 50), (20, 50), (0, 50)]),
        (CurioKind::Urn, true, [(32, 65), (20, 50), (20, 50)]),
    ] {
        let end = chord(with_curio(thing, is_trap), "10000+Left 10100-Left 10500+Left", 14_000);
        assert_eq!((states(&end), end.step), (expected, 24));
        assert_eq!(states(&chord(with_curio(thing, is_trap), "", 14_000)), [(20, 50); 3]);
    }
}

/// Returns a hallway whose one hazard comes after its curio.
fn with_curio(thing: CurioKind, is_trap: bool) -> Course {
    let mut course = Course { find: Some(PlacedCurio { thing, is_trap }), ..with_one(1, true) };
    course.hazards[0].step = 30;
    course
}

#[test]
fn a_curio_that_bites_bare_hands_answers_to_its_provision_and_they_go_on_in_phrase() {
    let key = content().item_named("key").unwrap();
    // Up offers the key, Down a torch that they lack, Left is bare hands and Right leaves it.
    for (arrow, keys_left, has_trinket, wounds, step) in [
        ("Up", 0, true, 20, 24),
        ("Down", 1, false, 20, 20),
        ("Left", 1, false, 32, 24),
        ("Right", 1, false, 20, 29),
    ] {
        let mut start = march(with_curio(CurioKind::Urn, true), options(Scheme::Chord));
        start.party.pack.add(key);
        let end = play(start, short(&format!("10000+Left 10100-Left 11500+{arrow}")), 16_000);
        let found = end.party.pack.items().any(|item| content().item(item).is_trinket());
        assert_eq!(
            (end.party.pack.count(key), found, states(&end)[0].0, end.step),
            (keys_left, has_trinket, wounds, step),
            "{arrow}"
        );
    }
}

#[test]
fn a_cleared_hallway_can_be_run_through_or_turned_round_in() {
    let cleared = || Course::empty(CourseKind::Hallway, 0);
    let run = chord(cleared(), "0+Right", 9 * BEAT);
    assert!(run.is_over() && run.events == [HallwayEvent::Crossed; 4]);
    assert_eq!(
        run.party[Body::Earth].hunger,
        chord(cleared(), "", 33 * BEAT).party[Body::Earth].hunger,
        "running costs the same"
    );
    let turned = chord(cleared(), "5000+Left 5100-Left 6000+Left 6100-Left", 6100);
    assert_eq!((turned.heading, turned.step, turned.is_marching), (Direction::Left, 24, true));
    let by_three =
        Body::ALL.map(|body| (5000, Control::Own { body, direction: Direction::Left, once: true }, true));
    assert!(!play(march(cleared(), options(Scheme::DancePad)), by_three.to_vec(), 6000).is_marching);
}

#[test]
fn they_stop_at_a_camp_and_its_fire_heals_them() {
    let end = chord(Course::empty(CourseKind::Camp, 0), "", 8000);
    assert_eq!((end.step, states(&end)), (4, [(0, 0); 3]));
}

#[test]
fn a_bad_pattern_is_refused_at_its_line() {
    for (line, cause) in [
        ("pattern 1 a ....^v.. ........ ........", "step 6: it needs a hop and a duck"),
        ("pattern 1 a ....^A.. ........ v.......", "two hazards"),
        ("pattern 1 a ...^.... ........ v.......", "first bar"),
        ("pattern 1 a ....^^^^ ........ v.......", "at most 3"),
        ("pattern 1 a ....^... ......v. ........", "third segment"),
        ("pattern 1 a ....^... ........ ......v.", "past the hallway's end"),
        ("pattern 1 a ....^... ^....... ........", "both a hop and a duck"),
        ("pattern 6 a ....^... v....... ........", "`6` is not a grade"),
        ("ambush 1 a ..é.....", "is not one of"),
        ("ambush 1 a .......^", "third segment"),
        ("ambush 1 a ..^", "not 8 steps"),
        ("ambush 1", "expected"),
        ("# nothing", "grade 1 has no pattern"),
    ] {
        let fault = HallwayPatterns::load(&files_with(HallwayPatterns::FILE, format!("format 2\n{line}")))
            .unwrap_err()
            .error;
        assert!(fault.line == 2 && fault.cause.contains(cause), "{line} gave {fault:?}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn any_keys_give_the_same_march_at_any_frame_rate(
        (seed, grade, offer, scheme) in (any::<u64>(), HallwayPatterns::GRADES, 0..3usize, 0..4usize),
        is_free: bool,
        presses in prop::collection::vec((0..200i64, 0..7usize, any::<bool>()), 0..200),
    ) {
        let controls = [Body::ALL.map(Control::Body).to_vec(), Direction::ALL.map(Control::Direction).to_vec()].concat();
        let timed = |time: &mut i64, &(gap, key, is_down): &(i64, usize, bool)| {
            *time += gap;
            Some((*time, controls[key], is_down))
        };
        let keys: Keys = presses.iter().scan(0, timed).collect();
        let begin = || march(patterns().hallway(grade, OFFERS[offer], seed), HallwayOptions { is_free, ..options(SCHEMES[scheme]) });
        let mut framed = begin();
        for frame in 0..2500 {
            let due = keys.iter().copied().filter(|key| key.0 / 16 == frame).collect();
            framed = play(framed, due, frame * 16 + 15);
        }
        let whole = play(begin(), keys, 39_999);
        prop_assert_eq!((&framed.events, &framed.party), (&whole.events, &whole.party));
    }
}
