// Correlated Bernoulli observations (Table 2): each row is X_i = 1[U < μ_i] for one uniform U.
//
// Thirty-two arms are settled at once on 15-bit floors of U and μ. A row in which two floors are
// equal, as they are once in 32,767 comparisons, is redone on the full values.
import { opaque, TWO_TO_52 } from "./constants";

const STRIDE: i32 = 32;
const SCALE: f64 = 32767;

/** The bytes that `floors` needs. The last row of observations also overruns by under 32 bytes. */
export function floorBytes(size: i32): i32 {
  return 2 * (size + STRIDE);
}

export function prepareFloors(means: usize, size: i32, floors: usize): void {
  for (let i = 0; i < size + STRIDE; i++) {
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
  const scale = opaque(SCALE);
  const integers = opaque(TWO_TO_52);
  const ones = v128.load_splat<u8>(memory.data<u8>([1]));
  let out = observations;
  for (let row = 0; row < rows; row++, out += size) {
    const u = v128.load_splat<f64>(uniforms + 8 * row);
    const low = f64x2.add(f64x2.floor(f64x2.mul(u, scale)), integers);
    const floor = v128.shuffle<i16>(low, low, 0, 0, 0, 0, 0, 0, 0, 0);
    let closest = ones;
    for (let i = 0; i < size; i += STRIDE) {
      const first = differences(floor, floors + 2 * i);
      const second = differences(floor, floors + 2 * i + 32);
      v128.store(out + i, i8x16.min_u(ones, i8x16.max_s(first, i8x16.splat(0))));
      v128.store(out + i, i8x16.min_u(ones, i8x16.max_s(second, i8x16.splat(0))), 16);
      closest = i8x16.min_u(closest, i8x16.min_u(first, second));
    }
    if (i8x16.all_true(closest)) continue;
    for (let arm = 0; arm < size; arm++) {
      store<u8>(out + arm, <u8>(f64x2.extract_lane(u, 0) < load<f64>(means + 8 * arm)));
    }
  }
}

/** Sixteen floors of μ less the floor of U. Saturation keeps each sign, and keeps zeros zero. */
function differences(floor: v128, floors: usize): v128 {
  return i8x16.narrow_i16x8_s(i16x8.sub(v128.load(floors), floor), i16x8.sub(v128.load(floors, 16), floor));
}
