//! Chooses the sounds of the party's events, of its conditions and of the screens.

use hecatia_sim::content::{Ailment, Circumstance, Content, EffectCategory};
use hecatia_sim::party::{EventSubject, Party, PartyEvent, PartyEventKind};
use hecatia_sim::units::{Beats, HungerLevel};

use super::effects::SoundEffect;
use crate::outbox::MenuSound;

pub fn sound_of(PartyEvent { subject: who, kind }: PartyEvent, content: &Content) -> Option<SoundEffect> {
    Some(match kind {
        PartyEventKind::Hurt { is_critical: true, .. } => SoundEffect::Critical,
        PartyEventKind::Hurt { is_protected: true, .. } => SoundEffect::Protected,
        // A foe's hurt and fall are sounded by the room's events.
        PartyEventKind::Hurt { .. } | PartyEventKind::Fell if matches!(who, EventSubject::At(_)) => {
            return None;
        }
        PartyEventKind::Hurt { .. } => SoundEffect::Hurt,
        PartyEventKind::Fell => SoundEffect::Fall,
        PartyEventKind::Missed => SoundEffect::Miss,
        PartyEventKind::Dodged => SoundEffect::Dodge,
        PartyEventKind::Blocked => SoundEffect::Block,
        PartyEventKind::HurtOverTime(Ailment::Blight, _) => SoundEffect::BlightTick,
        PartyEventKind::HurtOverTime(..) => SoundEffect::BleedTick,
        PartyEventKind::Caught(Ailment::Blight) => SoundEffect::Blight,
        PartyEventKind::Caught(Ailment::Bleed) => SoundEffect::Bleed,
        PartyEventKind::Caught(_) => SoundEffect::Stun,
        PartyEventKind::Gained(effect) => match content.effect(effect).kind {
            EffectCategory::Buff | EffectCategory::Light | EffectCategory::Virtue => SoundEffect::Buff,
            EffectCategory::Debuff => SoundEffect::Debuff,
            EffectCategory::Disease => SoundEffect::Disease,
            EffectCategory::Darkness => SoundEffect::Darkness,
            EffectCategory::Affliction => SoundEffect::Affliction,
        },
        PartyEventKind::Resisted => SoundEffect::Resist,
        PartyEventKind::Cured | PartyEventKind::Recovered => SoundEffect::Cure,
        PartyEventKind::Moved => SoundEffect::Moved,
        PartyEventKind::Stressed(_) => SoundEffect::Stress,
        PartyEventKind::Calmed(_) => SoundEffect::Relief,
        PartyEventKind::AtDeathsDoor => SoundEffect::DeathsDoor,
        PartyEventKind::HeldOn => SoundEffect::DeathblowResisted,
        PartyEventKind::Revived => SoundEffect::Revive,
        PartyEventKind::Healed(_) => SoundEffect::Heal,
        PartyEventKind::Mended => SoundEffect::Mend,
        PartyEventKind::Hungered(HungerLevel::Hungry) => SoundEffect::Hungry,
        PartyEventKind::Hungered(HungerLevel::VeryHungry) => SoundEffect::VeryHungry,
        PartyEventKind::Hungered(HungerLevel::Starving) => SoundEffect::Starving,
        PartyEventKind::Ate => SoundEffect::Eat,
        PartyEventKind::Refused | PartyEventKind::NoRoom(_) => SoundEffect::Refuse,
        PartyEventKind::Robbed(_) => SoundEffect::Stolen,
        PartyEventKind::Found(_) => SoundEffect::Item,
        PartyEventKind::Obols(_) => SoundEffect::Coin,
        PartyEventKind::Equipped => SoundEffect::Equip,
        PartyEventKind::Scouted => SoundEffect::Scout,
        PartyEventKind::Grooved => SoundEffect::Groove,
    })
}

pub fn sound_of_chime(chime: MenuSound) -> Option<SoundEffect> {
    Some(match chime {
        MenuSound::Cursor => SoundEffect::Cursor,
        MenuSound::Click => SoundEffect::Count,
        MenuSound::Coin => SoundEffect::Coin,
        MenuSound::Mine => SoundEffect::Blast,
        MenuSound::Passed => SoundEffect::Win,
        MenuSound::Failed => SoundEffect::Lose,
        MenuSound::Refused => SoundEffect::Refuse,
        MenuSound::Charged(1) => SoundEffect::BombAdd1,
        MenuSound::Charged(2) => SoundEffect::BombAdd2,
        MenuSound::Charged(_) => SoundEffect::BombAdd3,
        MenuSound::Feat => SoundEffect::Feat,
        MenuSound::CharmOffer => SoundEffect::CharmOffer,
        MenuSound::Encounter => SoundEffect::Encounter,
        MenuSound::GambleWon => SoundEffect::GambleWon,
        MenuSound::GambleLost => SoundEffect::GambleLost,
        MenuSound::Motif(_) => return None,
    })
}

/// Plays the sounds that repeat for as long as a condition lasts.
pub fn predict(party: &Party, beat: Beats, mut play: impl FnMut(SoundEffect)) {
    if beat.within_bar() == 0 && party.standing().any(|body| party[body].is(Circumstance::DeathsDoor)) {
        play(SoundEffect::Heartbeat);
    }
    if beat.0 % (2 * Beats::BAR.0) == 0
        && party.standing().any(|body| party[body].has(EffectCategory::Affliction))
    {
        play(SoundEffect::AfflictionDrone);
    }
}
