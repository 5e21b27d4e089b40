//! How every screen names and shows a charm.

use hecatia_engine::draw::Color;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{CharmId, CharmKind};
use hecatia_sim::party::{HeldCharm, Party};
use hecatia_sim::units::Body;

use crate::views::palette;
use crate::views::pen::Pen;
use crate::words::{HasTitle, Words};

/// The side of a slot.
pub const SLOT: f32 = 18.0;

impl HasTitle for CharmKind {
    fn title(self, words: &Words) -> &str {
        [words.tr("Shot"), words.tr("Step"), words.tr("Sisters"), words.tr("Rhythm"), words.tr("Duet")]
            [self as usize]
    }
}

pub fn color_of(kind: CharmKind) -> Color {
    [palette::FIRE, palette::LEAF, palette::FROST, palette::SAND, palette::VIOLET][kind as usize]
}

pub fn numeral(rank: i32) -> &'static str {
    ["I", "II", "III", "IV", "V"][rank.clamp(1, 5) as usize - 1]
}

/// Returns a charm's title, with its rank if it has been raised.
pub fn title_of(party: &Party, held: HeldCharm) -> String {
    let title = &party.content.charm(held.id).title;
    if held.rank > 1 { format!("{title} {}", numeral(held.rank)) } else { title.clone() }
}

/// Yields each duet that could be offered once `body` wore `charm`.
pub fn duets_opened_by(party: &Party, charm: CharmId, body: Body) -> impl Iterator<Item = CharmId> {
    let name = move |id| &party.content.charm(id).name;
    let is_in_the_pool = move |id| !party.content.unlocks.withholds_charm(party.variant.closed, name(id));
    let closed = party
        .content
        .charm_ids()
        .filter(move |&duet| party.duettists(duet).is_none() && is_in_the_pool(duet));
    closed.filter(move |&duet| {
        let [first, second] = &party.content.charm(duet).halves;
        let holds = |sister: Body, half: &[String]| {
            party[sister].charms.iter().flatten().any(|held| half.contains(name(held.id)))
        };
        let completes = |sister| {
            [(first, second), (second, first)]
                .iter()
                .any(|(hers, other)| hers.contains(name(charm)) && holds(sister, other))
        };
        Body::ALL.into_iter().any(|sister| sister != body && completes(sister))
    })
}

/// Draws a slot and its charm, with a pip for each rank of one that has been raised.
pub fn draw_slot(pen: &mut Pen, held: Option<HeldCharm>, corner: Vec2, has_cursor: bool) {
    pen.fill(corner - 1.0, Vec2::splat(SLOT + 2.0), if has_cursor { palette::GOLD } else { palette::INK });
    pen.fill(
        corner,
        Vec2::splat(SLOT),
        if held.is_some() || has_cursor { palette::SLATE } else { palette::DUSK },
    );
    let Some(held) = held else { return };
    pen.icon(pen.context.art.charms[held.id.0], corner + SLOT / 2.0);
    for pip in (0..held.rank).filter(|_| held.rank > 1) {
        let at = corner + vec2(SLOT - 3.0 - 3.0 * pip as f32, SLOT - 3.0);
        pen.fill(at - 1.0, Vec2::splat(4.0), palette::INK);
        pen.fill(at, Vec2::splat(2.0), palette::GOLD);
    }
}
