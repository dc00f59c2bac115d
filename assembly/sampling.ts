// Correlated Bernoulli observations (Table 2): each row is X_i = 1[U < μ_i] for one uniform U.
//
// Sixteen arms are settled at once on 15-bit floors of U and μ. Where two floors are equal, which
// happens once in 32,768 comparisons, those sixteen are redone on the full values.

const LANES: i32 = 16;
const SCALE: f64 = 32767;

/** The bytes that `floors` needs. The last row of observations also overruns by under 16 bytes. */
export function floorBytes(size: i32): i32 {
  return 2 * (size + LANES);
}

export function prepareFloors(means: usize, size: i32, floors: usize): void {
  for (let i = 0; i < size + LANES; i++) {
    store<i16>(floors + 2 * i, i < size ? <i32>(load<f64>(means + 8 * i) * SCALE) : -1);
  }
}

/** Writes one row of `size` bytes for each of the `rows` uniforms. */
export function sampleCorrelated(
  means: usize,
  floors: usize,
  size: i32,
  uniforms: usize,
  rows: i32,
  observations: usize,
): void {
  for (let row = 0; row < rows; row++) {
    const u = load<f64>(uniforms + 8 * row);
    const floor = i16x8.splat(<i16>(u * SCALE));
    const out = observations + row * size;
    for (let i = 0; i < size; i += LANES) {
      // Saturation keeps the sign of each difference, and keeps zeros zero.
      const differences = i8x16.narrow_i16x8_s(
        i16x8.sub_sat_s(floor, v128.load(floors + 2 * i)),
        i16x8.sub_sat_s(floor, v128.load(floors + 2 * i, 16)),
      );
      v128.store(out + i, i8x16.shr_u(differences, 7));
      if (i8x16.all_true(differences)) continue;
      for (let arm = i; arm < min(size, i + LANES); arm++) {
        store<u8>(out + arm, <u8>(u < load<f64>(means + 8 * arm)));
      }
    }
  }
}
