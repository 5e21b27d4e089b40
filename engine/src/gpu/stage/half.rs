/// Returns the nearest 16-bit float, with no subnormals or infinities.
pub(super) fn to_half(value: f32) -> u16 {
    const EXPONENT_SHIFT: u32 = (127 - 15) << 10;
    let sign = (value.to_bits() >> 16) & 0x8000;
    let rounded = (value.abs().to_bits() + 0x1000) >> 13;
    (sign | rounded.saturating_sub(EXPONENT_SHIFT).min(0x7bff)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_become_half_floats() {
        let cases = [(0.0, 0), (1.0, 0x3c00), (-2.0, 0xc000), (1200.0, 0x64b0), (1e9, 0x7bff)];
        for (value, expected) in cases {
            assert_eq!(to_half(value), expected, "{value}");
        }
    }
}
