//! The story's scenes: when each is due, and going through one.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Chime, Dialog, Game};
use crate::controls::{Action, Context};
use hecatia_sim::content::{StoryLine, StoryScene};
use hecatia_sim::room::Outcome;
use hecatia_sim::units::{Beats, Micros, Ticks};
use hecatia_sim::world::RoomRole;

/// The time that each letter takes to appear.
const LETTER: Micros = Micros::from_millis(14);
/// Time to see a boss fall before anybody speaks.
const AFTERMATH: Ticks = Beats(3).ticks();

#[derive(Debug)]
pub struct Talk {
    pub scene: &'static StoryScene,
    /// The line that is up, and when it began.
    pub index: usize,
    pub began: Micros,
    is_hurried: bool,
}

impl Talk {
    pub fn dialog(scene: &'static StoryScene, game: &Game) -> Dialog {
        Dialog::Talk(Self { scene, index: 0, began: game.session.now, is_hurried: false })
    }

    pub fn line(&self) -> &'static StoryLine {
        &self.scene.lines[self.index]
    }

    /// How many of the line's letters have appeared, until they all have.
    pub fn letters_shown(&self, game: &Game) -> Option<usize> {
        let letters = ((game.session.now - self.began).0 / LETTER.0) as usize;
        (!self.is_hurried && letters < self.line().words.chars().count()).then_some(letters)
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        match game.action(button, Context::Menu) {
            Some(Action::Confirm) if self.letters_shown(game).is_some() => self.is_hurried = true,
            Some(Action::Confirm) if self.index + 1 < self.scene.lines.len() => {
                (self.index, self.began, self.is_hurried) = (self.index + 1, game.session.now, false);
                game.chimes.push(Chime::Cursor);
            }
            Some(Action::Confirm | Action::Back) => return Next::Close,
            action => action.into_iter().for_each(|action| game.toggle(action)),
        }
        Next::Stay
    }
}

impl Game {
    pub(super) fn tell_story(&mut self) {
        if let Some(scene) =
            self.scene_due().filter(|scene| self.dialogs.is_empty() && !self.told.contains(&&*scene.name))
        {
            self.told.push(&scene.name);
            self.open(Talk::dialog(scene, self));
        }
    }

    pub fn skip_story(&mut self) {
        self.told.extend(self.setup.story.scenes.iter().map(|scene| &*scene.name));
    }

    /// Only the campaign has a story, and each place tells its part on the first visit.
    pub(super) fn scene_due(&self) -> Option<&'static StoryScene> {
        let (session, story) = (&self.session, self.setup.story);
        let journey =
            session.journey.as_ref().filter(|journey| journey.world.is_campaign() && !journey.is_practice)?;
        let world_room = journey.world_room()?;
        let named = |prefix: &str, is_it: &dyn Fn(&str) -> bool| {
            story
                .scenes
                .iter()
                .find(|it| !it.lines.is_empty() && it.name.strip_prefix(prefix).is_some_and(is_it))
        };
        let is_boss = |name: &str| {
            world_room.monsters.iter().any(|it| session.content.foe(it.planted.kind).name == name)
        };
        let won_at =
            session.sim().and_then(|sim| sim.outcome).filter(|it| it.0 == Outcome::Won).map(|it| it.1);
        match (world_room.role, won_at) {
            (RoomRole::Boss, Some(at)) if at >= journey.arrival.at && session.tick >= at + AFTERMATH => {
                named("after-", &is_boss)
            }
            _ if !journey.is_first_visit || session.tick < journey.arrival.at + Ticks::HALF_BEAT => None,
            (RoomRole::Start, _) => story.scene("opening"),
            (RoomRole::Garden, _) => named("garden-", &|number| number.parse() == Ok(journey.room)),
            (RoomRole::Camp, _) => named("camp-", &|number| number.parse() == Ok(world_room.region + 1)),
            (RoomRole::Boss, None) => named("before-", &is_boss),
            _ => None,
        }
    }
}
