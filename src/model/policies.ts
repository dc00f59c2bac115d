// The table of policies. Validation, help, tests and benchmark cases all follow from it.
import * as v from "valibot";
import { Family } from "../../assembly/portable/divergence";
import { Level, Rule } from "../../assembly/portable/policy";
import { Tracks } from "../../assembly/portable/statistics";
import { armListSchema } from "./actions";
import {
  type Audience,
  FAMILY_NAMES,
  type FamilyName,
  familyOf,
  requireSubgaussian,
  requireUnit,
  scaledVariances,
} from "./policy-arms";
import { between, either, nonNegative, oneOf, positive, probability, type Schema, tagged } from "./schema";

export interface PolicyParameters {
  type: string;
  /** `klUcb`, `escb`: the level is ln t + c·ln ln t. Default 0. */
  c?: number;
  /** `klUcb`: "refined" is the level ln(1 + t·ln²t). */
  level?: "log" | "refined";
  /** `klUcb`, `thompson`, `imed`. Default: the arms' own. */
  family?: FamilyName;
  /** `ucb`, and the Gaussian family: σ². Default: the arms' own. */
  variance?: number;
  /** `moss`. Default 4σ². */
  alpha?: number;
  /** `epsilonGreedy`. Default 0.1. */
  epsilon?: number;
  /** `fixed`: the arms to play. Default: the first action. */
  action?: number[];
}

/** A name from `policyNames`, or an object with that name as its `type`. */
export type Policy = string | PolicyParameters;

/** The constants with which assembly/portable/policy.ts becomes one particular policy. */
export interface Kernel {
  rule: Rule;
  schedule: Level;
  logLogWeight: number;
  family: Family;
  cap: number;
  epsilon: number;
  openingPulls: number;
  tracks: Tracks;
  weights: number | number[];
  /** The observations that the rule can take. */
  range: [number, number];
}

interface Row {
  parameters?: v.ObjectEntries;
  /** Its scores are not upper confidence bounds, so the reward need not be monotone. */
  anyReward?: true;
  kernel(parameters: PolicyParameters, audience: Audience): Partial<Kernel> & { rule: Rule };
}

const UNIT: [number, number] = [0, 1];
const c = v.optional(between(0, 100));
const variance = v.optional(positive());
const familyParameters = { family: v.optional(oneOf(FAMILY_NAMES)), variance };

function onUnit(audience: Audience): Partial<Kernel> {
  requireUnit(audience);
  return { range: UNIT };
}

function onFamily(parameters: PolicyParameters, audience: Audience): Partial<Kernel> {
  const family = familyOf(audience, parameters.family);
  if (family === "gaussian") {
    return {
      family: Family.Gaussian,
      weights: parameters.variance ?? scaledVariances(audience, 1, "variance"),
    };
  }
  if (parameters.variance !== undefined) {
    throw new RangeError(`policy.variance applies to the gaussian family only, got the ${family} family`);
  }
  if (family === "bernoulli") return { range: UNIT };
  return { family: family === "poisson" ? Family.Poisson : Family.Exponential, range: [0, Infinity] };
}

function levelOf({ c = 0, level }: PolicyParameters): Partial<Kernel> {
  if (level !== "refined") return { logLogWeight: c };
  if (c > 0) throw new RangeError(`policy.c must be 0 with the refined level, got ${c}`);
  return { schedule: Level.Refined };
}

export const POLICIES: Record<string, Row> = {
  ucb1: {
    kernel(_, audience) {
      requireSubgaussian(audience);
      return { rule: Rule.Hoeffding, weights: 2 };
    },
  },
  ucb: {
    parameters: { variance },
    kernel: ({ variance }, audience) => ({
      rule: Rule.Hoeffding,
      schedule: Level.Refined,
      weights: variance ? 2 * variance : scaledVariances(audience, 2, "variance"),
    }),
  },
  klUcb: {
    parameters: { c, level: v.optional(oneOf(["log", "refined"])), ...familyParameters },
    kernel: (given, audience) => ({ rule: Rule.KlUcb, ...levelOf(given), ...onFamily(given, audience) }),
  },
  moss: {
    parameters: { alpha: v.optional(nonNegative) },
    kernel: ({ alpha }, audience) => ({
      rule: Rule.Moss,
      weights: alpha ?? scaledVariances(audience, 4, "alpha"),
    }),
  },
  thompson: {
    parameters: familyParameters,
    anyReward: true,
    kernel: (given, audience) => ({ rule: Rule.Thompson, ...onFamily(given, audience) }),
  },
  imed: {
    parameters: familyParameters,
    kernel: (given, audience) => ({ rule: Rule.Imed, ...onFamily(given, audience) }),
  },
  ucbNormal: { kernel: () => ({ rule: Rule.UcbNormal, openingPulls: 3, tracks: Tracks.Deviations }) },
  ucbUniform: { kernel: () => ({ rule: Rule.UcbUniform, openingPulls: 3, tracks: Tracks.Range }) },
  cucb: { kernel: (_, audience) => ({ rule: Rule.Hoeffding, weights: 1.5, cap: 1, ...onUnit(audience) }) },
  combUcb1: {
    kernel: (_, audience) => ({
      rule: Rule.Hoeffding,
      schedule: Level.PreviousLog,
      weights: 1.5,
      ...onUnit(audience),
    }),
  },
  bcUcb: {
    kernel: (_, audience) => ({ rule: Rule.Bernstein, cap: 1, tracks: Tracks.Squares, ...onUnit(audience) }),
  },
  escb: {
    parameters: { c },
    kernel: (given, audience) => ({ rule: Rule.Mean, ...levelOf(given), ...onUnit(audience) }),
  },
  uniform: { anyReward: true, kernel: () => ({ rule: Rule.Constant, epsilon: 1, openingPulls: 0 }) },
  epsilonGreedy: {
    parameters: { epsilon: v.optional(probability) },
    anyReward: true,
    kernel: ({ epsilon = 0.1 }) => ({ rule: Rule.Mean, epsilon }),
  },
  fixed: {
    parameters: { action: v.optional(armListSchema) },
    anyReward: true,
    kernel: () => ({ rule: Rule.Constant, openingPulls: 0 }),
  },
};

/** The built-in policies. */
export const policyNames: readonly string[] = Object.freeze(Object.keys(POLICIES));

const nameSchema = oneOf(policyNames);
const parametersSchema = tagged<PolicyParameters>(
  Object.fromEntries(policyNames.map((name) => [name, POLICIES[name].parameters ?? {}])),
);
export const policySchema: Schema<Policy> = either<Policy>([nameSchema, parametersSchema], (input) =>
  typeof input === "object" && input !== null ? parametersSchema : nameSchema,
);

export function parametersOf(policy: Policy): PolicyParameters {
  return typeof policy === "string" ? { type: policy } : policy;
}

export function kernelOf(policy: PolicyParameters, arms?: Audience["arms"]): Kernel {
  return {
    schedule: Level.Log,
    logLogWeight: 0,
    family: Family.Bernoulli,
    cap: Infinity,
    epsilon: 0,
    openingPulls: 1,
    tracks: Tracks.Sums,
    weights: 0,
    range: [-Infinity, Infinity],
    ...POLICIES[policy.type].kernel(policy, { policy: policy.type, arms }),
  };
}
