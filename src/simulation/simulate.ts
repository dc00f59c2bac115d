import type { Engine } from "../engine/engine";
import { type Policy, policySchema } from "../model/policies";
import { parse, record } from "../model/schema";
import { blockRunner, Job, type RunsInput, runsFields, type SimulationResult } from "./job";

export interface SimulationInput extends RunsInput {
  policy: Policy;
}

export const simulationSchema = record({ ...runsFields, policy: policySchema });

export function simulate(engine: Engine, input: SimulationInput): SimulationResult {
  const checked = parse(simulationSchema, input);
  const job = new Job(checked);
  const run = blockRunner(engine, job.plan(checked.policy), job.problem.armCount);
  const reducer = job.reducer();
  for (const block of job.blocks) reducer.add(run(block));
  return job.result(checked.policy, reducer);
}
