//! The pick of one charm from three, and of the body who wears it.
//!
//! The screen is read from top to bottom, so four arrows work it: down takes what is lit, and up goes back.

mod draw;

use hecatia_engine::input::Button;
use hecatia_sim::content::CharmId;
use hecatia_sim::party::{CharmSlot, Party};
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Direction, Micros, Ticks};

use super::play::pause::PauseMenu;
use super::{Context, Menu, Next, Screen, ScreenInfo, cycle};
use crate::input::{Action, Device, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::run::Run;
use crate::views::pen::Pen;

/// Nothing is chosen this soon after the screen opens by itself.
const REACTION_TIME: Micros = Micros::from_millis(800);
/// The keys of play choose nothing until they have been still for longer than a beat.
const STILLNESS: Ticks = Ticks(30);

const SKIP: Target = Target::go(Direction::Up);

/// What the cursor is choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharmPickStage {
    Skip,
    Charm,
    Body(Body),
    /// Which of a full body's charms makes way.
    Slot(Body, usize),
}

#[derive(Debug)]
pub struct CharmPickScreen {
    /// The index of the offer that is lit.
    pub offer: usize,
    pub stage: CharmPickStage,
    opened_at: Micros,
    /// When Confirm begins to choose, and when the keys of play do.
    confirms_from: Micros,
    still_at: Micros,
}

impl CharmPickScreen {
    pub fn new(run: &Run) -> Self {
        let ready = run.after(REACTION_TIME);
        Self {
            offer: offered(run).count() / 2,
            stage: CharmPickStage::Charm,
            opened_at: run.session.now,
            confirms_from: ready,
            still_at: ready.max(run.session.now + run.session.grid.time_of(STILLNESS)),
        }
    }

    fn charm(&self, run: &Run) -> Option<CharmId> {
        offered(run).nth(self.offer)
    }

    fn slide(&mut self, by: i64, run: &Run) {
        match &mut self.stage {
            CharmPickStage::Skip => self.stage = CharmPickStage::Charm,
            CharmPickStage::Charm => self.offer = cycle(0..offered(run).count(), self.offer, by),
            CharmPickStage::Body(body) => *body = cycle(Body::ALL, *body, by),
            CharmPickStage::Slot(body, slot) => {
                *slot = cycle(0..run.session.party()[*body].charms.len(), *slot, by)
            }
        }
    }

    /// Once a card has been taken, passing over another does not change it.
    fn hover(&mut self, target: Target) {
        use CharmPickStage::{Body, Charm, Skip, Slot};
        self.stage = match (self.stage, target) {
            (Skip | Charm, Target::Item(offer)) => {
                self.offer = offer;
                Charm
            }
            (Skip | Charm, SKIP) => Skip,
            (Skip, _) => Charm,
            (Slot(hers, _), Target::Slot(body, slot)) if hers == body => Slot(body, slot),
            (Slot(hers, _), _) if target == Target::body(hers) => self.stage,
            (Body(_) | Slot(..), Target::Action(Action::Body(body)) | Target::Slot(body, _)) => Body(body),
            (stage, _) => stage,
        };
    }

    fn go_back(&mut self) {
        self.stage = match self.stage {
            CharmPickStage::Skip | CharmPickStage::Body(_) => CharmPickStage::Charm,
            CharmPickStage::Charm => CharmPickStage::Skip,
            CharmPickStage::Slot(body, _) => CharmPickStage::Body(body),
        };
    }

    fn confirm(&mut self, charm: CharmId, cx: &mut Context) -> Next {
        let party = cx.run.session.party();
        match self.stage {
            CharmPickStage::Skip => Next::close_if(cx.run.session.run(MenuCommand::SkipCharm).is_ok()),
            CharmPickStage::Charm if needs_a_slot(party, charm) => {
                self.stage = CharmPickStage::Body(emptiest_body(party));
                Next::Stay
            }
            CharmPickStage::Charm => self.take(charm, CharmSlot::Spare(0), cx),
            CharmPickStage::Body(body) => self.give(charm, body, cx),
            CharmPickStage::Slot(body, slot) => self.take(charm, CharmSlot::Worn(body, slot), cx),
        }
    }

    fn give(&mut self, charm: CharmId, body: Body, cx: &mut Context) -> Next {
        let party = cx.run.session.party();
        let free = party[body].charms.iter().position(Option::is_none);
        if free.is_none() && needs_a_slot(party, charm) {
            self.stage = CharmPickStage::Slot(body, 0);
            return Next::Stay;
        }
        self.take(charm, CharmSlot::Worn(body, free.unwrap_or(0)), cx)
    }

    fn take(&self, charm: CharmId, slot: CharmSlot, cx: &mut Context) -> Next {
        let is_taken = cx.run.session.run(MenuCommand::TakeCharm(self.offer, slot)).is_ok();
        let party = cx.run.session.party();
        if let Some(body) =
            Body::ALL.into_iter().find(|&body| party.charms_of(body).any(|held| held.id == charm))
        {
            cx.outbox.chime(MenuSound::Motif(body));
        }
        Next::close_if(is_taken)
    }
}

impl Screen for CharmPickScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        let Some(charm) = self.charm(cx.run) else { return Next::Close };
        let in_play = cx.state().scheme_of(Device::of(button)).action_set();
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        let action = [InputContext::Menu, in_play, InputContext::Shared]
            .into_iter()
            .find_map(|set| cx.input.action(button, set));
        let action = match action {
            Some(Action::Direct(_, direction)) => Action::Go(direction),
            Some(action) => action,
            None => return Next::Stay,
        };

        let now = cx.run.session.now;
        let is_still_playing =
            now < self.still_at && matches!(action, Action::Go(_) | Action::Body(_) | Action::Everyone);
        if is_still_playing {
            self.still_at = self.still_at.max(now + cx.run.session.grid.time_of(STILLNESS));
        }
        let mut next = Next::Stay;
        match action {
            // Looking along a row chooses nothing, so it need not wait.
            Action::Go(direction @ (Direction::Left | Direction::Right)) => {
                self.slide(direction.offset().x.into(), cx.run)
            }
            _ if is_still_playing || now < self.confirms_from => return Next::Stay,
            // A dancer's Confirm may be a jump.
            Action::Confirm if now < self.still_at && cx.input.devices.is_mat(Device::of(button)) => {
                return Next::Stay;
            }
            Action::Go(Direction::Up) if self.stage == CharmPickStage::Skip => next = self.confirm(charm, cx),
            Action::Go(Direction::Down) if self.stage == CharmPickStage::Skip => self.go_back(),
            Action::Go(Direction::Up) | Action::Back => self.go_back(),
            Action::Go(Direction::Down) | Action::Confirm => next = self.confirm(charm, cx),
            Action::Body(body) if matches!(self.stage, CharmPickStage::Slot(hers, _) if hers == body) => {
                next = self.confirm(charm, cx)
            }
            Action::Body(body) if self.stage != CharmPickStage::Skip => next = self.give(charm, body, cx),
            Action::Pause => return Next::open(Menu::new(PauseMenu)),
            _ => {
                cx.run_shortcut(Some(action));
                return Next::Stay;
            }
        }
        if action == Action::Confirm {
            // Whoever presses Confirm has seen the screen.
            self.still_at = now;
        }
        cx.outbox.chime(MenuSound::Cursor);
        next
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        let Some(charm) = self.charm(cx.run) else { return Next::Close };
        let before = (self.offer, self.stage);
        let mut next = Next::Stay;
        match gesture {
            Gesture::Hover(target) => self.hover(target),
            Gesture::Scroll(_, lines) => self.slide(lines.signum(), cx.run),
            _ if cx.run.session.now < self.confirms_from => {}
            Gesture::Back if self.stage != CharmPickStage::Charm => self.go_back(),
            Gesture::Click(Target::Item(offer)) => {
                self.offer = offer;
                self.stage = CharmPickStage::Charm;
                next = self.charm(cx.run).map_or(Next::Stay, |charm| self.confirm(charm, cx));
            }
            Gesture::Click(SKIP) => {
                self.stage = CharmPickStage::Skip;
                next = self.confirm(charm, cx);
            }
            Gesture::Click(Target::Slot(body, slot)) if self.stage == CharmPickStage::Slot(body, slot) => {
                next = self.confirm(charm, cx)
            }
            Gesture::Click(Target::Action(Action::Body(body)) | Target::Slot(body, _)) => {
                next = self.give(charm, body, cx)
            }
            _ => {}
        }
        if before != (self.offer, self.stage) {
            cx.outbox.chime(MenuSound::Cursor);
        }
        next
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "charm",
            muffles_music: false,
            must_be_answered: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}

/// Yields the charms on offer, from left to right.
pub fn offered(run: &Run) -> impl Iterator<Item = CharmId> {
    run.session.journey.iter().flat_map(|journey| run.session.party().charms_offered(journey.world.seed))
}

/// Returns the first of the bodies who wear the fewest charms.
pub fn emptiest_body(party: &Party) -> Body {
    Body::ALL
        .into_iter()
        .min_by_key(|&body| party[body].charms.iter().flatten().count())
        .unwrap_or(Body::Hell)
}

/// A duet takes no slot, and a copy raises the charm where it is.
fn needs_a_slot(party: &Party, charm: CharmId) -> bool {
    !party.content.charm(charm).is_duet() && party.find_charm(charm).is_none()
}
