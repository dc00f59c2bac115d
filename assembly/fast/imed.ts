// IMED. A score only falls as the best mean rises, so scores taken at a floor a little under the
// best mean bound the true ones, until the best mean drops through that floor.
import { Learner } from "../portable/learner";
import { beats } from "../portable/oracles/oracle";
import { SingleOracle } from "../portable/oracles/top";
import { imed } from "../portable/policy";
import { ROUNDING } from "./field";
import { Maxima } from "./maxima";
import { Selector } from "./selector";

export class ImedSelector extends Selector {
  private readonly means: Maxima;
  private readonly bounds: Maxima;
  private floor: f64 = 0;
  /** How far under the best mean the floor is laid. It adapts, and affects only the speed. */
  private depth: f64 = 0;
  /** Arms scored in vain since the floor was laid. */
  private wasted: i32 = 0;
  private best: i32 = 0;
  private bestScore: f64 = 0;

  constructor(learner: Learner) {
    super(learner);
    this.means = new Maxima(learner.keys.length);
    this.bounds = new Maxima(learner.keys.length);
  }

  select(round: f64): void {
    const learner = this.learner;
    const armCount = learner.keys.length;
    const oracle = changetype<SingleOracle>(learner.oracle);
    if (round <= armCount) {
      oracle.choose(this.openingArm(round));
      return;
    }
    const played = oracle.choice;
    const isFirst = round === armCount + 1;
    if (isFirst) for (let arm = 0; arm < armCount; arm++) this.means.set(arm, this.meanOf(arm));
    else this.means.set(played, this.meanOf(played));
    const bestMean = this.means.at(1);
    learner.policy.bestMean = bestMean;
    if (isFirst) this.layFloor(0);
    else if (bestMean < this.floor) this.layFloor(2 * this.depth + (this.floor - bestMean));
    else if (this.wasted > armCount) this.layFloor(this.depth / 2);

    // The arm just played is scored in any case, so it has no bound while it leads.
    this.best = played;
    this.bestScore = learner.policy.score(played);
    this.bounds.set(played, -Infinity);
    this.search(1);
    if (this.best !== played) this.bounds.set(played, this.boundOf(played));
    oracle.choose(this.best);
  }

  /** Unseen arms go in the order of their keys. */
  private openingArm(round: f64): i32 {
    const keys = this.learner.keys;
    if (round === 1) for (let arm = 0; arm < keys.length; arm++) this.bounds.set(arm, -keys[arm]);
    const arm = this.bounds.argmax();
    this.bounds.set(arm, -Infinity);
    return arm;
  }

  private meanOf(arm: i32): f64 {
    const statistics = this.learner.policy.statistics;
    return statistics.sums[arm] / statistics.counts[arm];
  }

  private boundOf(arm: i32): f64 {
    const policy = this.learner.policy;
    const score = imed(
      policy.family,
      this.meanOf(arm),
      policy.statistics.counts[arm],
      this.floor,
      policy.weights[arm],
    );
    return score + ROUNDING * (1 + abs(score));
  }

  private layFloor(depth: f64): void {
    this.depth = depth;
    this.floor = this.learner.policy.bestMean - depth;
    this.wasted = 0;
    for (let arm = 0; arm < this.learner.keys.length; arm++) this.bounds.set(arm, this.boundOf(arm));
  }

  private search(node: i32): void {
    if (this.bounds.at(node) < this.bestScore) return;
    const arm = node - this.bounds.size;
    if (arm < 0) {
      const higher = 2 * node + i32(this.bounds.at(2 * node + 1) > this.bounds.at(2 * node));
      this.search(higher);
      this.search(higher ^ 1);
      return;
    }
    const keys = this.learner.keys;
    const score = this.learner.policy.score(arm);
    if (beats(score, keys[arm], this.bestScore, keys[this.best])) {
      this.best = arm;
      this.bestScore = score;
    } else this.wasted++;
  }
}
