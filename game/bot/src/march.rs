//! Plays the cues of a hallway, and leaves a camp once its fire has done its work.

use hecatia_client::Game;
use hecatia_sim::hallway::{CourseKind, March};
use hecatia_sim::units::{Beats, Body, Direction, Micros, Ticks, Trio};

use super::chord::Chord;
use super::presser::KeyPresser;

/// Presses the keys for the room's `beat`, which falls at `on_beat` in the song.
pub fn play(game: &Game, march: &March, beat: Beats, on_beat: Micros, presser: &mut KeyPresser) {
    if march.course.setting != CourseKind::Hallway {
        let is_rested = march.party.members.0.iter().all(|her| her.hp() == her.max_hp() && her.stress == 0);
        let is_back = game
            .run
            .session
            .journey
            .as_ref()
            .is_some_and(|it| it.guided_door().is_some_and(|door| door.0 == 0));
        let direction = if is_back && march.course.setting == CourseKind::Camp {
            Direction::Left
        } else {
            Direction::Right
        };
        if !march.is_marching && (is_rested || march.course.setting == CourseKind::Start) {
            presser.press_arrow(direction, on_beat, None, game);
        }
    } else if march.is_safe() || !march.is_marching {
        // To run, the arrow must still be down half a beat later.
        let length = game.run.session.options().to_wall_time(game.run.session.grid.time_of(Ticks(15)));
        presser.press_arrow(march.heading, on_beat, march.is_safe().then_some(length), game);
    } else {
        let step = march.step + (beat - march.beat).0 as i32;
        let notes = Trio::from_fn(|body| {
            march.cue(step, body).filter(|note| note.verdict.is_none() && march.is_asked(body))
        });
        let Some(direction) =
            notes.0.iter().flatten().next().map(|note| [Direction::Up, Direction::Down][note.dodge as usize])
        else {
            if march.party.groove.is_live {
                presser.drum(Trio([true, false, false]), on_beat, game);
            }
            return;
        };
        if march.options.follows_leader {
            presser.press_arrow(direction, on_beat, None, game)
        } else {
            presser.strike(
                Chord { bodies: Trio::from_fn(|body: Body| notes[body].is_some()), ..Chord::all(direction) },
                on_beat,
                game,
            )
        }
    }
}
