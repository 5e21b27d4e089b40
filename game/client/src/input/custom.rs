//! The bindings and pad layouts that the player has changed, and their form in the settings file.

use std::collections::BTreeMap;

use hecatia_engine::input::{Contact, Key, PadButton, key_name, key_named};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Bindings, DeviceButton};
use hecatia_sim::parse::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PadSettings {
    /// The player has declined to set it up.
    pub is_ignored: bool,
    /// Its learned layout is a gamepad's and not a mat's.
    pub is_gamepad: bool,
    /// The layout is empty unless it has been learned.
    #[serde(with = "layout")]
    pub layout: Vec<(Contact, PadButton)>,
    /// The layout of a mat that sends keys.
    #[serde(with = "keys", skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<(Key, PadButton)>,
    pub bindings: CustomBindings<false>,
}

/// The actions whose buttons differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomBindings<const ARE_KEYS: bool>(pub Vec<(Action, Vec<DeviceButton>)>);

impl<const ARE_KEYS: bool> CustomBindings<ARE_KEYS> {
    pub fn between(usual: &Bindings, chosen: &Bindings) -> Self {
        let changed = Action::all().filter(|&action| !usual.inputs(action).eq(chosen.inputs(action)));
        Self(changed.map(|action| (action, chosen.inputs(action).collect())).collect())
    }
}

impl<const ARE_KEYS: bool> Serialize for CustomBindings<ARE_KEYS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |input: &DeviceButton| input.name();
        let rows = self
            .0
            .iter()
            .map(|(action, inputs)| (action.name(), inputs.iter().map(name).collect::<Vec<_>>()));
        serializer.collect_map(rows)
    }
}

impl<'de, const ARE_KEYS: bool> Deserialize<'de> for CustomBindings<ARE_KEYS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = BTreeMap::<NamedAction, Vec<NamedInput<ARE_KEYS>>>::deserialize(deserializer)?;
        let inputs = |named: Vec<NamedInput<ARE_KEYS>>| named.into_iter().map(|input| input.0).collect();
        let chosen: Vec<_> = rows.into_iter().map(|(action, named)| (action.0, inputs(named))).collect();
        match Bindings::default().with_choices(&chosen).clash() {
            Some((one, other)) => Err(D::Error::custom(format!(
                "`{}` and `{}` cannot share a button",
                one.name(),
                other.name()
            ))),
            None => Ok(Self(chosen)),
        }
    }
}

// Each name is read by itself, so that a fault is reported at its own line.

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct NamedAction(Action);

impl TryFrom<String> for NamedAction {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let action = Action::all().find(|action| action.name() == name);
        action
            .map(Self)
            .ok_or_else(|| format!("{} is not an action like hell, up or direct-1-left", quoted(&name)))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct NamedInput<const IS_KEY: bool>(DeviceButton);

impl<const IS_KEY: bool> TryFrom<String> for NamedInput<IS_KEY> {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let (input, expected) = if IS_KEY {
            (key_named(&name).map(DeviceButton::Key), "a key like KeyZ or ArrowLeft")
        } else {
            (name.parse().ok().map(DeviceButton::Pad), "a button like South or `button 288`")
        };
        input.map(Self).ok_or_else(|| format!("{} is not {expected}", quoted(&name)))
    }
}

mod layout {
    use super::*;

    pub fn serialize<S: Serializer>(
        layout: &[(Contact, PadButton)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(layout.iter().map(|(contact, button)| (contact.to_string(), button.to_string())))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(Contact, PadButton)>, D::Error> {
        let row = |(contact, button): (String, String)| {
            contact.parse().ok().zip(button.parse().ok()).ok_or_else(|| {
                let contact = quoted(&contact);
                let button = quoted(&button);
                D::Error::custom(format!("{contact} = {button} is not a line like \"button 288\" = \"Left\""))
            })
        };
        let rows = BTreeMap::deserialize(deserializer)?.into_iter().map(row);
        Ok(rows.collect::<Result<BTreeMap<_, _>, _>>()?.into_iter().collect())
    }
}

mod keys {
    use super::*;

    pub fn serialize<S: Serializer>(keys: &[(Key, PadButton)], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(keys.iter().map(|&(key, button)| (key_name(key), button.to_string())))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(Key, PadButton)>, D::Error> {
        let row = |(key, button): (String, String)| {
            key_named(&key).zip(button.parse().ok()).ok_or_else(|| {
                let key = quoted(&key);
                let button = quoted(&button);
                D::Error::custom(format!("{key} = {button} is not a line like KeyA = \"Left\""))
            })
        };
        BTreeMap::deserialize(deserializer)?.into_iter().map(row).collect()
    }
}
