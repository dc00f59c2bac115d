// What the race needs to know of each score rule: how fast a score can grow with the level.
import { Family, kl } from "../portable/divergence";
import { Policy, Rule, UNSEEN } from "../portable/policy";
import { Tracks } from "../portable/statistics";

/** Keeps a slope positive where it rounds to 0 but the score can still move. */
const LEAST_SLOPE: f64 = 1e-30;
/**
 * Most scores are concave in the level, so a tangent bounds them for ever. The slope of the
 * others grows at most as e^level, so 1.3 times the tangent holds for this long.
 */
export const CONVEX_SPAN: f64 = 0.25;
const CONVEX_ALLOWANCE: f64 = 1.3;

/** Whether a score changes only through its arm's own history and a rising level. */
export function canRace(policy: Policy): bool {
  const rule = policy.rule;
  return policy.epsilon === 0 && rule !== Rule.Thompson && rule !== Rule.Imed && rule !== Rule.Constant;
}

export function isConvex(policy: Policy): bool {
  const rule = policy.rule;
  return (
    rule === Rule.UcbNormal ||
    rule === Rule.UcbUniform ||
    (rule === Rule.KlUcb && policy.family === Family.Exponential)
  );
}

/** An upper bound on d score / d level from now on; 0 only if the score cannot change at all. */
export function slopeOf(policy: Policy, arm: i32, mean: f64, score: f64): f64 {
  const rule = policy.rule;
  if (score >= UNSEEN || score === policy.cap || rule === Rule.Moss || rule === Rule.Mean) return 0;
  if (policy.level === 0) return Infinity;
  const n = policy.statistics.counts[arm];
  const bonus = score - mean;
  if (rule === Rule.Hoeffding) return bonus / (2 * policy.level) + LEAST_SLOPE;
  if (rule === Rule.Bernstein) return bonus / (2 * policy.level) + 4.5 / n;
  if (rule === Rule.KlUcb) {
    // V(q) / (n·(q − x̄)), with V the family's variance at mean q.
    const family = policy.family;
    if (family === Family.Bernoulli)
      return score === 1 ? 0 : (score * (1 - score)) / (n * bonus) + LEAST_SLOPE;
    if (family === Family.Gaussian) return bonus / (2 * policy.level) + LEAST_SLOPE;
    if (family === Family.Poisson) return score / (n * bonus);
    return mean === 0 ? 0 : (CONVEX_ALLOWANCE * score * (score / bonus)) / n;
  }
  if (rule === Rule.UcbNormal) {
    const variance = policy.statistics.spreads[arm] / n;
    return variance === 0 ? 0 : (CONVEX_ALLOWANCE * (bonus + variance / bonus)) / (n - 2);
  }
  const low = policy.statistics.lows[arm];
  return policy.statistics.highs[arm] === low
    ? 0
    : (CONVEX_ALLOWANCE * (score - low)) / (n - 2) + LEAST_SLOPE;
}

/** The size of the terms that make up a score, to which its rounding is proportional. */
export function magnitudeOf(policy: Policy, arm: i32, mean: f64, score: f64): f64 {
  if (score >= UNSEEN) return score;
  return abs(score) + abs(policy.rule === Rule.UcbUniform ? policy.statistics.lows[arm] : mean);
}

export function haveSameHistory(policy: Policy, first: i32, second: i32): bool {
  const statistics = policy.statistics;
  if (statistics.counts[first] !== statistics.counts[second]) return false;
  if (statistics.sums[first] !== statistics.sums[second]) return false;
  if (policy.weights[first] !== policy.weights[second]) return false;
  if (statistics.tracks === Tracks.Sums) return true;
  if (statistics.tracks !== Tracks.Range) return statistics.spreads[first] === statistics.spreads[second];
  return (
    statistics.lows[first] === statistics.lows[second] && statistics.highs[first] === statistics.highs[second]
  );
}

/** Whether the arm's Bernoulli KL-UCB index is surely above `bar`, without a search for the root. */
export function klIndexExceeds(policy: Policy, arm: i32, bar: f64): bool {
  const n = policy.statistics.counts[arm];
  const sum = policy.statistics.sums[arm];
  const q = bar + 1e-12;
  if (!(q < 1)) return false;
  // With V(x) = x(1 − x), 1/V is convex, so kl(p, q) ≤ (q − p)²·(1/(6V(p)) + 1/(3V(q))).
  // Multiplied out, that needs no division.
  const shortfall = n * q - sum;
  const atMean = sum * (n - sum);
  const atBar = n * q * (1 - q);
  if (shortfall <= 0 || shortfall * shortfall * (n * atBar + 2 * atMean) < 6 * policy.level * atMean * atBar)
    return true;
  return n * kl(sum / n, q) < policy.level;
}
