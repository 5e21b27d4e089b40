//! Reading room files.

use proptest::prelude::*;

use super::*;
use crate::parse::ParseError;
use crate::testing::content;
use crate::units::{Door, Ground, Prop, Trio};

fn parse(text: &str) -> Result<Room, ParseError> {
    Room::parse(text, &content())
}

#[test]
fn a_format_1_room_opens_whole() {
    let room = parse("format 1\n#.:\"~=O\nIBSU*s.\n321..<>\n").unwrap();
    let grounds: Vec<_> = room.tiles().take(11).map(|(_, ground)| ground).collect();
    let props = [Prop::Column, Prop::Brazier, Prop::Statue, Prop::Urn].map(Ground::Prop);
    use Ground::{Floor, Grass, Hole, Lava, Mosaic, Wall, Water};
    assert_eq!(grounds, [&[Wall, Floor, Mosaic, Grass, Lava, Water, Hole][..], &props].concat());
    assert_eq!(room.starts, Some(Trio([Tile::new(2, 2), Tile::new(1, 2), Tile::new(0, 2)])));
    assert_eq!([Door::BACK, Door::ONWARD].map(|door| room.door(door).unwrap().x), [5, 6]);
    assert_eq!(
        (room.stones, room.planted),
        (
            vec![Tile::new(4, 1)],
            vec![PlacedFoe {
                tile: Tile::new(5, 1),
                kind: content().foe_named("sunflower").unwrap(),
                post: FoePlacement::Free
            }]
        )
    );
}

#[test]
fn the_legend_says_who_is_in_it() {
    let room = parse("123$\nsxx*\n\nfoe x twin\nfoe  s\tthief\nbrood lobber mimic\ndark\n").unwrap();
    let name = |kind| content().foe(kind).name.clone();
    assert_eq!(room.planted.iter().map(|foe| name(foe.kind)).collect::<Vec<_>>(), ["thief", "twin", "twin"]);
    assert_eq!(room.brood.iter().copied().map(name).collect::<Vec<_>>(), ["lobber", "mimic"]);
    assert!(room.is_dark && room.chests == [Tile::new(3, 0)]);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let wide = format!("123{}", ".".repeat(23));
    let tall = format!("123\n{}", "...\n".repeat(12));
    for (text, line, cause) in [
        ("", 1, "empty"),
        ("123\n.x.", 2, "column 2: `x`"),
        ("123\n.\u{1b}.", 2, "`\\u{1b}`"),
        ("\n123\n..", 3, "2 tiles wide"),
        ("123\n\n...", 2, "0 tiles wide"),
        ("123\n.2.", 2, "a second `2`"),
        ("12.\n...", 2, "no `3`"),
        ("format 2\n123", 1, "format 1"),
        ("123\nfoe x theif", 2, "the nearest is `thief`"),
        ("123\nfoe X thief", 2, "one small letter"),
        ("123\nbrood", 2, "expected `foe"),
        ("123\nbrood cerberus", 2, "mini boss"),
        ("123\n.k.\nfoe k cerberus", 2, "column 2: a mini boss needs"),
        (&wide, 1, "at most 25"),
        (&tall, 13, "at most 12"),
    ] {
        let fault = parse(text).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{text:?} gave {fault:?}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn any_text_is_a_room_with_three_bodies_on_it_or_a_fault_within_it(text in "(1.2.3\n)?([#.*1é ]{4,5}\n){0,3}") {
        match parse(&text) {
            Ok(room) => prop_assert!(room.starts.unwrap().iter().all(|(_, &tile)| room.ground(tile).is_firm())),
            Err(fault) => prop_assert!(fault.line <= text.lines().count().max(1)),
        }
    }
}
