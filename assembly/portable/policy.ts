// A policy is a score rule. In the formulas t is the round, n an arm's count and x̄ its mean.
import { divergence, Family, upperMean } from "./divergence";
import { exp, expm1, log } from "./math";
import { Random } from "./random";
import { Reader } from "./reader";
import { Statistics, Tracks } from "./statistics";
import { beta, gamma, normal } from "./variates";

export enum Rule {
  /** x̄ + √(weight·level / n), up to the cap. */
  Hoeffding,
  Bernstein,
  KlUcb,
  Moss,
  Thompson,
  Imed,
  UcbNormal,
  UcbUniform,
  /** x̄ alone. */
  Mean,
  /** 0, whatever was observed. */
  Constant,
}

/** The exploration level as a function of the round. */
export enum Level {
  /** ln t + c·ln ln t */
  Log,
  /** ln(t − 1) */
  PreviousLog,
  /** ln(1 + t·ln²t) */
  Refined,
}

/** An arm that still owes k opening pulls scores k times this, above every real score. */
export const UNSEEN: f64 = 1e300;

export class Policy {
  readonly rule: Rule;
  readonly schedule: Level;
  readonly logLogWeight: f64;
  readonly family: Family;
  readonly cap: f64;
  /** 0 when it is not known; the round then stands in for it. */
  readonly horizon: f64;
  /** The chance of playing a random action instead of the best-scoring one. */
  readonly epsilon: f64;
  readonly openingPulls: f64;
  /** The rule's constant for each arm: a multiple of its variance, or the variance itself. */
  readonly weights: Float64Array;
  readonly statistics: Statistics;

  level: f64 = 0;
  /** √level */
  radius: f64 = 0;
  bestMean: f64 = 0;
  private round: f64 = 0;

  constructor(
    plan: Reader,
    readonly random: Random,
  ) {
    this.rule = plan.integer();
    this.schedule = plan.integer();
    this.logLogWeight = plan.float();
    this.family = plan.integer();
    this.cap = plan.float();
    this.horizon = plan.float();
    this.epsilon = plan.float();
    this.openingPulls = plan.float();
    const tracks: Tracks = plan.integer();
    const weights = plan.floats();
    this.weights = weights;
    this.statistics = new Statistics(weights.length, tracks);
  }

  /** Sets what every arm's score shares in this round. */
  begin(round: f64): void {
    this.round = round;
    this.level = this.levelAt(round);
    this.radius = Math.sqrt(this.level);
  }

  levelAt(t: f64): f64 {
    let level = log(this.schedule === Level.PreviousLog ? t - 1 : t);
    if (this.schedule === Level.Refined) level = log(1 + t * level * level);
    else if (this.logLogWeight > 0) level += this.logLogWeight * log(level);
    return level > 0 ? level : 0;
  }

  scoreAll(round: f64, scores: Float64Array): void {
    this.begin(round);
    if (this.rule === Rule.Imed) this.findBestMean(null);
    const counts = this.statistics.counts;
    const sums = this.statistics.sums;
    const radius = this.radius;
    const armCount = scores.length;
    // The cheap rules get loops of their own, which halves the cost of their scan.
    if (this.rule === Rule.Hoeffding) {
      const weights = this.weights;
      const cap = this.cap;
      for (let arm = 0; arm < armCount; arm++) {
        const n = counts[arm];
        if (n === 0) scores[arm] = UNSEEN;
        else scores[arm] = hoeffding(sums[arm] / n, n, weights[arm], radius, cap);
      }
    } else if (this.rule === Rule.Bernstein) {
      const squares = this.statistics.spreads;
      const level = this.level;
      for (let arm = 0; arm < armCount; arm++) {
        const n = counts[arm];
        if (n === 0) scores[arm] = UNSEEN;
        else scores[arm] = bernstein(sums[arm] / n, n, squares[arm], level, radius);
      }
    } else if (this.rule === Rule.Mean) {
      for (let arm = 0; arm < armCount; arm++)
        scores[arm] = counts[arm] === 0 ? UNSEEN : sums[arm] / counts[arm];
    } else if (this.rule === Rule.Constant) scores.fill(0);
    else for (let arm = 0; arm < armCount; arm++) scores[arm] = this.score(arm);
  }

  score(arm: i32): f64 {
    const n = this.statistics.counts[arm];
    if (n < this.openingPulls) return UNSEEN * this.owedPulls(arm);
    const sum = this.statistics.sums[arm];
    const weight = this.weights[arm];
    if (this.rule === Rule.Hoeffding) return hoeffding(sum / n, n, weight, this.radius, this.cap);
    if (this.rule === Rule.Bernstein) {
      return bernstein(sum / n, n, this.statistics.spreads[arm], this.level, this.radius);
    }
    return this.otherScore(arm, n, sum, weight);
  }

  owedPulls(arm: i32): f64 {
    return this.openingPulls - this.statistics.counts[arm];
  }

  /** Takes in the first `count` observations, and may overwrite them. */
  recordAll(arms: Int32Array, observations: Float64Array, count: i32): void {
    if (this.rule === Rule.Thompson && this.family === Family.Bernoulli) {
      // A Beta posterior counts an observation inside (0, 1) as a Bernoulli draw of it.
      for (let i = 0; i < count; i++) {
        const x = observations[i];
        if (x * (1 - x) > 0) observations[i] = this.random.uniform() < x ? 1 : 0;
      }
    }
    this.statistics.recordAll(arms, observations, count);
  }

  findBestMean(among: Uint8Array | null): void {
    const counts = this.statistics.counts;
    const sums = this.statistics.sums;
    let best = -Infinity;
    for (let arm = 0; arm < counts.length; arm++) {
      if (among !== null && among[arm] === 0) continue;
      if (counts[arm] > 0 && sums[arm] / counts[arm] > best) best = sums[arm] / counts[arm];
    }
    this.bestMean = best;
  }

  private otherScore(arm: i32, n: f64, sum: f64, weight: f64): f64 {
    const statistics = this.statistics;
    switch (this.rule) {
      case Rule.KlUcb:
        return upperMean(this.family, sum / n, this.level / n, weight);
      case Rule.Moss:
        return this.moss(sum / n, n, weight);
      case Rule.Thompson:
        return this.posteriorDraw(sum, n, weight);
      case Rule.Imed:
        return imed(this.family, sum / n, n, this.bestMean, weight);
      case Rule.UcbNormal:
        // x̄ + √(v·(t^(2/(n−2)) − 1))
        return sum / n + Math.sqrt((statistics.spreads[arm] / n) * expm1((2 * this.level) / (n - 2)));
      case Rule.UcbUniform: {
        // min + ½(max − min)·t^(1/(n−2))
        const low = statistics.lows[arm];
        return low + 0.5 * (statistics.highs[arm] - low) * exp(this.level / (n - 2));
      }
      case Rule.Mean:
        return sum / n;
      default:
        return 0;
    }
  }

  /** x̄ + √(α·max(0, ln(T/(m·n))) / n) */
  private moss(mean: f64, n: f64, alpha: f64): f64 {
    const share = (this.horizon > 0 ? this.horizon : this.round) / (n * this.weights.length);
    return share > 1 ? mean + Math.sqrt((alpha * log(share)) / n) : mean;
  }

  /** A draw of the mean from its conjugate posterior. */
  private posteriorDraw(sum: f64, n: f64, variance: f64): f64 {
    const random = this.random;
    if (this.family === Family.Bernoulli) return beta(random, 1 + sum, 1 + (n - sum));
    if (this.family === Family.Gaussian) return sum / n + Math.sqrt(variance / n) * normal(random);
    if (this.family === Family.Poisson) return gamma(random, 1 + sum) / n;
    return sum / gamma(random, n);
  }
}

export function hoeffding(mean: f64, n: f64, weight: f64, radius: f64, cap: f64): f64 {
  const score = mean + radius * Math.sqrt(weight / n);
  return score < cap ? score : cap;
}

/** min(1, x̄ + √(6v·level / n) + 9·level / n) */
export function bernstein(mean: f64, n: f64, squares: f64, level: f64, radius: f64): f64 {
  const inverse = 1 / n;
  const variance = squares * inverse - mean * mean;
  const score =
    mean + radius * Math.sqrt(6 * (variance > 0 ? variance : 0) * inverse) + level * (9 * inverse);
  return score < 1 ? score : 1;
}

/** −(n·d(x̄, best x̄) + ln n). It stays finite, since a score of −∞ marks an arm as unavailable. */
export function imed(family: Family, mean: f64, n: f64, bestMean: f64, variance: f64): f64 {
  const cost = (mean < bestMean ? n * divergence(family, mean, bestMean, variance) : 0) + log(n);
  return cost < UNSEEN ? -cost : -UNSEEN;
}
