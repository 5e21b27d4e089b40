use super::*;
use crate::encounter::best;
use hecatia_sim::party::Party;

#[test]
fn a_bot_buys_when_it_is_rich_and_spares_a_body_who_is_hurt() {
    let content = &ASSETS.data.content;
    let chosen = |name: &str, party: &Party| {
        let choices = &content.encounter(content.encounter_named(name).unwrap()).choices;
        let (index, body) = best(choices, party);
        (choices[index].name.as_str(), body)
    };
    let mut party = Party::new(content, 0);
    assert_eq!(chosen("chimata", &party).0, "leave");
    party.pack.obols = 900;
    assert_eq!(chosen("chimata", &party).0, "box");
    party.pack.obols = 0;
    party[Body::Hell].wounds = 40;
    assert_eq!(chosen("okuu", &party).0, "fuse");
    assert_ne!(chosen("okuu", &party).1, Body::Hell);
}
