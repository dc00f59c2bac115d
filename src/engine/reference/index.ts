import { Arms } from "../../../assembly/portable/arms";
import { Learner } from "../../../assembly/portable/learner";
import { Reader } from "../../../assembly/portable/reader";
import { Simulation } from "../../../assembly/portable/simulation";
import type { Engine, SimulationKernel } from "../engine";
import { ReferenceAgent } from "./agents";
import { bernsteinIndices, hoeffdingIndices } from "./indices";
import { ScalarRandom } from "./random";
import { sampleCorrelated } from "./sampling";
import { exhaustiveSearch, hullSweep } from "./subset";

function simulation(numbers: Float64Array): SimulationKernel {
  const plan = new Reader(numbers);
  const learner = new Learner(plan, new ScalarRandom());
  const kernel = new Simulation(plan, learner, new Arms(plan, new ScalarRandom()));
  return {
    beginBlock: (firstRun, runs, curves) => kernel.beginBlock(firstRun, runs, curves),
    advance: (budget) => kernel.advance(budget),
    column: (column) => kernel.tally.column(column).slice(),
    fault: () => kernel.learner.reward.takeFault(),
  };
}

export const referenceEngine: Engine = {
  sampleCorrelated,
  hoeffdingIndices,
  bernsteinIndices,
  hullSweep,
  exhaustiveSearch,
  simulation,
  agent: (plan, seed) => new ReferenceAgent(plan, seed),
};
