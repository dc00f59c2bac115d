import { Learner } from "../portable/learner";
import { clipToUnit } from "../portable/math";
import { ListOracle, Sets } from "../portable/oracles/list";
import { UNSEEN } from "../portable/policy";
import { Merit } from "../portable/reward";
import { haveSameHistory, magnitudeOf, slopeOf } from "./arm-scores";
import { Entrant, Field, ROUNDING } from "./field";

/** The sets whose arms decide an action's merit. ESCB's bonus also counts the arms that all share. */
export function decisiveSets(oracle: ListOracle): Sets {
  return oracle.bonus === null ? oracle.contested : oracle.sets;
}

/** The actions of a list. */
export class ListField extends Field {
  protected readonly oracle: ListOracle;
  readonly sets: Sets;

  constructor(learner: Learner) {
    super(learner, (learner.oracle as ListOracle).count);
    const oracle = learner.oracle as ListOracle;
    this.oracle = oracle;
    this.sets = decisiveSets(oracle);
  }

  evaluate(entrant: Entrant): void {
    const policy = this.learner.policy;
    const scores = this.learner.scores;
    const form = this.oracle.form;
    const set = entrant.index;
    let owed: f64 = 0;
    let slope: f64 = 0;
    let magnitude: f64 = 0;
    let product: f64 = 1;
    for (let i = this.sets.starts[set]; i < this.sets.starts[set + 1]; i++) {
      const arm = this.sets.arms[i];
      const mean = policy.statistics.sums[arm] / policy.statistics.counts[arm];
      const score = policy.score(arm);
      scores[arm] = score;
      if (score >= UNSEEN) owed += policy.owedPulls(arm);
      const armSlope = slopeOf(policy, arm, mean, score);
      const armMagnitude = magnitudeOf(policy, arm, mean, score);
      // By the product rule for coverage, whose factors only shrink; else by a Lipschitz constant.
      const factor = form === Merit.Miss ? 1 - clipToUnit(score) : 1;
      slope = slope * factor + armSlope * product;
      magnitude = magnitude * factor + (armMagnitude + (form === Merit.Miss ? 1 : 0)) * product;
      product *= factor;
    }
    if (owed > 0) {
      entrant.set(owed * UNSEEN, 0, 0, policy.level);
      return;
    }
    const bonus = this.oracle.bonusOf(set);
    if (this.oracle.bonus !== null) slope = bonus / (2 * policy.level);
    const lipschitz: f64 = form === Merit.Squares ? 2 : 1;
    const error = ROUNDING * lipschitz * (magnitude + bonus);
    entrant.set(
      this.oracle.merit(set, scores),
      error,
      Number.isNaN(slope) ? Infinity : lipschitz * slope,
      policy.level,
    );
  }

  keyOf(set: i32): f64 {
    return this.oracle.keyOf(set, this.learner.keys);
  }

  areTwins(first: i32, second: i32): bool {
    const starts = this.sets.starts;
    const arms = this.sets.arms;
    const size = starts[first + 1] - starts[first];
    if (size !== starts[second + 1] - starts[second]) return false;
    for (let i = 0; i < size; i++) {
      if (!haveSameHistory(this.learner.policy, arms[starts[first] + i], arms[starts[second] + i]))
        return false;
    }
    return this.oracle.bonus === null || this.oracle.contested.arms.length === arms.length;
  }
}
