//! A run's code: all of its [`WorldParams`], in a few symbols that can be read out and typed in.
//!
//! The choices are the digits of one number, each in a base of its own, with the seed at the top. The usual ones take
//! little room. Codes are passed on and stored, so no base, and no order of choices, may ever change.

mod number;
mod pool;

use std::fmt::{self, Write};
use std::str::FromStr;

use hecatia_sim::units::{Aspect, Lunacy, RunVariant, Twist, UnlockId, UnlockSet};
use hecatia_sim::world::{SkillLevel, Theme};
use hecatia_worldgen::{MonsterAmount, RegionMusicOrder, WorldParams, WorldSize};
use number::{BASE, Number};
use serde::{Deserialize, Serialize};

/// Each letter that is left out of the alphabet, and the symbol that it is read as.
const LOOK_ALIKES: [(char, char); 7] =
    [('O', '0'), ('I', '1'), ('L', '1'), ('Z', '2'), ('S', '5'), ('B', '8'), ('U', 'V')];
const SKILLS: u64 = 3;
/// The bases of the size, theme, monsters, playlist, trio, lunacy, twist and kit, for those that are not the usual.
const RARE_BASES: [u64; 8] = [40, 16, 4, 2, 8, 11, 256, 64];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RunCode(pub WorldParams);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("no code has `{0}` in it")]
    Symbol(char),
    #[error("a code is in groups of three symbols, so one is missing or there is one too many")]
    Length,
    #[error("it does not add up, so a symbol is mistyped")]
    Slip,
    #[error("it is mistyped, or it is from another version of the game")]
    Unknown,
}

impl RunCode {
    /// Its size is prime, so the last symbol of a code shows up any one wrong symbol, and any swap of neighbours.
    pub const ALPHABET: &str = "0123456789ACDEFGHJKMNPQRTVWXY";
    pub const GROUP: usize = 3;
    /// No code has more symbols.
    pub const LONGEST: usize = 39;

    /// Returns the symbol that a typed character stands for.
    pub fn symbol(typed: char) -> Option<char> {
        let typed = typed.to_ascii_uppercase();
        let symbol = LOOK_ALIKES.iter().find(|pair| pair.0 == typed).map_or(typed, |pair| pair.1);
        Self::ALPHABET.contains(symbol).then_some(symbol)
    }

    fn digits(self) -> Vec<u8> {
        let params = self.0;
        let mut choices = vec![(place(&SkillLevel::ALL, params.skill), SKILLS)];
        let rare = rare_choices(params);
        // The first two forms are the usual expedition and the usual campaign.
        let form = [WorldSize::default(), WorldSize::Campaign]
            .into_iter()
            .position(|size| rare == rare_choices(WorldParams { size, ..WorldParams::default() }));
        choices.push((form.unwrap_or(2) as u64, 3));
        if form.is_none() {
            for (choice, base) in rare.into_iter().zip(RARE_BASES) {
                choices.push((choice.is_some().into(), 2));
                choices.extend(choice.map(|choice| (choice, base)));
            }
        }
        let closed = params.variant.closed;
        choices.push(((closed.0 != 0).into(), 2));
        if closed.0 != 0 {
            choices.extend(pool::digits(closed));
        }

        let mut number = Number::from(params.seed);
        for (choice, base) in choices.into_iter().rev() {
            number.push(choice, base);
        }
        let length = (number.0.len() + 1).next_multiple_of(Self::GROUP).max(2 * Self::GROUP);
        let mut digits = number.0;
        digits.resize(length, 0);
        digits[length - 1] = (BASE - checksum(&digits)) % BASE;
        digits
    }

    fn decode(mut number: Number) -> Option<Self> {
        let skill = *SkillLevel::ALL.get(number.pop(SKILLS) as usize)?;
        let [size, theme, monsters, playlist, aspect, lunacy, twist, kit] = match number.pop(3) {
            0 => [None; 8],
            1 => rare_choices(WorldParams { size: WorldSize::Campaign, ..WorldParams::default() }),
            _ => RARE_BASES.map(|base| (number.pop(2) == 1).then(|| number.pop(base))),
        };
        let closed = if number.pop(2) == 1 { pool::pop(&mut number) } else { UnlockSet::default() };
        Some(Self(WorldParams {
            seed: number.to_u64()?,
            size: match size.map(|size| size as usize) {
                None => WorldSize::default(),
                Some(0) => WorldSize::Campaign,
                Some(1) => WorldSize::BossRush,
                Some(rooms) => WorldSize::ROOMS.contains(&rooms).then_some(WorldSize::Rooms(rooms))?,
            },
            theme: listed(&Theme::ALL.map(Some), theme)?,
            skill,
            monsters: listed(&MonsterAmount::ALL, monsters)?,
            playlist: listed(&RegionMusicOrder::ALL, playlist)?,
            variant: RunVariant {
                aspect: listed(&Aspect::ALL, aspect)?,
                lunacy: Lunacy(lunacy.unwrap_or(0) as u8),
                twist: twist.map(|twist| Twist(twist as u8)),
                kit: kit.map(|kit| UnlockId(kit as u8)),
                closed,
            },
        }))
    }
}

impl fmt::Display for RunCode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, digit) in self.digits().into_iter().enumerate() {
            if index > 0 && index % Self::GROUP == 0 {
                out.write_char('-')?;
            }
            out.write_char(Self::ALPHABET.as_bytes()[usize::from(digit)].into())?;
        }
        Ok(())
    }
}

impl FromStr for RunCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        // A chat program may have turned a hyphen into a dash.
        let is_a_gap = |it: char| it.is_whitespace() || matches!(it, '-' | '_' | '\u{2010}'..='\u{2015}');
        let digit = |typed: char| {
            let place = Self::symbol(typed).and_then(|symbol| Self::ALPHABET.find(symbol));
            place.map(|place| place as u8).ok_or(CodeError::Symbol(typed))
        };
        let digits: Vec<u8> =
            text.chars().filter(|&it| !is_a_gap(it)).map(digit).collect::<Result<_, _>>()?;
        if !digits.len().is_multiple_of(Self::GROUP)
            || !(2 * Self::GROUP..=Self::LONGEST).contains(&digits.len())
        {
            return Err(CodeError::Length);
        }
        if checksum(&digits) != 0 {
            return Err(CodeError::Slip);
        }
        let code = Self::decode(Number(digits[..digits.len() - 1].to_vec()));
        code.filter(|code| code.digits() == digits).ok_or(CodeError::Unknown)
    }
}

impl From<RunCode> for String {
    fn from(code: RunCode) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for RunCode {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|error| format!("the code {text}: {error}"))
    }
}

/// Returns the choices that [`RARE_BASES`] lists, with `None` for each that is the usual one.
fn rare_choices(params: WorldParams) -> [Option<u64>; 8] {
    fn unusual<T: PartialEq + Default>(all: &[T], choice: T) -> Option<u64> {
        (choice != T::default()).then(|| place(all, choice))
    }
    let RunVariant { aspect, lunacy, twist, kit, closed: _ } = params.variant;
    [
        match params.size {
            WorldSize::Rooms(WorldSize::USUAL_ROOMS) => None,
            WorldSize::Rooms(rooms) => Some(rooms as u64),
            WorldSize::Campaign => Some(0),
            WorldSize::BossRush => Some(1),
        },
        unusual(&Theme::ALL.map(Some), params.theme),
        unusual(&MonsterAmount::ALL, params.monsters),
        unusual(&RegionMusicOrder::ALL, params.playlist),
        unusual(&Aspect::ALL, aspect),
        (lunacy.0 > 0).then_some(lunacy.0.into()),
        twist.map(|twist| twist.0.into()),
        kit.map(|kit| kit.0.into()),
    ]
}

fn place<T: PartialEq>(all: &[T], choice: T) -> u64 {
    all.iter().position(|it| *it == choice).unwrap_or(0) as u64
}

/// Returns the usual choice for no place, and `None` for a place past the end.
fn listed<T: Copy + Default>(all: &[T], place: Option<u64>) -> Option<T> {
    place.map_or(Some(T::default()), |place| all.get(place as usize).copied())
}

/// It is 0 for the digits of a sound code.
fn checksum(digits: &[u8]) -> u8 {
    digits.iter().fold(1, |sum, digit| (2 * sum + digit) % BASE)
}
