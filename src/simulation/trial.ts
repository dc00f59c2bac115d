// Puts a policy on trial against Lemma 12, which holds for every policy at every horizon.
import * as v from "valibot";
import { hardInstance } from "../bounds/hard-instance";
import { type BoundsInput, boundsFields } from "../bounds/hardness";
import { lowerBounds } from "../bounds/lower";
import type { Engine } from "../engine/engine";
import type { Policy } from "../model/policies";
import { horizonSchema, parse, record, runsSchema, seedSchema } from "../model/schema";
import { type CustomPolicy, checkRepeatable, isCustomPolicy } from "./custom-policy";
import { anyPolicySchema, simulate } from "./simulate";

/** Without `gap`, the gap is the one that makes the lower bound largest. */
export interface TrialInput extends BoundsInput {
  policy: Policy | CustomPolicy;
  horizon: number;
  /** Rounded up, so that every action is the best one in equally many runs. Default 20. */
  runs?: number;
  seed?: number;
}

export interface TrialScore {
  meanRegret: number;
  standardError: number;
  /** meanRegret / lowerBound. No policy is below 1, but for noise. */
  multiple: number;
}

export interface Trial extends TrialScore {
  gap: number;
  actionCount: number;
  runs: number;
  lowerBound: number;
  /** The policy's mean regret when each action is the best one. Large differences show a bias by position. */
  regretByBest: number[];
  /** The built-in policies that suit the reward, on the same runs, best first. */
  baselines: (TrialScore & { policy: string })[];
}

const trialSchema = record({
  ...boundsFields,
  policy: anyPolicySchema,
  horizon: horizonSchema,
  runs: v.optional(runsSchema),
  seed: v.optional(seedSchema),
});

const DEFAULT_RUNS = 20;
const BASELINES = ["thompson", "klUcb", "moss", "cucb", "bcUcb"];

function mean(values: number[]): number {
  return values.reduce((a, b) => a + b) / values.length;
}

function scoreOf(regrets: number[], lowerBound: number): TrialScore {
  const meanRegret = mean(regrets);
  const variance = mean(regrets.map((regret) => (regret - meanRegret) ** 2));
  return {
    meanRegret,
    standardError: Math.sqrt(variance / (regrets.length - 1)),
    multiple: meanRegret / lowerBound,
  };
}

export function tryPolicy(engine: Engine, input: TrialInput): Trial {
  const { policy, runs = DEFAULT_RUNS, seed = 0, ...instance } = parse(trialSchema, input);
  const { horizon } = instance;
  const bounds = lowerBounds(engine, instance);
  const { actionCount, horizonGap } = bounds;
  const gap = instance.gap ?? horizonGap;
  const lowerBound = instance.gap ? bounds.instanceBound : bounds.horizonBound;
  if (!actionCount || !gap || lowerBound === undefined)
    throw new RangeError(`there is no hard instance: ${bounds.absent.instanceBound}`);
  if (lowerBound === 0) {
    throw new RangeError(
      `gap must be small enough for Lemma 12 to bound regret at this horizon, got ${gap}; leave it out to use ${horizonGap}`,
    );
  }
  const runsEach = Math.ceil(runs / actionCount);
  if (isCustomPolicy(policy)) checkRepeatable(policy, runsEach * actionCount);

  const entrants = [policy, ...(bounds.monotone ? BASELINES : BASELINES.slice(0, 1))];
  const regrets = entrants.map((): number[][] => []);
  for (let best = 0; best < actionCount; best++) {
    const problem = hardInstance(engine, { ...instance, gap, best });
    const shared = { problem, horizon, runs: runsEach, seed: (seed % 2 ** 32) * 2 ** 20 + best };
    for (const [i, each] of entrants.entries())
      regrets[i].push(simulate(engine, { ...shared, policy: each }).finalRegrets);
  }
  const [own, ...others] = regrets.map((byBest) => scoreOf(byBest.flat(), lowerBound));
  const baselines = others
    .map((score, i) => ({ policy: BASELINES[i], ...score }))
    .sort((a, b) => a.meanRegret - b.meanRegret);
  return {
    gap,
    actionCount,
    runs: runsEach * actionCount,
    lowerBound,
    ...own,
    regretByBest: regrets[0].map(mean),
    baselines,
  };
}
