//! Reads a hallway foe's patterns, and puts one into a course.

use super::{Course, CourseKind, Dodge, HallwayPatterns, Hazard};
use crate::content::{HallwayFoeClass, HallwayFoeRole};
use crate::parse::quoted;

/// A boss performs each attack this many steps before it comes.
pub const CALL_STEPS: i32 = 4;
/// Any other foe throws it this many steps before.
pub const THROW_STEPS: i32 = 2;

/// Reads a character for each step, as `hallways.txt` has them. Spaces only mark the bars.
pub fn parse_foe_pattern(pattern: &str, role: HallwayFoeRole) -> Result<Vec<Hazard>, String> {
    let steps = HallwayFoeRole::FIRST_STEP..role.end_step();
    let characters = pattern.chars().filter(|&it| it != ' ');
    if characters.clone().count() != steps.len() {
        return Err(format!("{} is not {} steps long", quoted(pattern), steps.len()));
    }
    let mut course = Course::empty(CourseKind::Hallway, 0);
    for (step, character) in steps.clone().zip(characters) {
        let Some(dodge) = Dodge::written_as(character)? else { continue };
        let is_sudden = character.is_ascii_uppercase();
        course.hazards.push(Hazard { step, width: 1, dodge, is_sudden, is_foe: true });
    }
    let at =
        |step: i32, cause: &str| format!("step {} of {}: {cause}", step - steps.start + 1, quoted(pattern));
    let chart = course.chart().map_err(|(step, cause)| at(step, cause))?;
    for hazard in &course.hazards {
        let is_called_over_a_cue =
            |(_, step): (_, i32)| chart[(step - CALL_STEPS) as usize].0.iter().any(Option::is_some);
        if hazard.last_step() >= steps.end {
            return Err(at(hazard.step, "its round runs past the pattern's end"));
        }
        if role == HallwayFoeRole::Boss && hazard.meetings().any(is_called_over_a_cue) {
            return Err(at(hazard.step, "a boss performs it a bar before, so that bar must be clear"));
        }
    }
    // Otherwise one arrow, held down, would pass it.
    if course.hazards.windows(2).all(|pair| pair[0].dodge == pair[1].dodge) {
        return Err(format!("{} needs both a hop and a duck", quoted(pattern)));
    }
    Ok(course.hazards)
}

impl Course {
    /// Gives the hallway to `foe`, with her pattern for `grade`. Its own hazards stay where they are out of her way.
    pub fn give_to(&mut self, foe: &HallwayFoeClass, grade: u8) {
        let grades = usize::from(*HallwayPatterns::GRADES.end());
        let index = (usize::from(grade).clamp(1, grades) - 1) * foe.patterns.len() / grades;
        let Some(attacks) = foe.attacks().nth(index) else { return };
        self.hazards.retain(|hazard| {
            let is_before = hazard.last_step() < HallwayFoeRole::FIRST_STEP;
            !foe.role.guards_a_room() && (is_before || hazard.step >= foe.role.end_step())
        });
        self.hazards.extend(attacks);
        self.hazards.sort_by_key(|hazard| hazard.step);
        self.find = None;
        self.foe = Some(foe.name.clone());
    }
}
