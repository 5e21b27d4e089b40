//! Chooses the sounds of the trios' rules.

use hecatia_sim::room::AspectEvent;

use super::effects::SoundEffect;

pub fn sound_of(event: AspectEvent) -> Option<SoundEffect> {
    Some(match event {
        AspectEvent::Towed => SoundEffect::ChainTow,
        AspectEvent::Lashed => SoundEffect::ChainLash,
        AspectEvent::Whirled { has_hit: true, .. } => SoundEffect::Whirl,
        // Her shot's note has marked the beat already.
        AspectEvent::Whirled { has_hit: false, .. } => return None,
        AspectEvent::Regained => SoundEffect::Regain,
        AspectEvent::Strode { has_hit: true, .. } => SoundEffect::Vault,
        AspectEvent::Strode { has_hit: false, .. } => SoundEffect::Stride,
        AspectEvent::Lit => SoundEffect::Spotlight,
    })
}
