// Questions about an action set that its oracle can answer: membership, and the list of all actions.
import { type Oracle, UNAVAILABLE } from "../../assembly/portable/oracles/oracle";
import { readOracle } from "../../assembly/portable/oracles/read";
import { Reader } from "../../assembly/portable/reader";
import { RewardFunction } from "../../assembly/portable/reward";
import { oracleParts, pack, rewardParts } from "../engine/plan";
import { singletons } from "../model/actions";
import { LIMITS } from "../model/limits";
import type { Setting } from "../model/problem";

export function ascending(arms: Iterable<number>): number[] {
  return [...arms].sort((a, b) => a - b);
}

export class ActionSpace {
  readonly reward: RewardFunction;
  private readonly oracle: Oracle;
  private readonly keys: Float64Array;
  private listed?: Map<string, number[]>;

  constructor(private readonly setting: Setting) {
    const plan = new Reader(pack([...rewardParts(setting), ...oracleParts(setting, false)]));
    this.reward = new RewardFunction(plan);
    this.oracle = readOracle(plan, this.reward);
    this.keys = new Float64Array(setting.armCount).map((_, arm) => arm);
  }

  /** The oracle's choice at these scores; ties go to the first arms. */
  best(scores: Float64Array): number[] {
    this.oracle.maximize(scores, this.keys);
    return this.chosen();
  }

  first(): number[] {
    const { actions, armCount } = this.setting;
    return actions.type === "list" ? actions.sets[0] : this.best(new Float64Array(armCount));
  }

  /** The action with exactly these distinct arms, in the order in which the reward takes them. */
  find(arms: number[]): number[] | undefined {
    const { actions, armCount } = this.setting;
    if (actions.type === "single" || actions.type === "topK")
      return arms.length === actions.maxSize ? arms : undefined;
    if (actions.type === "list") {
      this.listed ??= new Map(actions.sets.toReversed().map((set) => [ascending(set).join(), set]));
      return this.listed.get(ascending(arms).join());
    }
    const scores = new Float64Array(armCount).fill(UNAVAILABLE);
    for (const arm of arms) scores[arm] = 1;
    const action = this.bestBySum(scores);
    return action?.length === arms.length ? action : undefined;
  }

  /** Every action, for ESCB; refuses a set that is too large. */
  all(): number[][] {
    const { actions, armCount } = this.setting;
    const sets =
      actions.type === "list"
        ? actions.sets
        : actions.maxSize === 1 && !("graph" in actions)
          ? singletons(armCount)
          : this.enumerate();
    if (sets.length <= LIMITS.escbActions) return sets;
    throw new RangeError(
      `policy escb scores every action, so there must be at most ${LIMITS.escbActions}; these ${actions.type} actions are more`,
    );
  }

  /** Lawler's partition: the actions other than S are split by the first arm of S that they lack. */
  private enumerate(): number[][] {
    const { armCount } = this.setting;
    if (armCount > LIMITS.escbArms) {
      throw new RangeError(
        `policy escb scores every action, and can list them for at most ${LIMITS.escbArms} arms, got ${armCount}`,
      );
    }
    const found: number[][] = [];
    // 1 for an arm that must be in the action, 0 for a free one.
    const scores = new Float64Array(armCount);
    const visit = (required: number): void => {
      const action = found.length > LIMITS.escbActions ? undefined : this.bestBySum(scores);
      const free = action?.filter((arm) => scores[arm] === 0) ?? [];
      if (!action || action.length - free.length < required) return;
      found.push(action);
      for (const arm of free) scores[arm] = 1;
      for (let i = free.length - 1; i >= 0; i--) {
        scores[free[i]] = UNAVAILABLE;
        visit(required + i);
        scores[free[i]] = 0;
      }
    };
    visit(0);
    return found;
  }

  private bestBySum(scores: Float64Array): number[] | undefined {
    this.oracle.maximizeSum(scores, this.keys);
    return this.oracle.size > 0 ? this.chosen() : undefined;
  }

  private chosen(): number[] {
    return Array.from(this.oracle.action.subarray(0, this.oracle.size));
  }
}
