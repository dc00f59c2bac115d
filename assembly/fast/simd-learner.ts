import { bernsteinIndices, hoeffdingIndices, memoBytes } from "../indices";
import { Family } from "../portable/divergence";
import { Learner } from "../portable/learner";
import { Rule, UNSEEN } from "../portable/policy";
import { Reader } from "../portable/reader";
import { SimdRandom } from "../simd-random";
import { Selector } from "./selector";
import { BetaDraws } from "./thompson";

/** The plain scan, two arms at a time, unless a selector makes the scan needless. */
export class SimdLearner extends Learner {
  selector: Selector | null = null;
  betas: BetaDraws | null = null;
  private memo: usize = 0;

  constructor(plan: Reader) {
    super(plan, new SimdRandom());
    const policy = this.policy;
    if (policy.rule === Rule.Thompson && policy.family === Family.Bernoulli)
      this.betas = new BetaDraws(policy);
    if (policy.rule === Rule.Hoeffding || policy.rule === Rule.Bernstein) {
      this.memo = changetype<usize>(new ArrayBuffer(memoBytes(this.keys.length)));
    }
  }

  override select(round: f64): void {
    const selector = this.selector;
    if (selector !== null) selector.select(round);
    else super.select(round);
  }

  override score(round: f64): void {
    const betas = this.betas;
    if (betas !== null) {
      betas.prepareAll();
      betas.drawAll(this.scores);
    } else if (this.memo === 0 || !this.scorePairs(round)) super.score(round);
  }

  /** False in the rare case that rounding has taken a sum outside the kernels' range. */
  private scorePairs(round: f64): bool {
    const policy = this.policy;
    const counts = policy.statistics.counts.dataStart;
    const sums = policy.statistics.sums.dataStart;
    const scores = this.scores;
    const paired = scores.length & ~1;
    policy.begin(round);
    if (paired < scores.length) scores[paired] = policy.score(paired);
    return policy.rule === Rule.Bernstein
      ? bernsteinIndices(
          counts,
          sums,
          policy.statistics.spreads.dataStart,
          paired,
          policy.level,
          UNSEEN,
          this.memo,
          scores.dataStart,
        )
      : hoeffdingIndices(
          counts,
          sums,
          paired,
          policy.level,
          0,
          policy.weights.dataStart,
          policy.cap,
          UNSEEN,
          this.memo,
          scores.dataStart,
        );
  }
}
