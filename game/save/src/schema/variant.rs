//! A run's variant as it is stored. The plain game's is left out.

use hecatia_sim::units::{Lunacy, RunVariant, Twist, UnlockId, UnlockSet};
use serde::{Deserialize, Serialize};

use super::enums::Aspect;
use super::within;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub struct Variant(pub RunVariant);

#[derive(Serialize, Deserialize)]
struct Fields {
    trio: Aspect,
    lunacy: u8,
    twist: Option<u8>,
    kit: Option<u8>,
    closed: Vec<u8>,
}

impl Variant {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl From<Variant> for Fields {
    fn from(Variant(variant): Variant) -> Self {
        Self {
            trio: variant.aspect.into(),
            lunacy: variant.lunacy.0,
            twist: variant.twist.map(|twist| twist.0),
            kit: variant.kit.map(|kit| kit.0),
            closed: (0..UnlockSet::SIZE)
                .filter(|&number| variant.closed.contains(UnlockId(number)))
                .collect(),
        }
    }
}

impl TryFrom<Fields> for Variant {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let unlock = |number| within("an unlock", number, 0..=UnlockSet::SIZE - 1).map(UnlockId);
        Ok(Self(RunVariant {
            aspect: fields.trio.into(),
            lunacy: Lunacy(within("lunacy", fields.lunacy, 0..=Lunacy::MOST.0)?),
            twist: fields.twist.map(Twist),
            kit: fields.kit.map(unlock).transpose()?,
            closed: fields.closed.into_iter().map(unlock).collect::<Result<_, _>>()?,
        }))
    }
}
