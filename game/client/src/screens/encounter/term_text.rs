//! Says what a choice costs and gives. Its numbers are written out from the content, so they cannot go stale.

use hecatia_engine::draw::Color;
use hecatia_sim::content::{Choice, Payer, Term};
use hecatia_sim::party::Party;
use hecatia_sim::units::Body;

use crate::screens::play::inventory::{describe_change, effect_words};
use crate::views::palette;
use crate::words::{HasTitle, Words, counted, phrase};

/// A piece of a line, in its own colour.
pub type Piece = (String, Color);

/// Returns a choice's price, its gain and its odds. `body` is the one who has been picked, if any has.
pub fn of_choice(choice: &Choice, body: Option<Body>, party: &Party, words: &Words) -> Vec<Piece> {
    let list = |terms| of_terms(terms, choice.who, body, party, words);
    let mut pieces = list(&choice.terms);
    if let Some(gamble) = &choice.gamble {
        for (chance, terms) in [(gamble.chance, &gamble.win), (100 - gamble.chance, &gamble.lose)] {
            let gap = if pieces.is_empty() { "" } else { "  " };
            pieces.push((format!("{gap}{chance}%:"), palette::GOLD));
            pieces.extend(list(terms));
            pieces.extend(terms.is_empty().then(|| (words.tr("nothing").to_owned(), palette::STONE)));
        }
    }
    pieces
}

/// Returns each term, with like ones counted, and whom they fall on wherever that changes.
pub fn of_terms(terms: &[Term], who: Payer, body: Option<Body>, party: &Party, words: &Words) -> Vec<Piece> {
    let mut pieces = Vec::new();
    // Whether a term falls on one body or on each. One for the pack falls on neither.
    let is_hers = |term: &Term| term.is_for_a_body().then(|| who.falls_on_one(term, &party.content));
    for run in terms.chunk_by(|one, other| is_hers(one) == is_hers(other)) {
        pieces.extend((!pieces.is_empty()).then(|| (" · ".to_owned(), palette::STONE)));
        let bearer = is_hers(&run[0]).map(|is_hers| match body {
            _ if !is_hers => words.tr("Each:").to_owned(),
            Some(body) => format!("{}:", body.title(words)),
            None => words.tr("One body:").to_owned(),
        });
        pieces.extend(bearer.map(|text| (text, palette::STONE)));
        let mut groups = run.chunk_by(|one, other| one == other).peekable();
        while let Some(alike) = groups.next() {
            let comma = if groups.peek().is_some() { "," } else { "" };
            let color = if alike[0].is_a_cost(&party.content) { palette::BLOSSOM } else { palette::LEAF };
            pieces.push((format!("{}{comma}", brief_of_many(&alike[0], alike.len(), party, words)), color));
        }
    }
    pieces
}

fn brief_of_many(term: &Term, count: usize, party: &Party, words: &Words) -> String {
    match term {
        _ if count == 1 => brief(term, party, words),
        Term::Spend(name) => format!("-{count} {}", item_title(name, party)),
        Term::Give(name) => format!("+{count} {}", item_title(name, party)),
        _ => format!("{} ×{count}", brief(term, party, words)),
    }
}

fn item_title<'a>(name: &str, party: &'a Party) -> &'a str {
    party.content.item_named(name).map_or("", |id| &party.content.item(id).title)
}

fn brief(term: &Term, party: &Party, words: &Words) -> String {
    let content = &party.content;
    match *term {
        Term::Pay(obols) => {
            let obols = party.marked_up(obols);
            counted!(words, "-{obols} obol", "-{obols} obols", obols).to_string()
        }
        Term::Obols(obols) => {
            let obols = party.marked_up(obols);
            counted!(words, "+{obols} obol", "+{obols} obols", obols).to_string()
        }
        Term::Spend(ref name) => format!("-1 {}", item_title(name, party)),
        Term::Give(ref name) => format!("+1 {}", item_title(name, party)),
        Term::Hurt(damage) => phrase!(words, "-{damage} HP", damage).to_string(),
        Term::Heal(amount) => phrase!(words, "+{amount} HP", amount).to_string(),
        Term::Stress(amount) => phrase!(words, "+{amount} stress", amount).to_string(),
        Term::Calm(amount) => phrase!(words, "-{amount} stress", amount).to_string(),
        Term::Hunger(percent) => phrase!(words, "+{percent}% hunger", percent).to_string(),
        Term::Feed(100) => words.tr("a meal").to_owned(),
        Term::Feed(portion) => phrase!(words, "{portion}% of a meal", portion).to_string(),
        Term::Pawn => words.tr("loses a trinket").to_owned(),
        Term::Grant(ref name) => {
            content.effect_named(name).map(|id| content.effect(id).title.clone()).unwrap_or_default()
        }
        Term::AnyProvision => words.tr("a provision").to_owned(),
        Term::AnyLoot => words.tr("loot").to_owned(),
        Term::AnyTrinket => words.tr("a new trinket").to_owned(),
        Term::Cure(ailment) => {
            phrase!(words, "no {ailment}", ailment = ailment.title(words).to_lowercase()).to_string()
        }
        Term::Boon(ref name) => {
            let boon = content.boon_named(name).map_or("", |boon| &content.effects.boons[boon].title);
            phrase!(words, "{boon} for good", boon).to_string()
        }
        Term::Upgrade => words.tr("shot upgrade").to_owned(),
        Term::Charm(100) => words.tr("pick a charm").to_owned(),
        Term::Charm(percent) => phrase!(words, "{percent}% of a charm", percent).to_string(),
        Term::RaiseCharm => words.tr("a charm rises a rank").to_owned(),
        Term::Survey(links) => {
            counted!(words, "scouts {links} room away", "scouts {links} rooms away", links).to_string()
        }
    }
}

/// Explains the boons and effects that a choice names.
pub fn glossary(choice: &Choice, party: &Party, words: &Words) -> String {
    let content = &party.content;
    let explain = |term: &Term| match term {
        Term::Grant(name) => {
            let effect = content.effect(content.effect_named(name).ok()?);
            Some(effect_words(effect, effect.lasts, words))
        }
        Term::Boon(name) => {
            let boon = &content.effects.boons[content.boon_named(name).ok()?];
            let changes = boon.changes.0.iter().map(|&(stat, by)| describe_change(stat, by, words));
            Some(format!("{}: {}", boon.title, Vec::from_iter(changes).join(", ")))
        }
        Term::Upgrade => Some(words.tr("A shot upgrade makes her shots stronger for good").to_owned()),
        _ => None,
    };
    let mut lines = Vec::from_iter(choice.all_terms().filter_map(explain));
    lines.dedup();
    lines.join(".  ")
}

/// Says why `body` cannot make a choice, if she cannot.
pub fn obstacle<'a>(choice: &Choice, body: Body, party: &Party, words: &'a Words) -> Option<&'a str> {
    (!party.can_choose(choice, body)).then(|| match party.unmet(choice, body) {
        Some(Term::Pay(_)) => words.tr("Not enough obols"),
        Some(Term::Spend(_)) => words.tr("Not in the pack"),
        Some(Term::Hurt(_)) => words.tr("Too badly hurt"),
        Some(Term::Hunger(_)) => words.tr("Too hungry"),
        Some(Term::Pawn) => words.tr("No trinket is worn"),
        Some(_) => words.tr("No charm to raise"),
        None => words.tr("Fallen"),
    })
}

/// Names what of hers a choice would take or raise.
pub fn at_stake<'a>(choice: &Choice, body: Body, party: &'a Party) -> Option<&'a str> {
    choice.terms.iter().find_map(|term| match term {
        Term::Pawn => Some(&*party.content.item(party[body].trinkets.into_iter().flatten().next()?).title),
        Term::RaiseCharm => Some(&*party.content.charm(party.raisable_charm(body)?.1.id).title),
        _ => None,
    })
}
