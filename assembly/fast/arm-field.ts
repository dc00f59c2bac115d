import { haveSameHistory, magnitudeOf, slopeOf } from "./arm-scores";
import { Entrant, Field, ROUNDING } from "./field";

/** The arms themselves, for single and top-K actions. */
export class ArmField extends Field {
  evaluate(entrant: Entrant): void {
    const policy = this.learner.policy;
    const arm = entrant.index;
    const mean = policy.statistics.sums[arm] / policy.statistics.counts[arm];
    const score = inline.always(policy.score(arm));
    const error = ROUNDING * inline.always(magnitudeOf(policy, arm, mean, score));
    entrant.set(score, error, inline.always(slopeOf(policy, arm, mean, score)), policy.level);
  }

  keyOf(arm: i32): f64 {
    return this.learner.keys[arm];
  }

  areTwins(first: i32, second: i32): bool {
    return haveSameHistory(this.learner.policy, first, second);
  }
}
