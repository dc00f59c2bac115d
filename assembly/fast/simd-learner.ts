import { bernsteinIndices, hoeffdingPair, orUnseen } from "../indices";
import { Family } from "../portable/divergence";
import { Learner } from "../portable/learner";
import { Rule, UNSEEN } from "../portable/policy";
import { Reader } from "../portable/reader";
import { SimdRandom } from "../simd-random";
import { Selector } from "./selector";
import { BetaDraws } from "./thompson";

/** The plain scan with its scores two at a time, unless a selector makes the scan needless. */
export class SimdLearner extends Learner {
  selector: Selector | null = null;
  private betas: BetaDraws | null = null;

  constructor(plan: Reader) {
    super(plan, new SimdRandom());
    const policy = this.policy;
    if (policy.rule === Rule.Thompson && policy.family === Family.Bernoulli)
      this.betas = new BetaDraws(policy);
  }

  override select(round: f64): void {
    const selector = this.selector;
    if (selector !== null) selector.select(round);
    else super.select(round);
  }

  override score(round: f64): void {
    const policy = this.policy;
    const betas = this.betas;
    if (betas !== null) betas.drawAll(this.scores);
    else if (policy.rule === Rule.Hoeffding || policy.rule === Rule.Bernstein) this.scorePairs(round);
    else super.score(round);
  }

  private scorePairs(round: f64): void {
    const policy = this.policy;
    const scores = this.scores;
    const counts = policy.statistics.counts.dataStart;
    const sums = policy.statistics.sums.dataStart;
    const paired = scores.length & ~1;
    policy.begin(round);
    if (policy.rule === Rule.Bernstein) {
      bernsteinIndices(
        counts,
        sums,
        policy.statistics.spreads.dataStart,
        paired,
        policy.level,
        UNSEEN,
        scores.dataStart,
      );
    } else {
      const radius = f64x2.splat(policy.radius);
      const cap = f64x2.splat(policy.cap);
      for (let at: usize = 0; at < <usize>(8 * paired); at += 16) {
        const n = v128.load(counts + at);
        const score = hoeffdingPair(
          n,
          v128.load(sums + at),
          v128.load(policy.weights.dataStart + at),
          radius,
          cap,
        );
        v128.store(scores.dataStart + at, orUnseen(score, n, UNSEEN));
      }
    }
    if (paired < scores.length) scores[paired] = policy.score(paired);
  }
}
