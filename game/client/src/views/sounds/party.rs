//! Chooses the sounds of the party's news, of its conditions and of the dialogs.

use crate::screens::Chime;
use hecatia_sim::content::{Ailment, Circumstance, Content, EffectKind};
use hecatia_sim::party::{EventSubject, Party, PartyEvent, PartyEventKind};
use hecatia_sim::units::{Beats, HungerLevel};

pub fn sound_of(
    PartyEvent { subject: who, kind: fate }: PartyEvent,
    content: &Content,
) -> Option<&'static str> {
    Some(match fate {
        PartyEventKind::Hurt { is_critical: true, .. } => "critical",
        PartyEventKind::Hurt { is_protected: true, .. } => "protected",
        // A foe's have sounds of their own.
        PartyEventKind::Hurt { .. } | PartyEventKind::Fell if matches!(who, EventSubject::At(_)) => {
            return None;
        }
        PartyEventKind::Hurt { .. } => "hurt",
        PartyEventKind::Fell => "fall",
        PartyEventKind::Missed => "miss",
        PartyEventKind::Dodged => "dodge",
        PartyEventKind::Blocked => "block",
        PartyEventKind::Seeped(Ailment::Blight, _) => "blight-tick",
        PartyEventKind::Seeped(..) => "bleed-tick",
        PartyEventKind::Caught(Ailment::Blight) => "blight",
        PartyEventKind::Caught(Ailment::Bleed) => "bleed",
        PartyEventKind::Caught(_) => "stun",
        PartyEventKind::Gained(effect) => match content.effect(effect).kind {
            EffectKind::Buff | EffectKind::Light => "buff",
            EffectKind::Debuff => "debuff",
            EffectKind::Disease => "disease",
            EffectKind::Darkness => "darkness",
            EffectKind::Affliction => "affliction",
        },
        PartyEventKind::Resisted => "resist",
        PartyEventKind::Cured | PartyEventKind::Recovered => "cure",
        PartyEventKind::Moved => "moved",
        PartyEventKind::Stressed(_) => "stress",
        PartyEventKind::Calmed(_) => "relief",
        PartyEventKind::AtDeathsDoor => "deaths-door",
        PartyEventKind::HeldOn => "deathblow-resisted",
        PartyEventKind::Revived => "revive",
        PartyEventKind::Healed(_) => "heal",
        PartyEventKind::Mended => "mend",
        PartyEventKind::Hungered(HungerLevel::Hungry) => "hungry",
        PartyEventKind::Hungered(HungerLevel::VeryHungry) => "very-hungry",
        PartyEventKind::Hungered(HungerLevel::Starving) => "starving",
        PartyEventKind::Ate => "eat",
        PartyEventKind::Refused => "refuse",
        PartyEventKind::Robbed(_) => "stolen",
        PartyEventKind::Found(_) => "item",
        PartyEventKind::Obols(_) => "coin",
        PartyEventKind::Equipped => "equip",
        PartyEventKind::Scouted => "scout",
        PartyEventKind::Grooved => "groove",
    })
}

pub fn sound_of_chime(chime: Chime) -> &'static str {
    match chime {
        Chime::Cursor => "cursor",
        Chime::Click => super::CLICK,
        Chime::Coin => "coin",
        Chime::Refused => "refuse",
        Chime::Charged(1) => "bomb-add-1",
        Chime::Charged(2) => "bomb-add-2",
        Chime::Charged(_) => "bomb-add-3",
    }
}

/// What goes on under the music for as long as a condition lasts.
pub fn foresee(party: &Party, beat: Beats, mut play: impl FnMut(&str)) {
    if beat.within_bar() == 0 && party.standing().any(|body| party[body].is(Circumstance::DeathsDoor)) {
        play("heartbeat");
    }
    if beat.0 % (2 * Beats::BAR.0) == 0
        && party.standing().any(|body| party[body].has(EffectKind::Affliction))
    {
        play("affliction-drone");
    }
}
