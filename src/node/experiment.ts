// Reads an experiment and checks every simulation in it, before any is run.
import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { hardInstance } from "../bounds/hard-instance";
import { hardestMeans } from "../bounds/hardest-means";
import { type LowerBounds, lowerBounds } from "../bounds/lower";
import { wasmEngine } from "../engine/wasm";
import { coverageProblem } from "../model/coverage";
import { canonicalJson } from "../model/formats";
import { type Policy, parametersOf } from "../model/policies";
import type { Problem } from "../model/problem";
import { checkLength, must, parse } from "../model/schema";
import { Job } from "../simulation/job";
import { readArmsTable } from "./arms-table";
import {
  EXPERIMENT_VERSION,
  type ExperimentFile,
  experimentSchema,
  type ProblemSource,
} from "./experiment-schema";
import { readText, within } from "./files";
import { type Piece, shareable } from "./pool";
import { type SweepPoint, sweepPoints } from "./sweep";

/** What tells one simulation of an experiment from the others. */
export interface CellInfo {
  /** The policy, as tables and figures name it. */
  label: string;
  /** The point of the sweep, by its number and its values. */
  point: number;
  values: Record<string, number>;
  /** For a hard-instance recipe. */
  lowerBounds?: LowerBounds;
}

export interface Cell {
  info: CellInfo;
  policy: Policy;
  job: Job;
  plan: Float64Array;
}

export interface CellPiece extends Piece {
  cell: number;
}

export interface Experiment {
  /** Self-contained: a table of arms has been read into it. */
  document: ExperimentFile;
  fingerprint: string;
  cells: Cell[];
  pieces: CellPiece[];
}

/** Runs and arms, over all simulations: their results must fit in one JSON text. */
const MAX_RESULT_NUMBERS = 2e7;

function required<Value>(value: Value | undefined, owner: string, field: string): Value {
  if (value === undefined) throw new TypeError(`${owner} lacks the field "${field}"`);
  return value;
}

function problemOf(source: ProblemSource, horizon: number): { problem: Problem; bounds?: LowerBounds } {
  if ("coverage" in source) {
    const size = required(source.coverage.size, "problem.coverage", "size");
    return { problem: within("problem.coverage", () => coverageProblem({ ...source.coverage, size })) };
  }
  if (!("hardInstance" in source)) {
    const { names, ...problem } = source;
    if (names) checkLength("problem.names", names, problem.arms.length, "arm");
    return { problem: problem as Problem };
  }
  const { size, best, means: given, ...recipe } = source.hardInstance;
  const armCount = required(recipe.armCount, "problem.hardInstance", "armCount");
  if (!given === !size)
    throw new TypeError('problem.hardInstance needs either "means" or "size", and not both');
  return within("problem.hardInstance", () => {
    const means = given ?? hardestMeans(wasmEngine, { reward: recipe.reward, size: size as number }).means;
    const input = { horizon, ...recipe, means, armCount };
    return {
      problem: hardInstance(wasmEngine, { ...input, best }),
      bounds: lowerBounds(wasmEngine, { ...input, horizon }),
    };
  });
}

/** Swept constants are left out, so that a policy has one label along the whole sweep. */
function labelsOf(policies: Policy[], swept: string[]): string[] {
  const labels = policies.map((policy, index) => {
    const { type, ...parameters } = parametersOf(policy);
    const shown = Object.entries(parameters).filter(
      ([name]) => !swept.includes(`${type}.${name}`) && !swept.includes(`policies.${index}.${name}`),
    );
    return shown.length > 0
      ? `${type} (${shown.map(([name, value]) => `${name} = ${value}`).join(", ")})`
      : type;
  });
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} #${index + 1}`,
  );
}

export function describePoint(values: Record<string, number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
}

function cellsAt({ values, document }: SweepPoint, point: number): Cell[] {
  const file = parse(experimentSchema, document);
  const horizon = required(file.horizon, "the experiment", "horizon");
  const { problem, bounds } = problemOf(file.problem, horizon);
  const job = within("problem", () => new Job({ problem, horizon, runs: file.runs, seed: file.seed }));
  const labels = labelsOf(file.policies, Object.keys(values));
  return file.policies.map((policy, index) => ({
    info: { label: labels[index], point, values, lowerBounds: bounds },
    policy,
    job,
    plan: shareable(within(`policies[${index}]`, () => job.plan(policy))),
  }));
}

export function fingerprintOf(document: unknown): string {
  return createHash("sha256").update(canonicalJson(document)).digest("hex");
}

function withDefaults({ $schema: _, ...fields }: Record<string, unknown>): Record<string, unknown> {
  return { formatVersion: EXPERIMENT_VERSION, runs: 1, seed: 0, ...fields };
}

/** The fields in which two experiments differ. */
export function differences(first: object, second: object): string[] {
  const [a, b] = [first, second].map((each) => withDefaults({ ...each }));
  return Object.keys({ ...a, ...b }).filter((field) => canonicalJson(a[field]) !== canonicalJson(b[field]));
}

/** `given` is what a file holds, with any table of arms already read into it. */
export function prepareExperiment(given: Record<string, unknown>): Experiment {
  const document = withDefaults(given);
  let numbers = 0;
  const cells = sweepPoints(document).flatMap((point, index) => {
    const place = describePoint(point.values);
    const atPoint = place ? within(`at ${place}`, () => cellsAt(point, index)) : cellsAt(point, index);
    for (const { job } of atPoint) numbers += job.runs + job.problem.armCount;
    if (numbers <= MAX_RESULT_NUMBERS) return atPoint;
    throw new RangeError(
      `runs plus arms, summed over policies and sweep points, must be at most ${MAX_RESULT_NUMBERS}`,
    );
  });
  const pieces = cells.flatMap(({ job, plan }, cell) =>
    job.blocks.map((block) => ({ job, plan, block, cell })),
  );
  return {
    document: document as unknown as ExperimentFile,
    fingerprint: fingerprintOf(document),
    cells,
    pieces,
  };
}

/** The file's contents. JSON is a subset of YAML, so one parser reads both. */
export function readExperimentFile(path: string): Record<string, unknown> {
  return within(path, () => {
    const parsed = parseDocument(readText(path), { merge: true });
    if (parsed.errors.length > 0)
      throw new Error(`not valid YAML or JSON: ${parsed.errors[0].message.replace(/:?\n.*/s, "")}`);
    const document: unknown = parsed.toJS();
    if (typeof document === "object" && document !== null && !Array.isArray(document))
      return document as Record<string, unknown>;
    throw new TypeError(
      `the experiment ${must("an object with problem, policies and horizon")({ input: document })}`,
    );
  });
}

/** Reads in the table that the problem names, relative to the experiment's file, or else `table` in its place. */
export function withArmsTable(
  document: Record<string, unknown>,
  file: string,
  table?: string,
): Record<string, unknown> {
  const problem = (document.problem ?? {}) as Record<string, unknown>;
  if (table === undefined) {
    if (typeof problem.arms !== "string") return document;
    return { ...document, problem: { ...problem, ...readArmsTable(resolve(dirname(file), problem.arms)) } };
  }
  if (problem.hardInstance || problem.coverage)
    throw new Error(
      `${file}: its problem is a recipe, which makes its own arms, so --arms cannot replace them`,
    );
  const { names: _, ...unnamed } = problem;
  return { ...document, problem: { ...unnamed, ...readArmsTable(table) } };
}
