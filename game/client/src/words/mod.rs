//! What the game itself says. The code names each phrase by its English, and `content/words.po` gives what is shown.
//!
//! `HECATIA_BLESS=1 ./test words` adds new phrases to that file.

mod catalogue;
mod fonts;
mod lines;
mod plural;
#[cfg(test)]
mod tests;
mod titles;
pub mod trios;

use std::fmt;
use std::fmt::Display;

pub use catalogue::Words;
pub use titles::{HasTitle, explain};

/// A translated phrase, and a value for each `{name}` in it. `phrase!` makes one.
pub struct Phrase<'a, const N: usize>(pub &'a str, pub [(&'static str, &'a dyn Display); N]);

/// Marks a phrase for the catalogue where it cannot be translated yet, as in a constant.
pub const fn tr_later(english: &'static str) -> &'static str {
    english
}

/// Like `format_args!` with named arguments, but the phrase is translated by the [`Words`] that come first.
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($words:expr, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Phrase(
            $crate::words::Words::tr($words, {
                // This has the compiler match the names in the phrase with those of the values.
                _ = format_args!(concat!($english), $($name = 0),*);
                $english
            }),
            [$((stringify!($name), &$crate::words::phrase!(@value $name $($value)?) as &dyn std::fmt::Display)),*],
        )
    };
}
pub(crate) use phrase;

/// Like `phrase!`, for a phrase whose form depends on a number. The first value is that number.
macro_rules! counted {
    ($words:expr, $one:literal, $many:literal, $count:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Phrase(
            $crate::words::Words::tr_counted($words, $one, {
                _ = format_args!(concat!($one, $many), $count = 0, $($name = 0),*);
                $many
            }, $count),
            [
                (stringify!($count), &$count as &dyn std::fmt::Display),
                $((stringify!($name), &$crate::words::phrase!(@value $name $($value)?) as &dyn std::fmt::Display)),*
            ],
        )
    };
}
pub(crate) use counted;

impl<const N: usize> Display for Phrase<'_, N> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, piece) in self.0.split(['{', '}']).enumerate() {
            match self.1.iter().find(|(name, _)| *name == piece) {
                Some((_, value)) if index % 2 == 1 => write!(out, "{value}")?,
                _ => out.write_str(piece)?,
            }
        }
        Ok(())
    }
}
