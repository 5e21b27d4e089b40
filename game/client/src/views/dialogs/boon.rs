//! Three boons side by side, and then the three bodies who could have the one that is chosen.

use crate::words::Titled;
use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::open_panel;
use super::rummage::change;
use super::words::heading;
use crate::controls::Action;
use crate::screens::{Item, Menu, Page};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::phrase;

const CARD: Vec2 = vec2(88.0, 116.0);

pub fn draw(pen: &mut Pen, menu: &Menu) {
    let (game, art) = (pen.scene.game, pen.scene.art);
    let (party, boons) = (game.session.party(), &game.session.content.effects.boons);
    let offered = |offer| {
        game.session
            .journey
            .as_ref()
            .and_then(|it| party.boons_offered(it.world.seed).nth(offer))
            .unwrap_or(0)
    };
    let chosen = if let Page::Taker(offer) = menu.page { Some(offered(offer)) } else { None };
    let top = match chosen.map(|boon| &boons[boon].title) {
        Some(boon) => open_panel(pen, phrase!("{boon} for whom?", boon), CARD.y + 22.0),
        None => open_panel(pen, heading(menu.page), CARD.y + 22.0),
    };
    for (index, item) in menu.page.items(game).enumerate() {
        let (middle, is_current) = (MIDDLE + (index as f32 - 1.0) * (CARD.x + 2.0), index == menu.cursor);
        let (corner, bob) = (
            vec2(middle - CARD.x / 2.0, top),
            if is_current { (2.0 * pen.scene.clock.throb()).round() } else { 0.0 },
        );
        pen.fill(corner, CARD, if is_current { palette::GOLD } else { palette::SLATE });
        pen.fill(corner + 1.0, CARD - 2.0, if is_current { palette::DUSK } else { palette::NIGHT });
        let (picture, feet, title, lines): (_, _, String, Vec<String>) = match (item, chosen) {
            (Item::Taker(body), Some(boon)) => {
                let now = |&(stat, by): &(_, i32)| {
                    format!("{}% → {}%", party[body].stat(stat), stat.bounded(party[body].stat(stat) + by))
                };
                let had = boons
                    .iter()
                    .zip(party[body].boons)
                    .flat_map(|(boon, count)| std::iter::repeat_n(boon.title.clone(), count.into()));
                (
                    art.bodies[body].standing(),
                    54.0,
                    body.title().to_owned(),
                    boons[boon].changes.0.iter().take(1).map(now).chain(had).collect(),
                )
            }
            _ => {
                let boon = offered(index);
                (
                    art.boons[boon],
                    28.0,
                    boons[boon].title.clone(),
                    boons[boon].changes.0.iter().map(|&(stat, by)| change(stat, by)).collect(),
                )
            }
        };
        pen.batch.push(Sprite::new(picture, vec2(middle, top + feet - bob)).scale(Vec2::splat(2.0)));
        let first = top + if chosen.is_some() { 59.0 } else { 49.0 };
        pen.text(
            title,
            vec2(middle, first),
            if is_current { palette::GOLD } else { palette::MARBLE },
            Align::Centre,
        );
        let rows: Vec<_> = lines.iter().flat_map(|line| pen.wrap(line, CARD.x - 4.0)).collect();
        for (row, words) in
            (1..).zip(rows).take_while(|&(row, _)| first + (row + 1) as f32 * (LINE - 1.0) < top + CARD.y)
        {
            pen.text(
                words,
                vec2(middle, first + 2.0 + row as f32 * (LINE - 1.0)),
                palette::STONE,
                Align::Centre,
            );
        }
    }
    let choose = pen.key(Action::Confirm);
    pen.line(
        phrase!("She keeps it for good   ·   {choose}: choose", choose),
        top + CARD.y + 5.0,
        palette::ASH,
        1.0,
    );
}
