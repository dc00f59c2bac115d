import { bipartiteGraph, type Edge, type Graph, type PathGraph, pathGraph, treeGraph } from "./graphs";
import { LIMITS } from "./limits";
import type { CompiledReward } from "./reward";
import { whyNotMonotone } from "./reward-shape";
import {
  armCountSchema,
  armIndex,
  checkIndices,
  checkLength,
  list,
  type Schema,
  tagged,
  whole,
} from "./schema";

/** Which sets of arms can be played. In a graph, arm i is edge i. */
export type Actions =
  | { type: "single" }
  | { type: "topK"; size: number }
  | { type: "list"; sets: number[][] }
  | { type: "paths"; edges: Edge[]; source: number; target: number }
  | { type: "matching"; edges: Edge[] }
  | { type: "spanningTree"; edges: Edge[] }
  | { type: "maxCoverage"; size: number };

/** An action set that has been checked against its arms and reward. */
export type ActionSet = { maxSize: number } & (
  | { type: "single" }
  | { type: "topK"; size: number }
  | { type: "list"; sets: number[][] }
  | { type: "paths"; graph: PathGraph }
  | { type: "matching" | "spanningTree"; graph: Graph }
  | { type: "maxCoverage"; size: number; rows: number }
);

const node = whole(0, Number.MAX_SAFE_INTEGER);
const edges = list(list(node, 2, 2), 1, LIMITS.arms);
export const armListSchema = list(armIndex, 1, LIMITS.arms);

export const actionsSchema: Schema<Actions> = tagged({
  single: {},
  topK: { size: armCountSchema },
  list: { sets: list(armListSchema, 1, LIMITS.arms) },
  paths: { edges, source: node, target: node },
  matching: { edges },
  spanningTree: { edges },
  maxCoverage: { size: armCountSchema },
});

export function listOf(sets: number[][]): ActionSet {
  return { type: "list", sets, maxSize: sets.reduce((most, set) => Math.max(most, set.length), 0) };
}

export function singletons(armCount: number): number[][] {
  return Array.from({ length: armCount }, (_, arm) => [arm]);
}

function checkSize(size: number, most: number, of: string): void {
  if (size > most)
    throw new RangeError(`actions.size must be at most the number of ${of} (${most}), got ${size}`);
}

function checkSets(sets: number[][], armCount: number, blocks: number): void {
  const entries = sets.reduce((sum, set) => sum + set.length, 0);
  if (entries > LIMITS.listEntries) {
    throw new RangeError(`actions.sets must hold at most ${LIMITS.listEntries} arms in all, got ${entries}`);
  }
  sets.forEach((set, index) => {
    checkIndices(`actions.sets[${index}]`, set, armCount);
    if (set.length % blocks !== 0) {
      throw new RangeError(
        `actions.sets[${index}] must split into ${blocks} equal blocks, one per weight, got ${set.length} arms`,
      );
    }
  });
}

export function resolveActions(actions: Actions, armCount: number, reward: CompiledReward): ActionSet {
  const blocks = reward.weights.length;
  if ("edges" in actions) checkLength("actions.edges", actions.edges, armCount, "arm");
  if (blocks > 1 && actions.type !== "list" && actions.type !== "maxCoverage") {
    throw new RangeError(`a weightedSum reward needs list or maxCoverage actions, got ${actions.type}`);
  }
  switch (actions.type) {
    case "single":
      return { type: "single", maxSize: 1 };
    case "topK":
      checkSize(actions.size, armCount, "arms");
      return { ...actions, maxSize: actions.size };
    case "list":
      checkSets(actions.sets, armCount, blocks);
      return listOf(actions.sets);
    case "paths": {
      const graph = pathGraph(actions.edges, actions.source, actions.target);
      return { type: "paths", graph, maxSize: graph.maxSize };
    }
    case "maxCoverage":
      if (armCount % blocks !== 0) {
        throw new RangeError(`arms must fill rows of ${blocks}, one arm per weight, got ${armCount} arms`);
      }
      checkSize(actions.size, armCount / blocks, "rows");
      return { ...actions, rows: armCount / blocks, maxSize: actions.size * blocks };
    default: {
      const graph = (actions.type === "matching" ? bipartiteGraph : treeGraph)(actions.edges);
      return { type: actions.type, graph, maxSize: graph.maxSize };
    }
  }
}

/** Why the reward is not monotone on this set's actions, if that can be seen. */
export function whyNotMonotoneOn(actions: ActionSet, reward: CompiledReward): string | undefined {
  const sizes = actions.type === "list" ? new Set(actions.sets.map((set) => set.length)) : [actions.maxSize];
  for (const size of sizes) {
    const reason = whyNotMonotone(reward, size / reward.weights.length);
    if (reason) return reason;
  }
  return undefined;
}

/** The action set in a form whose oracle suits the reward; refuses a pair that has none. */
export function withOracleFor(actions: ActionSet, armCount: number, reward: CompiledReward): ActionSet {
  if (actions.type === "list") return actions;
  const needed = { paths: "linear", matching: "linear", maxCoverage: "coverage" }[actions.type as string];
  const reason = needed
    ? reward.builtIn !== needed && `it needs the ${needed} reward, got ${reward.label}`
    : whyNotMonotoneOn(actions, reward);
  if (!reason) return actions;
  if (actions.type === "single") return listOf(singletons(armCount));
  throw new RangeError(
    `the ${actions.type} oracle is not exact for this reward: ${reason}; write the actions out as a list`,
  );
}
