// Runs blocks on a worker thread.
import { wasmEngine } from "../engine/wasm";
import { blockRunner } from "../simulation/job";
import type { Block } from "../simulation/schedule";
import type { BlockSummary } from "../simulation/summary";

export interface Task {
  /** Tasks with the same number have the same plan. */
  planNumber: number;
  plan: Float64Array;
  armCount: number;
  block: Block;
  /** Shared by all threads: the rounds played so far. */
  counter: BigInt64Array;
}

let current: { planNumber: number; run(block: Block): BlockSummary } | undefined;

export default function runTask({ planNumber, plan, armCount, block, counter }: Task): BlockSummary {
  if (current?.planNumber !== planNumber) {
    const count = (rounds: number): bigint => Atomics.add(counter, 0, BigInt(rounds));
    current = { planNumber, run: blockRunner(wasmEngine, plan, armCount, count) };
  }
  return current.run(block);
}
