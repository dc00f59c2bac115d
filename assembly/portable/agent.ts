import { Learner } from "./learner";
import { UNAVAILABLE } from "./oracles/oracle";
import { Rule } from "./policy";
import { STATE_WORDS } from "./random";

/** The arrays that together are an agent's whole state. */
export enum State {
  /** The rounds so far, the arms selected so far, the generator's position, then its words. */
  Header,
  Keys,
  Counts,
  Sums,
  Spreads,
  Lows,
  Highs,
  /** Not a part: how many there are. */
  Parts,
}

export const HEADER_WORDS: i32 = 3;

/** A learner in someone else's loop, where feedback may be late, partial or out of order. */
export class Agent {
  private rounds: f64 = 0;
  /** The arms that still owe opening pulls. */
  private unseen: i32 = 0;
  private readonly header: Float64Array = new Float64Array(HEADER_WORDS + STATE_WORDS);
  /** Per arm: whether the next selection is limited to it, among others. */
  private readonly allowed: Uint8Array;
  private isLimited: boolean = false;
  private readonly arm: Int32Array = new Int32Array(1);
  private readonly observation: Float64Array = new Float64Array(1);

  constructor(
    readonly learner: Learner,
    seed: f64,
  ) {
    this.allowed = new Uint8Array(learner.keys.length);
    learner.start(seed, 0);
    this.countUnseen();
  }

  allow(arm: i32): void {
    this.allowed[arm] = 1;
    this.isLimited = true;
  }

  /** Leaves an action in the oracle and returns its size; 0, with nothing changed, if none is available. */
  select(): i32 {
    const oracle = this.learner.oracle;
    this.learner.opening = this.unseen > 0;
    if (this.isLimited) this.chooseAllowed(this.rounds + 1);
    else this.chooseFreely(this.rounds + 1);
    if (oracle.size === 0) return 0;
    // Until its feedback comes, a selected arm loses ties to those selected before it, or never.
    for (let i = 0; i < oracle.size; i++) {
      this.learner.selections += 1;
      this.setWaiting(oracle.action[i], this.learner.selections);
    }
    return oracle.size;
  }

  record(arm: i32, observation: f64): void {
    const policy = this.learner.policy;
    if (policy.owedPulls(arm) === 1) this.unseen--;
    this.arm[0] = arm;
    this.observation[0] = observation;
    policy.recordAll(this.arm, this.observation, 1);
    this.setWaiting(arm, 0);
  }

  endRounds(rounds: f64): void {
    this.rounds += rounds;
  }

  /** The scores that the next selection will see. */
  peekScores(): Float64Array {
    this.save();
    this.learner.score(this.rounds + 1);
    this.load();
    return this.learner.scores;
  }

  /** The live array. Call `save` before reading the header, and `load` after writing any part. */
  state(part: State): Float64Array {
    const statistics = this.learner.policy.statistics;
    switch (part) {
      case State.Header:
        return this.header;
      case State.Keys:
        return this.learner.keys;
      case State.Counts:
        return statistics.counts;
      case State.Sums:
        return statistics.sums;
      case State.Spreads:
        return statistics.spreads;
      case State.Lows:
        return statistics.lows;
      default:
        return statistics.highs;
    }
  }

  save(): void {
    const random = this.learner.policy.random;
    this.header[0] = this.rounds;
    this.header[1] = this.learner.selections;
    this.header[2] = random.position;
    for (let i = 0; i < STATE_WORDS; i++) this.header[HEADER_WORDS + i] = random.origin[i];
  }

  load(): void {
    const random = this.learner.policy.random;
    this.rounds = this.header[0];
    this.learner.selections = this.header[1];
    for (let i = 0; i < STATE_WORDS; i++) random.origin[i] = this.header[HEADER_WORDS + i] as i32;
    random.resume(this.header[2] as i32);
    this.countUnseen();
  }

  /** A key's whole part is the selection that the arm awaits feedback for; its fraction is the seed's. */
  protected setWaiting(arm: i32, selection: f64): void {
    const keys = this.learner.keys;
    keys[arm] = selection + (keys[arm] - Math.floor(keys[arm]));
  }

  protected chooseFreely(round: f64): void {
    this.learner.select(round);
  }

  private chooseAllowed(round: f64): void {
    const learner = this.learner;
    this.save();
    learner.score(round);
    // IMED measures each arm against the best, which must be one that can be played.
    const isRelative = learner.policy.rule === Rule.Imed;
    if (isRelative) learner.policy.findBestMean(this.allowed);
    for (let arm = 0; arm < this.allowed.length; arm++) {
      if (this.allowed[arm] === 0) learner.scores[arm] = UNAVAILABLE;
      else if (isRelative) learner.scores[arm] = learner.policy.score(arm);
    }
    this.allowed.fill(0);
    this.isLimited = false;
    learner.decide();
    if (learner.oracle.size === 0) this.load();
  }

  private countUnseen(): void {
    this.unseen = 0;
    for (let arm = 0; arm < this.allowed.length; arm++)
      if (this.learner.policy.owedPulls(arm) > 0) this.unseen++;
  }
}
