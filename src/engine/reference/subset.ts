// The maximum over I. `rises` are a_j = g_j·μ_j and `shifts` are b_j = g_j·(1 − μ_j), by rising mean.

const TABLE_BITS = 8;

/**
 * One sweep at `price`, over the upper envelope of the lines F + 2·S·B: one line per partial set,
 * with B = Σb of the members still to come. Line k is highest up to breaks[k].
 *
 * Taking an arm gives a copy of the envelope that crosses it exactly once, so the merge is a
 * splice: the left part of one and the right part of the other. Returns each arm's crossing.
 */
export function hullSweep(rises: Float64Array, shifts: Float64Array, price: number): Float64Array {
  const [sums, values, breaks] = [0, 1, 2].map(() => new Float64Array(rises.length + 1));
  const thresholds = new Float64Array(rises.length);
  breaks[0] = Infinity;
  let last = 0;
  for (let arm = 0; arm < rises.length; arm++) {
    const a = rises[arm];
    const b = shifts[arm];
    const gain = a * b - price;
    // The copy is the right envelope for a positive gradient, and the left one for a negative.
    const up = b > 0;
    let left = 0;
    let right = 0;
    let lead: number;
    let slope: number;
    while (true) {
      const difference = values[right] - values[left];
      lead = up ? difference + (2 * b * sums[right] + gain) : difference - (2 * b * sums[left] + gain);
      slope = 2 * (sums[right] - sums[left] + Math.abs(a));
      const leftEnd = up ? breaks[left] : breaks[left] - b;
      const rightEnd = up ? breaks[right] - b : breaks[right];
      if (left === last || lead + Math.min(leftEnd, rightEnd) * slope > 0) break;
      if (rightEnd <= leftEnd || right === left) right++;
      else left++;
    }
    thresholds[arm] = -lead / slope;

    for (const column of [sums, values, breaks]) column.copyWithin(left + 1, right, last + 1);
    last += left + 1 - right;
    for (let line = up ? left + 1 : 0, end = up ? last : left; line <= end; line++) {
      values[line] += 2 * b * sums[line] + gain;
      sums[line] += a;
      breaks[line] -= b;
    }
    breaks[left] = thresholds[arm];
  }
  return thresholds;
}

/**
 * Tries every non-empty set and returns the best as a bit mask. The sets of the first arms are
 * tabulated, and a Gray code walks the rest: γ̃² = γ̃²(low) + γ̃²(high) + 2·S(low)·B(high).
 */
export function exhaustiveSearch(rises: Float64Array, shifts: Float64Array): number {
  const count = rises.length;
  const lowBits = Math.min(count, TABLE_BITS);
  const entries = 1 << lowBits;
  const [values, sums, sizes] = [0, 1, 2].map(() => new Float64Array(entries));
  for (let mask = 1; mask < entries; mask++) {
    const arm = 31 - Math.clz32(mask);
    const rest = mask ^ (1 << arm);
    values[mask] = values[rest] + shifts[arm] * (rises[arm] + 2 * sums[rest]);
    sums[mask] = sums[rest] + rises[arm];
    sizes[mask] = sizes[rest] + 1;
  }

  let best = 0;
  let bestMask = 1;
  let high = 0;
  let highSize = 0;
  let highValue = 0;
  let cross = 0;
  for (let step = 1; ; step++) {
    for (let mask = 0; mask < entries; mask++) {
      const value = values[mask] + cross * sums[mask];
      if (value - best * sizes[mask] > best * highSize - highValue) {
        best = (value + highValue) / (sizes[mask] + highSize);
        bestMask = high | mask;
      }
    }
    if (step === 1 << (count - lowBits)) return bestMask;

    const arm = lowBits + 31 - Math.clz32(step & -step);
    high ^= 1 << arm;
    let before = 0;
    let after = 0;
    for (let other = lowBits; other < count; other++) {
      const member = (high >> other) & 1;
      if (other < arm) before += member * rises[other];
      if (other > arm) after += member * shifts[other];
    }
    const sign = (high >> arm) & 1 ? 1 : -1;
    highSize += sign;
    highValue += sign * (shifts[arm] * (rises[arm] + 2 * before) + 2 * rises[arm] * after);
    cross += sign * 2 * shifts[arm];
  }
}
