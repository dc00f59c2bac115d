// What the page and its worker send each other.
import type { LowerBounds, SimulationResult } from "semibandit";

/** The policies that are simulated, in order, with their names for people. */
export const POLICIES = { cucb: "CUCB", bcUcb: "BC-UCB", klUcb: "KL-UCB", thompson: "Thompson" };
export type PolicyName = keyof typeof POLICIES;
export const POLICY_NAMES = Object.keys(POLICIES) as PolicyName[];

export interface Question {
  reward: string;
  size: number;
  armCount: number;
  gap: number;
  horizon: number;
  runs: number;
  /** By default, the hardest. */
  means?: number[];
}

export interface Analysis {
  means: number[];
  meansSource: "given" | "closedForm" | "bestFound";
  bounds: LowerBounds;
}

/** As much of a hard instance as is drawn. Action 0 is the best, and all the others are alike. */
export interface InstanceSketch {
  actionCount: number;
  firstActions: number[][];
  shared: number[];
  bestMeans: number[];
  otherMeans: number[];
}

/** Everything known so far; the worker sends it again after each step. */
export interface Answer {
  question: Question;
  analysis?: Analysis;
  instance?: InstanceSketch;
  results: Partial<Record<PolicyName, SimulationResult>>;
  refusals: Partial<Record<PolicyName, string>>;
  /** The policy being simulated. Without one, this is the last answer. */
  running?: PolicyName;
  /** Why the computation stopped early. */
  error?: string;
}
