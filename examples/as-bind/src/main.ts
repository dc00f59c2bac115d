import * as kernels from "./kernels";
import { type Experiment, simulate } from "./simulator";

const experiment: Experiment = {
  means: [0.01, 0.4, 0.5, 0.6, 0.99],
  actionCount: 5,
  gap: 0.3,
  horizon: 50_000,
  seed: 1,
};

console.log(JSON.stringify({ experiment, outcome: simulate(kernels, experiment) }));
