//! The unlocks that are closed, in as few digits as a player's usual progress allows.

use hecatia_sim::units::UnlockSet;

use super::number::Number;

/// The unlocks that are counted first, since they are the ones that a form closes. Any others only make a code longer.
const USUAL: [u8; 25] =
    [0, 1, 3, 4, 6, 8, 9, 11, 12, 13, 15, 17, 19, 20, 22, 24, 25, 26, 28, 31, 32, 33, 35, 36, 38];

/// Returns three digits and their bases: the last that is closed, the number of changes between open and closed before
/// it, and which set of so many changes it is. Unlocks are mostly bought in order, so there are few changes.
pub fn digits(set: UnlockSet) -> [(u64, u64); 3] {
    let closed = order().enumerate().fold(0, |bits, (place, number)| bits | (set.0 >> number & 1) << place);
    let highest = u64::from(u64::ilog2(closed));
    let changes = (0..highest).filter(|bit| (closed ^ closed >> 1) >> bit & 1 == 1);
    let count = changes.clone().count() as u64;
    let rank = changes.zip(1..).map(|(bit, nth)| binomial(bit, nth)).sum();
    [(highest, UnlockSet::SIZE.into()), (count, highest + 1), (rank, binomial(highest, count))]
}

pub fn pop(number: &mut Number) -> UnlockSet {
    let highest = number.pop(UnlockSet::SIZE.into());
    let mut count = number.pop(highest + 1);
    let mut rank = number.pop(binomial(highest, count));
    let mut closed: u64 = 1 << highest;
    for bit in (0..highest).rev() {
        let changes = count > 0 && rank >= binomial(bit, count);
        if changes {
            rank -= binomial(bit, count);
            count -= 1;
        }
        closed |= ((closed >> (bit + 1) & 1) ^ u64::from(changes)) << bit;
    }
    UnlockSet(order().enumerate().fold(0, |bits, (place, number)| bits | (closed >> place & 1) << number))
}

fn order() -> impl Iterator<Item = u8> {
    USUAL.into_iter().chain((0..UnlockSet::SIZE).filter(|number| !USUAL.contains(number)))
}

fn binomial(all: u64, chosen: u64) -> u64 {
    let step = |ways: u128, taken: u64| ways * u128::from(all.saturating_sub(taken)) / u128::from(taken + 1);
    (0..chosen).fold(1, step) as u64
}
