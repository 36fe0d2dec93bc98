//! Weights as training holds them, and as a file does: whole numbers of 16 bits, low byte first.

/// Adds a multiple of a row to a sum.
#[inline(always)]
pub fn add_scaled<const LENGTH: usize>(sum: &mut [f32; LENGTH], row: &[f32; LENGTH], scale: f32) {
    for index in 0..LENGTH {
        sum[index] += row[index] * scale;
    }
}

/// The weights as whole numbers with so many bits after the point. One that is too large is held in range.
pub fn rounded(weights: &[f32], bits: u32) -> Vec<i16> {
    let one = (1 << bits) as f32;
    weights.iter().map(|weight| (weight * one + 0.5_f32.copysign(*weight)) as i16).collect()
}

/// The real numbers that [`rounded`] weights stand for.
pub fn unrounded(weights: &[i16], bits: u32) -> Vec<f32> {
    let one = (1 << bits) as f32;
    weights.iter().map(|&weight| f32::from(weight) / one).collect()
}

/// The contents of a file of weights.
pub fn write_weights(weights: &[i16]) -> Vec<u8> {
    weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
}

/// Reads what [`write_weights`] wrote.
pub fn read_weights(bytes: &[u8]) -> Vec<i16> {
    let (pairs, _) = bytes.as_chunks();
    pairs.iter().copied().map(i16::from_le_bytes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_rounded_to_the_nearest_and_read_back() {
        let whole = rounded(&[0.3, -0.4, 1.0, 1e6], 2);
        assert_eq!(whole, [1, -2, 4, i16::MAX]);
        assert_eq!(unrounded(&whole[..3], 2), [0.25, -0.5, 1.0]);
        assert_eq!(read_weights(&write_weights(&whole)), whole);
    }
}
