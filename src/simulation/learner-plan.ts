// Joins a policy to an action set, or refuses the pair with the reason.
import { oracleParts, type Part, policyParts, rewardParts } from "../engine/plan";
import { type ActionSet, listOf, whyNotMonotoneOn, withOracleFor } from "../model/actions";
import type { ArmLaw } from "../model/arms";
import { type Kernel, kernelOf, POLICIES, type PolicyParameters } from "../model/policies";
import type { Setting } from "../model/problem";
import { checkIndices, show } from "../model/schema";
import { ActionSpace } from "./action-space";

export interface LearnerPlan {
  parts: Part[];
  kernel: Kernel;
  /** The actions that it chooses among, which for `escb` and `fixed` are written out. */
  actions: ActionSet;
}

/** The setting with an oracle that suits its reward. */
export function playable<Given extends Setting>(setting: Given): Given {
  return { ...setting, actions: withOracleFor(setting.actions, setting.armCount, setting.reward) };
}

function checkPair({ type }: PolicyParameters, { actions, reward }: Setting): void {
  const refuse = (reason: string): never => {
    throw new RangeError(`policy ${type} ${reason}`);
  };
  const notMonotone = POLICIES[type].anyReward ? undefined : whyNotMonotoneOn(actions, reward);
  if (notMonotone) refuse(`needs a monotone reward, but ${notMonotone}; thompson does not`);
  if (type === "imed" && actions.type !== "single" && !(actions.type === "topK" && actions.size === 1)) {
    refuse(`compares single arms, so it needs single actions, got ${actions.type}`);
  }
  if (type === "escb" && (reward.builtIn !== "linear" || reward.weights.length > 1)) {
    refuse(`needs the linear reward, got ${reward.weights.length > 1 ? "a weighted sum" : reward.label}`);
  }
  if (
    type === "thompson" &&
    actions.type === "maxCoverage" &&
    actions.size > 1 &&
    reward.weights.length > 1
  ) {
    refuse("needs an exact oracle, but the maxCoverage oracle is greedy; write the actions out as a list");
  }
}

function actionsFor({ type, action }: PolicyParameters, setting: Setting): ActionSet {
  if (type === "escb") return listOf(new ActionSpace(setting).all());
  if (type !== "fixed") return setting.actions;
  if (action) checkIndices("policy.action", action, setting.armCount);
  const space = new ActionSpace(setting);
  const played = action ? space.find(action) : space.first();
  if (!played)
    throw new RangeError(
      `policy.action must be one of the ${setting.actions.type} actions, got ${show(action)}`,
    );
  return listOf([played]);
}

/** `setting` must be playable. `horizon` is 0 if it is not known, and `arms` are absent for an agent. */
export function learnerPlan(
  policy: PolicyParameters,
  setting: Setting,
  options: { horizon: number; ranked: boolean; arms?: ArmLaw[] },
): LearnerPlan {
  checkPair(policy, setting);
  const kernel = kernelOf(policy, options.arms);
  const actions = actionsFor(policy, setting);
  const parts = [
    ...rewardParts(setting),
    ...oracleParts({ ...setting, actions }, options.ranked),
    ...policyParts(kernel, setting.armCount, options.horizon),
    policy.type === "escb",
  ];
  return { parts, kernel, actions };
}
