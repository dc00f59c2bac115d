import { Arms } from "./arms";
import { Learner } from "./learner";
import { Stream } from "./random";
import { Reader } from "./reader";
import { Regret } from "./regret";
import { Tally } from "./tally";

/** The round loop: a learner against the arms, over a block of runs, a slice at a time. */
export class Simulation {
  readonly regret: Regret;
  readonly tally: Tally;
  readonly checkpoints: Float64Array;
  /** This run's regret at each checkpoint so far. */
  readonly curve: Float64Array;
  private readonly seed: f64;
  protected readonly observations: Float64Array;
  /** The rounds played in this run, and the next checkpoint. */
  round: f64 = 0;
  checkpoint: i32 = 0;
  private run: i32 = 0;
  private endRun: i32 = 0;

  constructor(
    plan: Reader,
    readonly learner: Learner,
    readonly arms: Arms,
  ) {
    this.regret = new Regret(plan, learner.reward, arms.means);
    const checkpoints = plan.floats();
    this.checkpoints = checkpoints;
    this.curve = new Float64Array(checkpoints.length);
    this.seed = plan.float();
    this.tally = new Tally(checkpoints.length, arms.means.length, plan.integer(), plan.integer());
    this.observations = new Float64Array(learner.oracle.action.length);
  }

  beginBlock(firstRun: i32, runs: i32, curves: i32): void {
    this.run = firstRun;
    this.endRun = firstRun + runs;
    this.round = 0;
    this.tally.reset(curves);
  }

  /** Plays up to `budget` rounds of the block and returns how many it played. */
  advance(budget: f64): f64 {
    const horizon = this.checkpoints[this.checkpoints.length - 1];
    let played: f64 = 0;
    while (this.run < this.endRun && played < budget) {
      if (this.round === 0) this.startRun();
      const rounds = Math.min(horizon - this.round, budget - played);
      this.play(this.round + rounds);
      this.round += rounds;
      played += rounds;
      if (this.round === horizon) this.finishRun();
    }
    return played;
  }

  protected play(until: f64): void {
    const learner = this.learner;
    const oracle = learner.oracle;
    const observations = this.observations;
    const action = oracle.action;
    for (let round = this.round + 1; round <= until; round++) {
      learner.select(round);
      const seen = this.arms.observe(action, oracle.size, observations);
      learner.policy.recordAll(action, observations, seen);
      for (let i = seen; i < oracle.size; i++) this.tally.pulls[action[i]]++;
      this.regret.add(this.regret.gapOfChoice(oracle));
      this.mark(round);
    }
  }

  /** Notes the regret so far, if this round is a checkpoint. */
  protected mark(round: f64): void {
    if (round === this.checkpoints[this.checkpoint]) this.curve[this.checkpoint++] = this.regret.total;
  }

  private startRun(): void {
    this.learner.start(this.seed, this.run);
    this.arms.random.start(this.seed, this.run, Stream.Arms);
    this.regret.reset();
    this.checkpoint = 0;
  }

  protected finishRun(): void {
    const counts = this.learner.policy.statistics.counts;
    for (let arm = 0; arm < counts.length; arm++) this.tally.pulls[arm] += counts[arm];
    this.tally.addRun(this.curve, this.regret.bestRounds);
    this.run++;
    this.round = 0;
  }
}
