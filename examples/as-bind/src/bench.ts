// Microseconds per call: through as-bind, through semibandit's raw memory, and in pure TypeScript.
import { cpus } from "node:os";
import * as rawMemory from "semibandit";
import * as reference from "semibandit/reference";
import { Bench } from "tinybench";
import * as asBind from "./kernels";

type Call = () => unknown;
type Workload = (kernels: asBind.Kernels) => Call;

/** Evenly scattered over (0, 1), the same every time. */
function scattered(length: number, step: number): Float64Array {
  return Float64Array.from({ length }, (_, i) => ((i + 1) * step) % 1);
}

function draws(size: number, rows: number): Workload {
  const input = { means: scattered(size, Math.SQRT2), into: new Uint8Array(size * rows), seed: 1, batch: 0 };
  return (kernels) => () => kernels.sampleCorrelated(input);
}

/** As in a simulation, one arm changes between calls. */
function indices(armCount: number): Workload {
  return (kernels) => {
    const counts = new Float64Array(armCount).fill(100);
    const sums = scattered(armCount, Math.SQRT2).map((mean) => Math.round(100 * mean));
    const into = new Float64Array(armCount);
    let round = 1;
    return () => {
      counts[round++ % armCount]++;
      kernels.ucbIndices({ policy: "ucb1", round, counts, sums, into });
    };
  };
}

function subset(size: number): Workload {
  const gradient = scattered(size, Math.PI).map((slope) => slope - 0.3);
  const input = { means: scattered(size, Math.SQRT2), gradient, method: "exhaustive" as const };
  return (kernels) => () => kernels.hardestSubset(input);
}

/** The median, which other processes disturb least. */
async function microseconds(call: Call): Promise<number> {
  const bench = new Bench({ time: 300, throws: true }).add("call", call);
  await bench.warmup();
  const [{ result }] = await bench.run();
  const samples = result?.samples ?? [];
  return Number((1000 * samples[samples.length >> 1]).toPrecision(3));
}

const WORKLOADS: Record<string, Workload> = {
  "sampleCorrelated, 1 row of 16": draws(16, 1),
  "sampleCorrelated, 16,384 rows of 64": draws(64, 16_384),
  "ucbIndices, 16 arms": indices(16),
  "ucbIndices, 65,536 arms": indices(65_536),
  "hardestSubset, exhaustive, K = 8": subset(8),
  "hardestSubset, exhaustive, K = 22": subset(22),
};

const table: Record<string, Record<string, number>> = {};
for (const [name, workload] of Object.entries(WORKLOADS)) {
  table[name] = {
    "as-bind": await microseconds(workload(asBind)),
    "raw memory": await microseconds(workload(rawMemory)),
    reference: await microseconds(workload(reference)),
  };
}
for (const length of [16, 65_536]) {
  const values = new Float64Array(length);
  table[`copying alone, ${length.toLocaleString("en")} numbers in and out`] = {
    "as-bind": await microseconds(() => asBind.roundTrip(values)),
  };
}

console.log(`Microseconds per call on ${cpus()[0].model}, Node ${process.version}`);
console.table(table);
