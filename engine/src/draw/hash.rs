//! Random numbers that depend only on a seed and a place, and are the same on every machine.

/// SplitMix64's mixer, over the seed and then the place.
pub(super) fn hash(seed: u64, x: i32, y: i32) -> u64 {
    let mix = |value: u64| {
        let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        value ^ (value >> 31)
    };
    mix(mix(seed) ^ (u64::from(x as u32) << 32 | u64::from(y as u32)))
}
