//! A whole number of any size, as a stack of digits that each have a base of their own.

use super::RunCode;

pub const BASE: u8 = RunCode::ALPHABET.len() as u8;

/// Its digits in [`BASE`], the lowest first.
pub struct Number(pub Vec<u8>);

impl From<u64> for Number {
    fn from(value: u64) -> Self {
        let mut number = Self(Vec::new());
        number.push(value, 0);
        number
    }
}

impl Number {
    /// Multiplies by `base` and adds `digit`.
    pub fn push(&mut self, digit: u64, base: u64) {
        let mut carry = u128::from(digit);
        let mut place = 0;
        while carry > 0 || place < self.0.len() {
            if place == self.0.len() {
                self.0.push(0);
            }
            carry += u128::from(self.0[place]) * u128::from(base);
            self.0[place] = (carry % u128::from(BASE)) as u8;
            carry /= u128::from(BASE);
            place += 1;
        }
    }

    /// Divides by `base`, and returns the remainder.
    pub fn pop(&mut self, base: u64) -> u64 {
        let mut left = 0;
        for digit in self.0.iter_mut().rev() {
            left = left * u128::from(BASE) + u128::from(*digit);
            *digit = (left / u128::from(base)) as u8;
            left %= u128::from(base);
        }
        left as u64
    }

    pub fn to_u64(&self) -> Option<u64> {
        self.0
            .iter()
            .rev()
            .try_fold(0_u64, |value, &digit| value.checked_mul(BASE.into())?.checked_add(digit.into()))
    }
}
