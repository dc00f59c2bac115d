// Picks the quickest way to run a plan. Every one of them takes the plain scan's decisions.

import { Agent } from "../portable/agent";
import { Arms } from "../portable/arms";
import { Learner } from "../portable/learner";
import { ListOracle } from "../portable/oracles/list";
import { SingleOracle, TopOracle } from "../portable/oracles/top";
import { Rule } from "../portable/policy";
import { Reader } from "../portable/reader";
import { Merit } from "../portable/reward";
import { Simulation } from "../portable/simulation";
import { Tracks } from "../portable/statistics";
import { SimdRandom } from "../simd-random";
import { canRace } from "./arm-scores";
import { BernoulliSimulation } from "./bernoulli-simulation";
import { ImedSelector } from "./imed";
import { LineSimulation } from "./line-simulation";
import { decisiveSets, ListField } from "./list-field";
import { Overlaps } from "./overlaps";
import { ListRace, SingleRace, TopRace } from "./race";
import { RacingAgent } from "./racing-agent";
import { Selector } from "./selector";
import { SimdLearner } from "./simd-learner";
import { SumField } from "./sum-field";
import { BetaSelector } from "./thompson";

/** Below this, an agent's scan is as quick as its tournament. */
const FEW_ARMS: i32 = 16;
const LONG_BLOCK: i32 = 1024;

function listSelector(learner: Learner, oracle: ListOracle): Selector | null {
  // A formula comes with no bound on its slope.
  if (oracle.count < 2 || oracle.form === Merit.Value) return null;
  const overlaps = new Overlaps(decisiveSets(oracle), learner.keys.length);
  // Rescoring a set costs several times what the scan spends on it.
  if (8 * overlaps.meanNeighbours >= oracle.count) return null;
  const rule = learner.policy.rule;
  const isSum = oracle.form === Merit.Sum && (rule === Rule.Hoeffding || rule === Rule.Bernstein);
  return new ListRace(learner, isSum ? new SumField(learner) : new ListField(learner), overlaps);
}

function selectorFor(learner: SimdLearner): Selector | null {
  const betas = learner.betas;
  if (betas !== null) return new BetaSelector(learner, betas);
  const oracle = learner.oracle;
  const armCount = learner.keys.length;
  const places = oracle.action.length;
  if (learner.policy.rule === Rule.Imed && oracle instanceof SingleOracle) return new ImedSelector(learner);
  if (!canRace(learner.policy)) return null;
  if (oracle instanceof ListOracle) return listSelector(learner, oracle as ListOracle);
  if (armCount === places) return null;
  if (oracle instanceof SingleOracle) return new SingleRace(learner);
  // The leaders are kept in order by insertion, which is quadratic in their number.
  return oracle instanceof TopOracle && <f64>places * places <= 16 * armCount ? new TopRace(learner) : null;
}

export function fastSimulation(plan: Reader): Simulation {
  const learner = new SimdLearner(plan);
  const policy = learner.policy;
  const tracks = policy.statistics.tracks;
  const arms = new Arms(plan, new SimdRandom());
  // Thompson sampling takes dozens of uniforms a round, and a block's last few miss its SIMD path.
  if (policy.rule === Rule.Thompson && policy.horizon > LONG_BLOCK)
    policy.random.block = new Float64Array(LONG_BLOCK);
  const hasLines = policy.rule === Rule.Hoeffding && policy.cap === Infinity;
  if (
    hasLines &&
    learner.oracle instanceof SingleOracle &&
    1 < learner.keys.length &&
    learner.keys.length < policy.horizon
  ) {
    return new LineSimulation(plan, learner, arms);
  }
  learner.selector = selectorFor(learner);
  const isFused = arms.allBernoulli && !arms.cascade && (tracks === Tracks.Sums || tracks === Tracks.Squares);
  return isFused ? new BernoulliSimulation(plan, learner, arms) : new Simulation(plan, learner, arms);
}

export function fastAgent(plan: Reader, seed: f64): Agent {
  const learner = new SimdLearner(plan);
  const policy = learner.policy;
  // Without a horizon, MOSS follows the round and not the level.
  const hasLevel = canRace(policy) && !(policy.rule === Rule.Moss && policy.horizon === 0);
  const races = hasLevel && learner.oracle instanceof SingleOracle && learner.keys.length >= FEW_ARMS;
  return races ? new RacingAgent(learner, seed) : new Agent(learner, seed);
}
