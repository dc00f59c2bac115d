// Three of semibandit's calls, rebuilt on as-bind. They check far less of their input than the library does.
import { readFileSync } from "node:fs";
import { instantiateSync } from "as-bind/dist/as-bind.cjs.js";

/** The exports of assembly/index.ts. An array that they return is a view, good until the next call. */
interface Exports {
  sampleRows(means: Float64Array, rows: number, seed: number, batch: number): Uint8Array;
  ucb1Indices(counts: Float64Array, sums: Float64Array, round: number): Float64Array;
  bcUcbIndices(counts: Float64Array, sums: Float64Array, round: number): Float64Array;
  hullThresholds(rises: Float64Array, shifts: Float64Array, price: number): Float64Array;
  bestMask(rises: Float64Array, shifts: Float64Array): number;
  echo(values: Float64Array): Float64Array;
}

interface SampleInput {
  means: Float64Array;
  into: Uint8Array;
  seed: number;
  batch: number;
}

interface IndicesInput {
  policy: "ucb1" | "bcUcb";
  round: number;
  counts: Float64Array;
  sums: Float64Array;
  into: Float64Array;
}

interface SubsetInput {
  /** Strictly between 0 and 1. */
  means: Float64Array;
  /** With no zeros. */
  gradient: Float64Array;
  method?: "hull" | "exhaustive";
}

interface Subset {
  value: number;
  shared: number[];
}

/** What this module, `semibandit` and `semibandit/reference` have in common. */
export interface Kernels {
  sampleCorrelated(input: SampleInput): Uint8Array;
  ucbIndices(input: IndicesInput): Float64Array;
  hardestSubset(input: SubsetInput): Subset;
}

const EXHAUSTIVE_LIMIT = 30;

const binary = readFileSync(new URL("../build/kernels.wasm", import.meta.url));
const { exports: bound } = instantiateSync<Exports>(binary, {});

export function sampleCorrelated({ means, into, seed, batch }: SampleInput): Uint8Array {
  const rows = into.length / means.length;
  if (!Number.isInteger(rows)) throw new RangeError("into must hold whole rows, of one entry per mean");
  into.set(bound.sampleRows(means, rows, seed, batch).subarray(0, into.length));
  return into;
}

export function ucbIndices({ policy, round, counts, sums, into }: IndicesInput): Float64Array {
  if (sums.length !== counts.length) throw new RangeError("sums must have one entry per count");
  const indices = bound[`${policy}Indices`](counts, sums, round);
  if (indices.length === 0) throw new RangeError(`counts and sums must be possible under ${policy}`);
  into.set(indices.subarray(0, counts.length));
  return into;
}

/** γ̃² / K_I, where `members` are the arms outside I, in order of mean. */
function ratioOf(members: number[], rises: Float64Array, shifts: Float64Array): number {
  let value = 0;
  let earlier = 0;
  for (const j of members) {
    value += shifts[j] * (rises[j] + 2 * earlier);
    earlier += rises[j];
  }
  return value / members.length;
}

/** Dinkelbach's iteration: price an arm at the best ratio so far, until no set profits. */
function hullSearch(rises: Float64Array, shifts: Float64Array): number[] {
  let best = [...rises.keys()].filter((j) => Math.sign(rises[j]) === Math.sign(rises[0]));
  while (true) {
    const price = ratioOf(best, rises, shifts);
    const thresholds = bound.hullThresholds(rises, shifts, price);
    const members: number[] = [];
    for (let j = rises.length - 1, later = 0; j >= 0; j--) {
      if (shifts[j] > 0 ? later <= thresholds[j] : later >= thresholds[j]) continue;
      members.push(j);
      later += shifts[j];
    }
    if (!(ratioOf(members.reverse(), rises, shifts) > price)) return best;
    best = members;
  }
}

function exhaustiveSearch(rises: Float64Array, shifts: Float64Array): number[] {
  if (rises.length > EXHAUSTIVE_LIMIT) {
    throw new RangeError(`means must have at most ${EXHAUSTIVE_LIMIT} entries, got ${rises.length}`);
  }
  const mask = bound.bestMask(rises, shifts);
  return [...rises.keys()].filter((j) => (mask >> j) & 1);
}

export function hardestSubset({ means, gradient, method }: SubsetInput): Subset {
  const arms = [...means.keys()];
  const byMean = [...arms].sort((i, j) => means[i] - means[j]);
  const rises = new Float64Array(byMean.map((arm) => gradient[arm] * means[arm]));
  const shifts = new Float64Array(byMean.map((arm) => gradient[arm] * (1 - means[arm])));
  if (arms.length === 0 || !rises.every((rise, j) => rise * shifts[j] > 0)) {
    throw new RangeError("means must lie strictly between 0 and 1, each with a non-zero gradient");
  }
  const members = (method === "exhaustive" ? exhaustiveSearch : hullSearch)(rises, shifts);
  const outside = new Set(members.map((j) => byMean[j]));
  return { value: ratioOf(members, rises, shifts), shared: arms.filter((arm) => !outside.has(arm)) };
}

/** Copies `values` into the module and back, with no work in between. */
export function roundTrip(values: Float64Array): void {
  values.set(bound.echo(values));
}
