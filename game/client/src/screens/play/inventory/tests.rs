use hecatia_engine::draw::{Atlas, Batch, Order};
use hecatia_sim::content::{EffectId, FoeKind};
use hecatia_sim::units::Body;
use strum::VariantArray;

use super::draw::TOP;
use super::*;
use crate::Game;
use crate::testing::game;
use crate::views::DrawContext;
use crate::views::art::Art;
use crate::views::conditions::Condition;
use crate::views::lessons::FirstSightingHint;
use crate::views::pen::LINE;
use crate::views::space::FrameBeatTime;

fn with_pen(game: &Game, check: impl FnOnce(&Pen)) {
    let art = Art::new(&mut Atlas::new(), &game.assets.data, false).unwrap();
    check(&Pen {
        context: DrawContext { game: &game.state(), art: &art, clock: FrameBeatTime::of(&game.state()) },
        batch: &mut Batch::new(Order::AsPushed),
    });
}

#[test]
fn every_items_words_every_lesson_and_every_curios_line_fit_their_boxes() {
    let game = game("123", 120);
    let content = &game.run.session.content;
    with_pen(&game, |pen| {
        for item in content.item_ids() {
            let lines: usize = item_text::lines(item, content, pen.words())
                .iter()
                .map(|line| pen.wrap(&line.0, item_text::WIDTH).count())
                .sum();
            assert!(TOP + (lines + 1) as f32 * LINE < 148.0, "{}", content.item(item).name);
        }
        let foes = (0..content.cast.foes.len()).map(|kind| FirstSightingHint::Foe(FoeKind(kind), 0));
        let lessons = foes
            .chain(Condition::VARIANTS.iter().copied().map(FirstSightingHint::Condition))
            .chain([FirstSightingHint::Dark])
            .map(|it| it.text(pen.context.game).to_string());
        let rewards = content
            .items
            .curios
            .iter()
            .flat_map(|it| [&it.sound, &it.answers[0].1, &it.answers[1].1].into_iter().chain(&it.trap));
        assert_eq!(
            lessons.chain(rewards.map(|reward| reward.2.clone())).find(|line| pen.width(line) > 390.0),
            None
        );
    });
}

#[test]
fn the_sheet_names_each_source_of_a_number_and_has_room_for_them() {
    let mut game = game("1 2 3", 120);
    let party = &mut game.sim_mut().party;
    for name in ["metronome", "hourglass"] {
        let item = party.content.item_named(name).unwrap();
        party.pack.add(item);
        party.give(item, Body::Hell).unwrap();
    }
    party.on(Body::Hell).grant(EffectId(0));
    let her = &game.sim().party[Body::Hell];
    let class = &game.run.session.content.cast.bodies[Body::Hell];
    let speed = CharacterSheetLine::Stat(hecatia_sim::content::Stat::Speed);
    assert_eq!(sheet_text::value(speed, her, class, &game.assets.words), "+25%");
    assert_eq!(
        sheet_text::explain(speed, her, class, &game.assets.words)[1],
        "Base 0 · (Metronome +75, only after 4 beats in time) · Metronome -25 · \
        (Cracked Hourglass +100, only at half HP or less) · Fizzing +50"
    );
    with_pen(&game, |pen| {
        for entry in CharacterSheetLine::all() {
            let lines: usize = sheet_text::explain(entry, her, class, &game.assets.words)
                .iter()
                .map(|text| pen.wrap(text, sheet::WORDS_WIDTH).count())
                .sum();
            let width = pen.width(sheet_text::name(entry, pen.words()))
                + pen.width(sheet_text::value(entry, her, class, &game.assets.words));
            assert!((1..=sheet::MOST_LINES).contains(&lines) && width < 114.0, "{entry:?}");
        }
    });
}

/// These phrases keep their wording, so that translations of them stay in use.
#[test]
fn the_help_that_quotes_a_rule_has_todays_number() {
    let rules = crate::testing::content().rules.clone();
    let hunger = rules.hunger;
    let percent = |thousandths: i32| f64::from(thousandths) / 1000.0;
    for quote in [
        format!(
            "she sees {} tiles, and one more for each {}%",
            rules.sight.usual, rules.sight.resistance_a_tile
        ),
        format!("she loses {} ACC", rules.combat.blind_penalty),
        format!("grows by {}% a segment", percent(hunger.growth)),
        format!("A meal takes {}% off", percent(hunger.meal)),
        format!("From {}% each segment", hunger.hungry),
        format!("{}% is the most that hit", rules.combat.best_hit),
        format!("does not take, up to {}%", rules.stats.most_prot),
        format!("{} steps from both sisters", rules.stance.apart),
        format!("after {} beats in time", rules.rhythm.unwrap().levels.second),
        format!(
            "At {} an affliction spoils her shots and the music, until it is down to {}",
            rules.stress.most, rules.stress.recovery
        ),
    ] {
        assert!(hecatia_assets::WORDS.text.contains(&quote), "no phrase says: {quote}");
    }
}

#[test]
fn a_trinkets_clause_gets_its_capital_in_any_alphabet() {
    let words = crate::words::Words::parse("msgid \"while parked\"\nmsgstr \"на месте\"").unwrap();
    let content = crate::testing::content();
    let mut lines = content.item_ids().flat_map(|item| item_text::lines(item, &content, &words));
    assert!(lines.any(|line| line.0 == "На месте:"));
}
