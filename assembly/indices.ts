// UCB indices of all arms, two at a time; an odd length reads and writes one number past the end.
// An arm with a count of 0 gets `unseen`. Each call returns false if some input was invalid: a
// count that is negative or not finite, or a sum that is not finite or, under a cap, not in [0, n].

function isValid(n: v128, sum: v128, low: v128, high: v128): v128 {
  const count = v128.and(f64x2.ge(n, f64x2.splat(0)), f64x2.lt(n, f64x2.splat(Infinity)));
  return v128.and(count, v128.and(f64x2.ge(sum, low), f64x2.le(sum, high)));
}

export function orUnseen(score: v128, n: v128, unseen: f64): v128 {
  return v128.bitselect(f64x2.splat(unseen), score, f64x2.eq(n, f64x2.splat(0)));
}

/** min(cap, x̄ + radius·√(weight / n)) for two arms. */
export function hoeffdingPair(n: v128, sum: v128, weight: v128, radius: v128, cap: v128): v128 {
  return f64x2.pmin(cap, f64x2.add(f64x2.div(sum, n), f64x2.mul(radius, f64x2.sqrt(f64x2.div(weight, n)))));
}

/** The `ucb1` indices with a weight of 2; those of `cucb` with 1.5 and a cap of 1. */
export function hoeffdingIndices(
  counts: usize,
  sums: usize,
  armCount: i32,
  level: f64,
  weight: f64,
  cap: f64,
  unseen: f64,
  indices: usize,
): bool {
  const radius = f64x2.splat(Math.sqrt(level));
  const weights = f64x2.splat(weight);
  const caps = f64x2.splat(cap);
  const low = f64x2.splat(cap < Infinity ? 0 : -f64.MAX_VALUE);
  const uncapped = f64x2.splat(cap < Infinity ? 0 : f64.MAX_VALUE);
  let valid = i32x4.splat(-1);
  for (let at: usize = 0; at < <usize>(8 * armCount); at += 16) {
    const n = v128.load(counts + at);
    const sum = v128.load(sums + at);
    valid = v128.and(valid, isValid(n, sum, low, f64x2.pmax(n, uncapped)));
    v128.store(indices + at, orUnseen(hoeffdingPair(n, sum, weights, radius, caps), n, unseen));
  }
  return i32x4.all_true(valid);
}

/** min(1, x̄ + √(6v·level / n) + 9·level / n) for two arms. */
function bernsteinPair(n: v128, sum: v128, squares: v128, level: v128): v128 {
  const one = f64x2.splat(1);
  const mean = f64x2.div(sum, n);
  const inverse = f64x2.div(one, n);
  const variance = f64x2.sub(f64x2.mul(squares, inverse), f64x2.mul(mean, mean));
  const spread = f64x2.mul(f64x2.splat(6), f64x2.pmax(f64x2.splat(0), variance));
  const rate = f64x2.mul(level, inverse);
  const bonus = f64x2.sqrt(f64x2.mul(spread, rate));
  return f64x2.pmin(one, f64x2.add(f64x2.add(mean, bonus), f64x2.mul(f64x2.splat(9), rate)));
}

/** The `bcUcb` indices. A sum of squares is valid in [0, sum]. */
export function bernsteinIndices(
  counts: usize,
  sums: usize,
  squares: usize,
  armCount: i32,
  level: f64,
  unseen: f64,
  indices: usize,
): bool {
  const levels = f64x2.splat(level);
  const zero = f64x2.splat(0);
  let valid = i32x4.splat(-1);
  for (let at: usize = 0; at < <usize>(8 * armCount); at += 16) {
    const n = v128.load(counts + at);
    const sum = v128.load(sums + at);
    const square = v128.load(squares + at);
    valid = v128.and(valid, v128.and(isValid(n, square, zero, sum), f64x2.le(sum, n)));
    v128.store(indices + at, orUnseen(bernsteinPair(n, sum, square, levels), n, unseen));
  }
  return i32x4.all_true(valid);
}
