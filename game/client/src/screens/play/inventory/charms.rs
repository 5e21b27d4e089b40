//! The tab of charms: what each does, and moving them among the bodies and the spares.

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmId;
use hecatia_sim::party::{CharmSlot, HeldCharm, Party, Refusal};
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Body;

use super::draw::{LEFT, RIGHT, TOP};
use super::{InventoryCell, InventoryScreen};
use crate::pointer::Target;

use crate::outbox::MenuSound;
use crate::run::Run;
use crate::screens::Context;
use crate::screens::charm_text::{self, SLOT};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::{HasTitle, phrase};

/// The spares that are in view at once.
const SPARES_SHOWN: usize = 16;
const SLOTS_LEFT: f32 = LEFT + 50.0;
const WORN_PITCH: Vec2 = vec2(109.0, 25.0);
const ABOUT_TOP: f32 = 166.0;

pub fn has_charms(party: &Party) -> bool {
    !party.charms.spare.is_empty() || party.members.0.iter().any(|her| her.charms.iter().any(Option::is_some))
}

/// Returns a row for each body, one of the spares that ends with an empty slot, and one of any duets.
pub fn rows(party: &Party) -> impl Iterator<Item = Vec<InventoryCell>> {
    let worn = Body::ALL.map(|body| {
        (0..party[body].charms.len())
            .map(|index| InventoryCell::Charm(CharmSlot::Worn(body, index)))
            .collect()
    });
    let spare =
        (0..=party.charms.spare.len()).map(|index| InventoryCell::Charm(CharmSlot::Spare(index))).collect();
    let duets: Vec<_> = party.charms.duets.iter().copied().map(InventoryCell::Duet).collect();
    worn.into_iter().chain([spare]).chain((!duets.is_empty()).then_some(duets))
}

impl InventoryScreen {
    /// Picks up the charm in `slot`, or swaps it with the one that has been picked up.
    pub(super) fn move_charm(&mut self, slot: CharmSlot, cx: &mut Context) -> Result<MenuSound, Refusal> {
        match self.lifted.take() {
            _ if !cx.run.is_at_a_shop() => Ok(MenuSound::Refused),
            Some(lifted) if lifted == slot => Ok(MenuSound::Cursor),
            Some(lifted) => {
                cx.run.session.run(MenuCommand::SwapCharms(lifted, slot))?;
                Ok(if let CharmSlot::Worn(body, _) = slot {
                    MenuSound::Motif(body)
                } else {
                    MenuSound::Cursor
                })
            }
            None => {
                self.lifted = cx.run.session.party().charm_in(slot).map(|_| slot);
                Ok(if self.lifted.is_some() { MenuSound::Cursor } else { MenuSound::Refused })
            }
        }
    }

    /// Gives `body` the charm that has been picked up, or else the one in `slot`. If she is full, the cursor goes to her.
    pub(super) fn hand_charm(
        &mut self,
        slot: CharmSlot,
        body: Body,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let mut chime = if self.lifted.is_none() { self.move_charm(slot, cx)? } else { MenuSound::Cursor };
        if self.lifted.is_some() {
            let free = cx.run.session.party()[body].charms.iter().position(Option::is_none);
            self.row = 1 + body as usize;
            self.column = free.unwrap_or(0);
            if let Some(free) = free {
                chime = self.move_charm(CharmSlot::Worn(body, free), cx)?;
            }
        }
        cx.outbox.chime(chime);
        Ok(())
    }
}

pub fn draw(pen: &mut Pen, screen: &InventoryScreen, cursor: InventoryCell) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let draw_slot = |pen: &mut Pen, slot: CharmSlot, corner: Vec2| {
        // A worn charm's title is part of it.
        let width = if let CharmSlot::Worn(..) = slot { WORN_PITCH.x } else { SLOT + 2.0 };
        pen.hotspot(Target::Cell(InventoryCell::Charm(slot)), corner - 1.0, vec2(width, SLOT + 2.0));
        charm_text::draw_slot(pen, party.charm_in(slot), corner, cursor == InventoryCell::Charm(slot));
        if screen.lifted == Some(slot) {
            pen.shade(corner, Vec2::splat(SLOT), 0.7);
        }
        // What has been picked up rides on the cursor.
        if let Some(held) = screen
            .lifted
            .and_then(|lifted| party.charm_in(lifted))
            .filter(|_| cursor == InventoryCell::Charm(slot))
        {
            charm_text::draw_slot(pen, Some(held), corner - vec2(10.0, 6.0), true);
        }
    };
    let top_of = |row: usize| TOP + 4.0 + row as f32 * WORN_PITCH.y;
    for body in Body::ALL {
        let top = top_of(body as usize);
        pen.icon(pen.context.art.bodies[body].planet, vec2(LEFT + 4.0, top + 9.0));
        pen.write(body.title(words), vec2(LEFT + 12.0, top + 6.0), palette::BODIES[body]);
        for (index, held) in party[body].charms.iter().enumerate() {
            let corner = vec2(SLOTS_LEFT + index as f32 * WORN_PITCH.x, top);
            draw_slot(pen, CharmSlot::Worn(body, index), corner);
            if let &Some(held) = held {
                let title = charm_text::title_of(party, held);
                pen.write(
                    pen.clipped(&title, WORN_PITCH.x - SLOT - 4.0),
                    corner + vec2(SLOT + 3.0, 6.0),
                    palette::MARBLE,
                );
            }
        }
    }

    pen.write(words.tr("Spare"), vec2(LEFT + 12.0, top_of(3) + 6.0), palette::STONE);
    let first = match cursor {
        InventoryCell::Charm(CharmSlot::Spare(index)) => index - index % SPARES_SHOWN,
        _ => 0,
    };
    let corner = |row, column: usize| vec2(SLOTS_LEFT + column as f32 * (SLOT + 2.0), top_of(row));
    for (column, index) in (first..=party.charms.spare.len()).take(SPARES_SHOWN).enumerate() {
        draw_slot(pen, CharmSlot::Spare(index), corner(3, column));
    }
    pen.write(words.tr("Duets"), vec2(LEFT + 12.0, top_of(4) + 6.0), palette::VIOLET);
    if party.charms.duets.is_empty() {
        pen.write(
            words.tr("One is offered when two bodies hold its halves"),
            corner(4, 0) + Vec2::Y * 6.0,
            palette::ASH,
        );
    }
    for (column, &id) in party.charms.duets.iter().enumerate() {
        pen.hotspot(Target::Cell(InventoryCell::Duet(id)), corner(4, column) - 1.0, Vec2::splat(SLOT + 2.0));
        charm_text::draw_slot(
            pen,
            Some(HeldCharm { id, rank: 1 }),
            corner(4, column),
            cursor == InventoryCell::Duet(id),
        );
        if party.duettists(id).is_none() {
            pen.shade(corner(4, column), Vec2::splat(SLOT), 0.6);
        }
    }

    pen.fill(vec2(LEFT, ABOUT_TOP - 6.0), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
    let held = match cursor {
        InventoryCell::Charm(slot) => {
            party.charm_in(slot).or(screen.lifted.and_then(|it| party.charm_in(it)))
        }
        InventoryCell::Duet(id) => Some(HeldCharm { id, rank: 1 }),
        _ => None,
    };
    if let Some(held) = held {
        draw_about(pen, held);
    }
}

fn draw_about(pen: &mut Pen, held: HeldCharm) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let charm = party.content.charm(held.id);
    let icon = hecatia_engine::draw::Sprite::new(
        pen.context.art.charms[held.id.0],
        vec2(LEFT + 22.0, ABOUT_TOP + 18.0),
    );
    pen.batch.push(icon.scale(Vec2::splat(2.0)));
    let at = vec2(SLOTS_LEFT, ABOUT_TOP);
    let title = charm_text::title_of(party, held);
    pen.write(&title, at, palette::GOLD);
    pen.write(
        charm.kind.title(words),
        at + Vec2::X * (pen.width(&title) + 8.0),
        charm_text::color_of(charm.kind),
    );
    let height = LINE + pen.column(&charm.about, at + Vec2::Y * LINE, RIGHT - at.x, palette::MARBLE);
    pen.column(&describe_duets(pen, held.id), at + Vec2::Y * height, RIGHT - at.x, palette::VIOLET);
}

/// Returns who plays a duet, or which duets a charm is a half of.
fn describe_duets(pen: &Pen, id: CharmId) -> String {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let charm = party.content.charm(id);
    if let Some(pair) = party.duettists(id) {
        let [one, other] = pair.map(|body| body.title(words));
        return phrase!(words, "{one} and {other} hold its halves", one, other).to_string();
    }
    if charm.is_duet() {
        return words.tr("It is silent until two bodies hold its halves again").to_owned();
    }
    let duets =
        party.content.charms.iter().filter(|duet| duet.halves.iter().any(|half| half.contains(&charm.name)));
    match duets.map(|duet| duet.title.as_str()).collect::<Vec<_>>().join(", ") {
        duets if duets.is_empty() => duets,
        duets => phrase!(words, "A half of: {duets}", duets).to_string(),
    }
}

/// Returns what Confirm does with the cursor on `slot`.
pub fn describe_confirm(pen: &Pen, run: &Run, lifted: Option<CharmSlot>, slot: CharmSlot) -> String {
    let words = pen.words();
    let confirm = pen.confirm_label();
    match (lifted, run.session.party().charm_in(slot)) {
        _ if !run.is_at_a_shop() => words.tr("Swap them at a camp or a shop").to_owned(),
        (None, Some(_)) => phrase!(words, "{confirm}: pick it up", confirm).to_string(),
        (None, None) if pen.has_mouse() => String::new(),
        (None, None) => "← → ↑ ↓".to_owned(),
        (Some(lifted), Some(_)) if lifted != slot => {
            phrase!(words, "{confirm}: swap them", confirm).to_string()
        }
        (Some(_), _) => phrase!(words, "{confirm}: put it here", confirm).to_string(),
    }
}
