// `semibandit/reference`: the same names and the same bits, in pure TypeScript.
import { callsOn } from "./calls";
import { referenceEngine } from "./engine/reference";

export * from "./common";

export const engine: "wasm" | "reference" = "reference";

export const {
  hardestSubset,
  hardestMeans,
  lowerBounds,
  hardInstance,
  simulate,
  createAgent,
  restoreAgent,
  tryPolicy,
  sampleCorrelated,
  ucbIndices,
} = callsOn(referenceEngine);
