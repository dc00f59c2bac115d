import { Oracle } from "./oracles/oracle";
import { Reader } from "./reader";
import { RewardFunction } from "./reward";

/** The pseudo-regret of one run, from the true means. */
export class Regret {
  total: f64 = 0;
  /** Kahan's correction: without it, 10¹² additions would lose five digits. */
  lost: f64 = 0;
  /** The rounds in which an action at least as good as the comparator was played. */
  bestRounds: f64 = 0;
  /** Each action's gap, in sets that number their actions; else empty. */
  readonly gaps: Float64Array;
  private readonly best: f64;
  /** Rewards this close differ only by the order of their terms. */
  private readonly tolerance: f64;

  constructor(
    plan: Reader,
    private readonly reward: RewardFunction,
    private readonly means: Float64Array,
  ) {
    this.gaps = plan.floats();
    this.best = plan.float();
    this.tolerance = plan.float();
  }

  reset(): void {
    this.total = 0;
    this.lost = 0;
    this.bestRounds = 0;
  }

  gapOfChoice(oracle: Oracle): f64 {
    return this.gaps.length > 0 ? this.gaps[oracle.choice] : this.gapOf(oracle.action, oracle.size);
  }

  gapOf(action: Int32Array, size: i32): f64 {
    const gap = this.best - this.reward.of(this.means, action, 0, size);
    if (!Number.isFinite(gap)) this.reward.recordFault(size);
    return Math.abs(gap) > this.tolerance ? gap : 0;
  }

  add(gap: f64): void {
    const step = gap - this.lost;
    const total = this.total + step;
    this.lost = total - this.total - step;
    this.total = total;
    this.bestRounds += (gap <= 0 ? 1 : 0) as f64;
  }
}
