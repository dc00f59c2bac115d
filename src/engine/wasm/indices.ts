// The index kernels keep a memo from call to call, so they have a workspace of their own.
import type { Numbers } from "../../model/schema";
import type { Engine } from "../engine";
import { Workspace } from "./memory";

interface Buffers {
  armCount: number;
  /** The memo serves one rule: a Hoeffding weight, or 0 for Bernstein's. */
  weight: number;
  counts: number;
  sums: number;
  squares: number;
  memo: number;
  indices: number;
}

let space: Workspace;
let buffers: Buffers | undefined;

function buffersWith(counts: Numbers, sums: Numbers, weight: number): Buffers {
  const armCount = counts.length;
  space ??= new Workspace();
  if (buffers?.armCount !== armCount || buffers.weight !== weight) {
    const { exports } = space;
    exports.rewind();
    // With a 0 for the spare lane.
    const column = (): number => exports.allocateZeros((armCount + 1) * Float64Array.BYTES_PER_ELEMENT);
    const memo = exports.allocateZeros(exports.memoBytes(armCount));
    buffers = {
      armCount,
      weight,
      counts: column(),
      sums: column(),
      squares: column(),
      memo,
      indices: column(),
    };
  }
  space.write(buffers.counts, counts);
  space.write(buffers.sums, sums);
  return buffers;
}

export const hoeffdingIndices: Engine["hoeffdingIndices"] = (
  givenCounts,
  givenSums,
  level,
  weight,
  cap,
  into,
) => {
  const { counts, sums, armCount, memo, indices } = buffersWith(givenCounts, givenSums, weight);
  if (!space.exports.hoeffdingIndices(counts, sums, armCount, level, weight, 0, cap, Infinity, memo, indices))
    return false;
  space.copyOut(indices, into);
  return true;
};

export const bernsteinIndices: Engine["bernsteinIndices"] = (
  givenCounts,
  givenSums,
  givenSquares,
  level,
  into,
) => {
  const { counts, sums, squares, armCount, memo, indices } = buffersWith(givenCounts, givenSums, 0);
  space.write(squares, givenSquares);
  if (!space.exports.bernsteinIndices(counts, sums, squares, armCount, level, Infinity, memo, indices))
    return false;
  space.copyOut(indices, into);
  return true;
};
