// `semibandit/node`: simulations on worker threads.
import { type Policy, policySchema } from "../model/policies";
import { parse, record } from "../model/schema";
import { isCustomPolicy } from "../simulation/custom-policy";
import { Job, type RunsInput, runsFields, type SimulationResult } from "../simulation/job";
import { runPieces, shareable, type ThreadOptions, threadOptionsSchema } from "./pool";

export type { Progress, ThreadOptions } from "./pool";

const simulationSchema = record({ ...runsFields, policy: policySchema });

/** `simulate`, with its runs spread over threads. The result is the same, bit for bit. */
export async function simulate(
  input: RunsInput & { policy: Policy },
  options: ThreadOptions = {},
): Promise<SimulationResult> {
  if (isCustomPolicy(input?.policy)) {
    throw new TypeError(
      "policy must be a built-in one here, as code cannot move to another thread; use simulate from semibandit",
    );
  }
  const { policy, ...rest } = parse(simulationSchema, input);
  const job = new Job(rest);
  const plan = shareable(job.plan(policy));
  const reducer = job.reducer();
  const pieces = job.blocks.map((block) => ({ job, plan, block }));
  await runPieces(pieces, parse(threadOptionsSchema, options, "options"), {
    inOrder: (_, summary) => reducer.add(summary),
  });
  return job.result(policy, reducer);
}
