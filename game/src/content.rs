//! The numbers behind bodies, foes and stones, read from `assets/content/cast.ron`.

use serde::Deserialize;

use crate::fault::Fault;
use crate::rules::{Beats, Trio};
use crate::world::Ground;

/// A threat to one body is announced at least this far ahead, and a threat to all twice as far.
const SHORTEST_WARNING: Beats = Beats(2);
/// A faster shot could skip a tile between two ticks.
const FASTEST: i32 = 24;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    format: u32,
    pub bodies: Trio<BodyClass>,
    pub foes: Vec<FoeClass>,
    pub stone: StoneClass,
    planted: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyClass {
    pub hp: i32,
    pub melee: i32,
    pub crosses: Ground,
    pub shot: ShotClass,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotClass {
    pub damage: i32,
    pub range: i32,
    pub speed: i32,
    pub half_beat: bool,
    pub spreads: bool,
    pub pierces: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeClass {
    pub name: String,
    pub hp: i32,
    pub pace: Beats,
    pub warning: Beats,
    pub rest: Beats,
    pub range: i32,
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Attack {
    /// One shot at a body in line.
    Spit { speed: i32 },
    /// A dash along the line that a body was in.
    Charge { speed: i32 },
    /// Four shots, as a + and a × in turn.
    Volley { speed: i32 },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoneClass {
    pub hp: i32,
    pub every: Beats,
    pub warning: Beats,
    pub most_alive: usize,
    brood: Vec<String>,
    pub heals: i32,
}

/// A foe's place in [`Content::foes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoeKind(pub usize);

impl Content {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let content: Self = ron::from_str(text)?;
        content.check().map_err(|(landmark, cause)| {
            let is_there = |line: &str| !line.trim_start().starts_with("//") && line.contains(landmark);
            Fault::new(text.lines().position(is_there).map_or(1, |index| index + 1), cause)
        })?;
        Ok(content)
    }

    pub fn foe(&self, kind: FoeKind) -> &FoeClass {
        &self.foes[kind.0]
    }

    pub fn planted(&self) -> FoeKind {
        self.kind_named(&self.planted).unwrap_or(FoeKind(0))
    }

    /// The `nth` foe that a stone hatches.
    pub fn brood(&self, nth: usize) -> FoeKind {
        self.kind_named(&self.stone.brood[nth % self.stone.brood.len()]).unwrap_or(FoeKind(0))
    }

    fn kind_named(&self, name: &str) -> Option<FoeKind> {
        self.foes.iter().position(|foe| foe.name == name).map(FoeKind)
    }

    /// A fault comes with a word to find its line by.
    fn check(&self) -> Result<(), (&str, String)> {
        let require = |holds: bool, landmark, cause: &str| {
            if holds { Ok(()) } else { Err((landmark, cause.to_owned())) }
        };
        let is_speed = |speed| (1..=FASTEST).contains(&speed);
        let basics = format!("HP and range must be over 0, and speed from 1 to {FASTEST}");
        require(self.format == 1, "format", "this version reads format 1")?;
        for (_, BodyClass { hp, shot, .. }) in self.bodies.iter() {
            require(*hp > 0 && shot.range > 0 && is_speed(shot.speed), "bodies", &basics)?;
        }
        for foe in &self.foes {
            let (speed, warning) = match foe.attack {
                Attack::Spit { speed } | Attack::Charge { speed } => (speed, SHORTEST_WARNING),
                Attack::Volley { speed } => (speed, SHORTEST_WARNING + SHORTEST_WARNING),
            };
            require(foe.hp > 0 && foe.range > 0 && is_speed(speed), &foe.name, &basics)?;
            require(
                foe.warning >= warning,
                &foe.name,
                &format!("this attack needs a warning of {} beats", warning.0),
            )?;
        }
        let stone = &self.stone;
        require(stone.hp > 0 && stone.every > stone.warning, "stone:", "a stone needs HP, and time to warn")?;
        require(!stone.brood.is_empty(), "brood", "a stone needs a brood")?;
        for name in stone.brood.iter().chain([&self.planted]) {
            require(self.kind_named(name).is_some(), name, &format!("no foe is named `{name}`"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_content_is_refused_at_its_line() {
        let good = hecatia_assets::CAST.text;
        assert!(Content::parse(good).is_ok());
        for (from, to, cause) in [
            ("pace: 0, warning: 4", "pace: 0, warning: 3", "warning of 4 beats"),
            ("Charge(speed: 6)", "Charge(speed: 0)", "speed from 1"),
            ("planted: \"sunflower\"", "planted: \"tulip\"", "`tulip`"),
            ("heals:", "mends:", "mends"),
        ] {
            let fault = Content::parse(&good.replace(from, to)).unwrap_err();
            assert!(fault.cause.contains(cause), "{fault:?}");
            assert!(good.lines().nth(fault.line - 1).unwrap().contains(from), "{fault:?}");
        }
    }
}
