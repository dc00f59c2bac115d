import { power } from "./math";
import { ListOracle } from "./oracles/list";
import { Oracle, UNAVAILABLE } from "./oracles/oracle";
import { readOracle } from "./oracles/read";
import { Policy, UNSEEN } from "./policy";
import { Random, Stream } from "./random";
import { Reader } from "./reader";
import { RewardFunction } from "./reward";

/** A policy and an oracle together, deciding by a plain scan of all the arms. */
export class Learner {
  readonly reward: RewardFunction;
  readonly oracle: Oracle;
  readonly policy: Policy;
  /** Break ties between arms; drawn afresh for each run. A whole part is the selection that awaits feedback. */
  readonly keys: Float64Array;
  readonly scores: Float64Array;
  private readonly owed: Float64Array;
  /** How many arms an agent has selected so far. */
  selections: f64 = 0;
  /** Whether some action may still hold an unseen arm. */
  opening: boolean = true;
  /** Whether unseen arms were left that no action reaches. Their scores must not swamp a sum. */
  private stranded: boolean = false;

  constructor(plan: Reader, random: Random) {
    const reward = new RewardFunction(plan);
    const oracle = readOracle(plan, reward);
    const policy = new Policy(plan, random);
    if (plan.flag()) (oracle as ListOracle).bonus = policy;
    const armCount = policy.weights.length;
    this.reward = reward;
    this.oracle = oracle;
    this.policy = policy;
    this.keys = new Float64Array(armCount);
    this.scores = new Float64Array(armCount);
    this.owed = new Float64Array(oracle.combines ? armCount : 0);
  }

  start(seed: f64, run: i32): void {
    const random = this.policy.random;
    random.start(seed, run, Stream.Policy);
    this.policy.statistics.reset();
    this.opening = true;
    for (let arm = 0; arm < this.keys.length; arm++) this.keys[arm] = random.uniform();
  }

  /** Leaves this round's action in the oracle. */
  select(round: f64): void {
    this.score(round);
    this.decide();
  }

  score(round: f64): void {
    this.policy.scoreAll(round, this.scores);
  }

  /** Chooses an action by `scores`, which it may overwrite. */
  decide(): void {
    if (this.opening) this.opening = this.chooseUnseen();
    if (this.opening) return;
    const policy = this.policy;
    const scores = this.scores;
    if (this.stranded) {
      for (let arm = 0; arm < scores.length; arm++) if (scores[arm] >= UNSEEN) scores[arm] = 0;
    }
    if (policy.epsilon > 0 && policy.random.uniform() < policy.epsilon) {
      this.oracle.sample(policy.random, scores, this.keys);
    } else this.oracle.maximize(scores, this.keys);
  }

  /** Chooses the action that pays most of the opening pulls; false if none pays any. */
  private chooseUnseen(): boolean {
    const oracle = this.oracle;
    const scores = this.scores;
    if (oracle.combines) {
      this.stranded = false;
      for (let arm = 0; arm < scores.length; arm++) {
        const score = scores[arm];
        const unseen = score >= UNSEEN;
        this.owed[arm] = unseen ? this.urgencyOf(arm) : score === UNAVAILABLE ? score : 0;
        if (unseen) this.stranded = true;
      }
      oracle.maximizeSum(this.owed, this.keys);
    } else {
      // An arm that awaits feedback waits its turn, however many pulls it owes.
      for (let arm = 0; arm < scores.length; arm++)
        if (scores[arm] > UNSEEN && this.keys[arm] >= 1) scores[arm] = UNSEEN;
      oracle.maximize(scores, this.keys);
    }
    for (let i = 0; i < oracle.size; i++) if (scores[oracle.action[i]] >= UNSEEN) return true;
    return false;
  }

  /** Below 1 while the arm awaits feedback, and steep in its wait, so that the longest wait outweighs several short ones. */
  private urgencyOf(arm: i32): f64 {
    const selection = Math.floor(this.keys[arm]);
    return selection === 0 ? this.policy.owedPulls(arm) : power(1 - selection / (this.selections + 1), 16);
  }
}
