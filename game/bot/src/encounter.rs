//! Answers an encounter with the choice that is worth most to the party as it is.

use hecatia_client::Game;
use hecatia_client::input::Action;
use hecatia_client::screens::Menu;
use hecatia_client::screens::encounter::{EncounterBodyMenu, EncounterMenu, EncounterReply, meeting};
use hecatia_sim::content::{Choice, Term};
use hecatia_sim::party::Party;
use hecatia_sim::units::{Body, Direction};

/// The obols, before the shops' markup, that are kept for food. Spending them counts double, and any others half.
const PURSE_KEPT: i32 = 80;
/// What lasting gains are worth, in obols before the markup.
const BOON: i32 = 110;
const CHARM: i32 = 100;
const TRINKET: i32 = 60;
const UPGRADE: i32 = 50;
const EFFECT: i32 = 12;
const MEAL: i32 = 20;

/// Returns the next press, if an encounter is open.
pub fn next_action(game: &Game) -> Option<Action> {
    let screens = &game.screens;
    let best = || Some(best(meeting(&game.run)?.choices, game.run.session.party()));
    let (cursor, wanted) = if let Some(menu) = screens.top::<Menu<EncounterMenu>>() {
        (menu.cursor, best()?.0)
    } else if let Some(menu) = screens.top::<Menu<EncounterBodyMenu>>() {
        let (choice, body) = best()?;
        // The row after the bodies goes back.
        (menu.cursor, if menu.page.choice == choice { body as usize } else { Body::ALL.len() })
    } else {
        return screens.top_is::<Menu<EncounterReply>>().then_some(Action::Confirm);
    };
    Some(if cursor == wanted { Action::Confirm } else { Action::Go(Direction::Down) })
}

/// Returns the index of the best choice that can be made, and who should make it.
pub fn best(choices: &[Choice], party: &Party) -> (usize, Body) {
    let all = (0..choices.len()).flat_map(|index| Body::ALL.map(|body| (index, body)));
    let open = all.filter(|&(index, body)| party.can_choose(&choices[index], body));
    open.max_by_key(|&(index, body)| worth(&choices[index], body, party)).unwrap_or((0, Body::Hell))
}

fn worth(choice: &Choice, picked: Body, party: &Party) -> i32 {
    let sum = |terms: &[Term]| -> i32 {
        let of = |term| party.bearers(term, choice.who, picked).map(move |body| worth_to(term, body, party));
        terms.iter().flat_map(of).sum()
    };
    let luck = choice.gamble.as_ref().map(|it| sum(&it.win) * it.chance + sum(&it.lose) * (100 - it.chance));
    sum(&choice.terms) + luck.unwrap_or(0) / 100
}

fn worth_to(term: &Term, body: Body, party: &Party) -> i32 {
    let her = &party[body];
    let content = &party.content;
    let has_to_spare = |obols| party.pack.obols >= party.marked_up(obols + PURSE_KEPT);
    let doubled_if = |is_dear: bool, worth: i32| if is_dear { 2 * worth } else { worth / 2 };
    match *term {
        // Obols that are left at the end buy nothing.
        Term::Pay(obols) if has_to_spare(obols + PURSE_KEPT) => -obols / 4,
        Term::Pay(obols) => -doubled_if(!has_to_spare(obols), obols),
        Term::Obols(obols) => {
            if has_to_spare(0) {
                obols / 2
            } else {
                obols
            }
        }
        Term::Spend(ref name) => content.item_named(name).map_or(0, |item| {
            -content.item(item).price
                * if item == party.pack.bomb || party.pack.count(item) > 2 { 1 } else { 2 }
        }),
        Term::Give(ref name) => content
            .item_named(name)
            .map_or(0, |item| content.item(item).price / if party.pack.has_room_for(item) { 1 } else { 2 }),
        Term::Hurt(damage) => -damage * if (her.hp() - damage) * 2 < her.max_hp() { 4 } else { 1 },
        Term::Heal(amount) => amount.min(her.max_hp() - her.hp()),
        Term::Stress(amount) => -doubled_if(her.stress + amount >= content.rules.stress.most * 3 / 4, amount),
        Term::Calm(amount) => amount.min(her.stress) / 2,
        Term::Hunger(percent) => {
            -percent * if her.hunger.percent() + percent >= content.rules.hunger.hungry { 4 } else { 1 }
        }
        Term::Feed(portion) => (MEAL * portion / 100).min(her.hunger.percent() / 2),
        Term::Cure(ailment) => MEAL * i32::from(her.suffers(ailment)),
        Term::Grant(_) => {
            if term.is_a_cost(content) {
                -2 * EFFECT
            } else {
                EFFECT
            }
        }
        Term::Pawn => -TRINKET,
        Term::AnyTrinket => TRINKET,
        Term::AnyProvision | Term::AnyLoot => MEAL,
        // Lasting gains are shared out.
        Term::Boon(_) => BOON - her.boons.iter().map(|&count| i32::from(count)).sum::<i32>(),
        Term::Upgrade => UPGRADE - her.upgrades,
        Term::Charm(percent) => CHARM * percent / 100,
        Term::RaiseCharm => CHARM,
        Term::Survey(links) => 2 * links,
    }
}
