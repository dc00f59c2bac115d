// The round loop for one arm a round under x̄ + radius·√(weight / n), fused and kept in registers.
import { Arms, bernoulli } from "../portable/arms";
import { Learner } from "../portable/learner";
import { rank } from "../portable/oracles/ranking";
import { BLOCK_LENGTH } from "../portable/random";
import { Reader } from "../portable/reader";
import { Simulation } from "../portable/simulation";
import { ROUNDING } from "./field";
import { LEVEL_BYTES, Levels } from "./levels";
import { LINE_BYTES, Line } from "./line";
import { LineTournament } from "./line-tournament";

/** No horizon takes the radius this high. */
const MAX_RADIUS: f64 = 8;

export class LineSimulation extends Simulation {
  private readonly levels: Levels;
  private readonly tournament: LineTournament;
  /** The arms by their keys; `lines` follows this order. */
  private readonly order: Int32Array;
  private readonly lines: usize;
  private leader: usize = 0;

  constructor(plan: Reader, learner: Learner, arms: Arms) {
    super(plan, learner, arms);
    const armCount = learner.keys.length;
    this.levels = new Levels(learner.policy);
    this.tournament = new LineTournament(armCount - 1);
    this.order = new Int32Array(armCount);
    this.lines = (heap.alloc((armCount + 1) * LINE_BYTES) + LINE_BYTES - 1) & ~(LINE_BYTES - 1);
  }

  protected override play(until: f64): void {
    let round = this.round + 1;
    for (; round <= min(until, <f64>this.order.length); round++) this.open(round);
    const random = this.arms.random;
    while (round <= until) {
      const pairs = this.levels.locate(round);
      let rounds = min(min(until, this.checkpoints[this.checkpoint]), this.levels.lastRound) - round + 1;
      if (this.arms.allBernoulli) {
        if (random.position === BLOCK_LENGTH) random.refill();
        rounds = min(rounds, <f64>(BLOCK_LENGTH - random.position));
        this.playStretch(pairs, <i32>rounds, random.block.dataStart + 8 * random.position);
        random.position += <i32>rounds;
      } else this.playStretch(pairs, <i32>rounds, 0);
      round += rounds;
      this.mark(round - 1);
    }
  }

  protected override finishRun(): void {
    const counts = this.learner.policy.statistics.counts;
    this.regret.bestRounds = 0;
    for (let i = 0; i < this.order.length; i++) {
      const line = this.lineAt(i);
      counts[line.arm] = line.count;
      if (line.gap <= 0) this.regret.bestRounds += line.count;
    }
    super.finishRun();
  }

  private lineAt(index: i32): Line {
    return changetype<Line>(this.lines + index * LINE_BYTES);
  }

  /** The first rounds play each arm once, in the order of the keys. */
  private open(round: f64): void {
    if (round === 1) this.layOut();
    const line = this.lineAt(<i32>round - 1);
    this.observe(line);
    this.regret.add(line.gap);
    this.mark(round);
    if (round < this.order.length) return;
    this.leader = this.lines;
    this.tournament.build(this.lineAt(1), this.radiusAt(round + 1));
  }

  private radiusAt(round: f64): f64 {
    return load<f64>(this.levels.locate(round), 8);
  }

  private layOut(): void {
    const learner = this.learner;
    rank(learner.scores, learner.keys, this.order);
    for (let i = 0; i < this.order.length; i++) {
      const line = this.lineAt(i);
      const arm = this.order[i];
      line.arm = arm;
      line.count = 0;
      line.sum = 0;
      line.weight = learner.policy.weights[arm];
      line.trueMean = this.arms.means[arm];
      line.gap = this.regret.gaps[arm];
    }
    this.tournament.margin = 0;
  }

  private observe(line: Line): void {
    const action = this.learner.oracle.action;
    action[0] = line.arm;
    this.arms.observe(action, 1, this.observations);
    line.record(this.observations[0]);
    const size = 1 + abs(line.mean) + MAX_RADIUS * line.width;
    this.tournament.margin = max(this.tournament.margin, ROUNDING * size);
  }

  /** Plays rounds that pass no checkpoint. `uniforms` is 0 unless the arms are all Bernoulli. */
  private playStretch(pairs: usize, rounds: i32, uniforms: usize): void {
    const tournament = this.tournament;
    let leader = changetype<Line>(this.leader);
    let total = this.regret.total;
    let lost = this.regret.lost;
    for (let i = 0; i < rounds; i++) {
      const radius = load<f64>(pairs + i * LEVEL_BYTES, 8);
      if (tournament.expiry <= radius) tournament.repair(1, radius);
      const champion = tournament.champion;
      const lead = leader.scoreAt(radius) - champion.scoreAt(radius);
      if (lead <= 0 && (lead < 0 || changetype<usize>(champion) < changetype<usize>(leader))) {
        inline.always(tournament.exchange(leader, radius));
        leader = champion;
      }
      if (uniforms) leader.record(bernoulli(load<f64>(uniforms + 8 * i), leader.trueMean));
      else this.observe(leader);
      const step = leader.gap - lost;
      const next = total + step;
      lost = next - total - step;
      total = next;
    }
    this.leader = changetype<usize>(leader);
    this.regret.total = total;
    this.regret.lost = lost;
  }
}
