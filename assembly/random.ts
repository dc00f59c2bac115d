// Four xoshiro128++ generators (Blackman & Vigna), one per lane. The state is 64 bytes:
//
//            lane 0  lane 1  lane 2  lane 3
//   +0       s0      s0      s0      s0
//   +16      s1      s1      s1      s1        and so on to s3.
//
// One step yields two uniforms: lanes (0, 1) and (2, 3) are each the low and high half of one.

import { opaque } from "./constants";

const MIX_ROUNDS: i32 = 8;

function rotate(x: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(x, bits), i32x4.shr_u(x, 32 - bits));
}

/** Mixes (seed, run, stream, lane) by ChaCha's quarter round: a bijection, so no two share a state. */
export function seedState(state: usize, seed: f64, run: i32, stream: i32): void {
  const whole = <i64>seed;
  let a = i32x4.splat(<i32>whole ^ 0x61707865);
  let b = i32x4.splat(<i32>(whole >> 32) ^ 0x3320646e);
  let c = i32x4.splat(run ^ 0x79622d32);
  let d = v128.xor(i32x4.add(i32x4.splat(4 * stream), i32x4(0, 1, 2, 3)), i32x4.splat(0x6b206574));
  for (let i = 0; i < MIX_ROUNDS; i++) {
    a = i32x4.add(a, b);
    d = rotate(v128.xor(d, a), 16);
    c = i32x4.add(c, d);
    b = rotate(v128.xor(b, c), 12);
    a = i32x4.add(a, b);
    d = rotate(v128.xor(d, a), 8);
    c = i32x4.add(c, d);
    b = rotate(v128.xor(b, c), 7);
  }
  v128.store(state, a);
  v128.store(state, b, 16);
  v128.store(state, c, 32);
  v128.store(state, d, 48);
}

/** Writes `count` uniforms on [0, 1), rounded up to an even number of them. */
export function fillUniforms(state: usize, uniforms: usize, count: i32): void {
  let s0 = v128.load(state);
  let s1 = v128.load(state, 16);
  let s2 = v128.load(state, 32);
  let s3 = v128.load(state, 48);
  const one = opaque(1);
  for (let i = 0; i < count; i += 2) {
    const words = i32x4.add(rotate(i32x4.add(s0, s3), 7), s0);
    const shifted = i32x4.shl(s1, 9);
    s2 = v128.xor(s2, s0);
    s3 = v128.xor(s3, s1);
    s1 = v128.xor(s1, s2);
    s0 = v128.xor(s0, s3);
    s2 = v128.xor(s2, shifted);
    s3 = rotate(s3, 11);
    // The top 52 bits become the fraction of a number in [1, 2).
    v128.store(uniforms + 8 * i, f64x2.sub(v128.or(i64x2.shr_u(words, 12), one), one));
  }
  v128.store(state, s0);
  v128.store(state, s1, 16);
  v128.store(state, s2, 32);
  v128.store(state, s3, 48);
}
