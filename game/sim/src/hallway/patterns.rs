//! The patterns that hallways are made from, read from `assets/content/hallways.txt`.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Course, CourseKind, Dodge, Hazard, PlacedCurio};
use crate::content::{ContentError, ContentFiles, CurioKind, read_ron};
use crate::parse::{ParseError, numbered_lines, quoted, within};
use crate::units::{Dice, Ratio, RngStream};

/// The segment that offers a choice.
const CHOICE: i32 = 2;

/// The `patterns` group of `generator.ron`. It is read here because the authored route needs it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatternTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 7>")]
    pub clear_steps: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub widest: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub upright: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub urn: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub shrine: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub fountain: usize,
    pub trapped: Ratio,
}

/// What the third segment holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HallwayEncounter {
    Curio,
    Meal,
    Ambush,
}

#[derive(Clone, Debug)]
pub struct HallwayPattern {
    pub grade: u8,
    pub hazards: Vec<Hazard>,
}

/// The patterns and ambushes of every grade. Any pattern can be played with any ambush.
#[derive(Clone, Debug)]
pub struct HallwayPatterns {
    tuning: PatternTuning,
    pub(super) patterns: Vec<HallwayPattern>,
    pub(super) ambushes: Vec<HallwayPattern>,
}

impl HallwayPatterns {
    pub const FILE: &str = "content/hallways.txt";
    pub const TUNING_FILE: &str = "content/generator.ron";
    pub const GRADES: RangeInclusive<u8> = 1..=5;

    pub fn load(files: &ContentFiles) -> Result<Self, ContentError> {
        #[derive(Deserialize)]
        struct GeneratorFile {
            patterns: PatternTuning,
        }

        let tuning = files.parse(Self::TUNING_FILE, |text| read_ron::<GeneratorFile>(text))?.patterns;
        files.parse(Self::FILE, |text| Self::parse(text, tuning))
    }

    pub fn parse(text: &str, tuning: PatternTuning) -> Result<Self, ParseError> {
        let mut patterns = Self { tuning, patterns: Vec::new(), ambushes: Vec::new() };
        for (number, line) in numbered_lines(text, 2)? {
            let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
            patterns.add(&words).map_err(|cause| ParseError::new(number, cause))?;
        }
        for (kind, list) in [("pattern", &patterns.patterns), ("ambush", &patterns.ambushes)] {
            if let Some(grade) =
                Self::GRADES.into_iter().find(|&grade| list.iter().all(|it| it.grade != grade))
            {
                return Err(ParseError::new(
                    text.lines().count().max(1),
                    format!("grade {grade} has no {kind}"),
                ));
            }
        }
        Ok(patterns)
    }

    /// Rolls a hallway of `grade`, which is clamped to [`Self::GRADES`].
    pub fn hallway(&self, grade: u8, offer: HallwayEncounter, seed: u64) -> Course {
        let grade = grade.clamp(*Self::GRADES.start(), *Self::GRADES.end());
        let mut dice = Dice::new(seed, RngStream::Hallways);
        let mut course = Course::empty(CourseKind::Hallway, seed);
        let lists = [Some(&self.patterns), (offer == HallwayEncounter::Ambush).then_some(&self.ambushes)];
        for list in lists.into_iter().flatten() {
            let graded: Vec<_> = list.iter().filter(|pattern| pattern.grade == grade).collect();
            let pattern = graded[dice.below(graded.len())];
            let is_upside_down = !dice.chance(self.tuning.upright);
            course.hazards.extend(pattern.hazards.iter().map(|&hazard| Hazard {
                dodge: if is_upside_down { hazard.dodge.opposite() } else { hazard.dodge },
                ..hazard
            }));
        }
        course.hazards.sort_by_key(|hazard| hazard.step);
        let PatternTuning { urn, shrine, fountain, trapped, .. } = self.tuning;
        let curios = [(CurioKind::Urn, urn), (CurioKind::Shrine, shrine), (CurioKind::Fountain, fountain)];
        course.find = match offer {
            HallwayEncounter::Curio => dice
                .weighted(curios.into_iter())
                .map(|thing| PlacedCurio { thing, is_trap: trapped.roll(&mut dice) }),
            HallwayEncounter::Meal => Some(PlacedCurio { thing: CurioKind::Meal, is_trap: false }),
            HallwayEncounter::Ambush => None,
        };
        course
    }

    fn add(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            [] => {}
            ["pattern", grade, _name, introduce, vary, pay_off] => {
                let pattern =
                    HallwayPattern::parse(grade, &[(0, introduce), (1, vary), (3, pay_off)], self.tuning)?;
                // Otherwise one arrow, held down, would pass it.
                if pattern.hazards.windows(2).all(|pair| pair[0].dodge == pair[1].dodge) {
                    return Err("a pattern needs both a hop and a duck".to_owned());
                }
                self.patterns.push(pattern);
            }
            ["ambush", grade, _name, steps] => {
                self.ambushes.push(HallwayPattern::parse(grade, &[(CHOICE, steps)], self.tuning)?)
            }
            _ => {
                return Err(
                    "expected `pattern GRADE NAME` and three segments, or `ambush GRADE NAME` and one"
                        .to_owned(),
                );
            }
        }
        Ok(())
    }
}

impl HallwayPattern {
    fn parse(grade: &str, segments: &[(i32, &str)], tuning: PatternTuning) -> Result<Self, String> {
        let not_a_grade =
            || format!("{} is not a grade from 1 to {}", quoted(grade), HallwayPatterns::GRADES.end());
        let grade = grade
            .parse()
            .ok()
            .filter(|grade| HallwayPatterns::GRADES.contains(grade))
            .ok_or_else(not_a_grade)?;
        let mut course = Course::empty(CourseKind::Hallway, 0);
        for &(segment, steps) in segments {
            if steps.chars().count() != Course::SEGMENT as usize {
                return Err(format!("{} is not {} steps long", quoted(steps), Course::SEGMENT));
            }
            for (step, character) in (segment * Course::SEGMENT..).zip(steps.chars()) {
                place(&mut course.hazards, step, character, tuning)
                    .map_err(|cause| format!("step {step}: {cause}"))?;
            }
        }
        course.chart().map_err(|(step, cause)| format!("step {step}: {cause}"))?;
        Ok(Self { grade, hazards: course.hazards })
    }
}

fn place(hazards: &mut Vec<Hazard>, step: i32, character: char, tuning: PatternTuning) -> Result<(), String> {
    let Some(dodge) = Dodge::written_as(character)? else { return Ok(()) };
    let is_choice = |step| step / Course::SEGMENT == CHOICE;
    let mut hazard =
        Hazard { step, width: 1, dodge, is_sudden: character.is_ascii_uppercase(), is_foe: is_choice(step) };
    let joins = |last: &mut Hazard| {
        !(last.is_sudden || hazard.is_sudden || hazard.is_foe)
            && last.dodge == dodge
            && last.step + last.width == step
    };
    if let Some(last) = hazards.pop_if(joins) {
        hazard = Hazard { width: last.width + 1, ..last };
    }
    hazards.push(hazard);
    if step < tuning.clear_steps {
        Err(format!("{} steps of the first bar must be clear, for the cues to be seen", tuning.clear_steps))
    } else if hazard.width > tuning.widest {
        Err(format!("a hazard is at most {} steps wide", tuning.widest))
    } else if is_choice(hazard.last_step()) != hazard.is_foe {
        Err("its round would cross an end of the third segment".to_owned())
    } else {
        Ok(())
    }
}
