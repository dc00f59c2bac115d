// Against the real Slurm that in-cluster.sh starts.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { fail, json, read, scratch, succeed } from "../command-line.js";

const experiment = {
  problem: { arms: [0.5, 0.45, 0.4, 0.3] },
  policies: ["thompson", "klUcb"],
  horizon: 1_000_000,
  runs: 48,
  seed: 5,
};

const slurm = (command, ...words) => execFileSync(command, words, { encoding: "utf8" });
const until = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 20 });
const isQueueEmpty = () => slurm("squeue", "--noheader") === "";

it("finishes, after one task is killed and submitted again, with the bits of one process", async () => {
  const folder = scratch({ "e.json": experiment });
  const name = `it's 100% $(touch stray) "a" %j`;
  const out = join(folder, name);
  const submit = (...options) =>
    json(folder, "slurm", "e.json", "--out", name, "--shards", "3", "--partition", "second", ...options);
  const savedBlocks = () =>
    Object.fromEntries(
      readdirSync(join(out, "blocks"))
        .filter((file) => file.endsWith(".json"))
        .map((file) => [file, statSync(join(out, "blocks", file)).mtimeMs]),
    );

  const first = submit("--time", "7", "--sbatch=--comment=a b; c", "--sbatch=--hold");
  expect(first.shards).toEqual([1, 2, 3]);
  const job = slurm("scontrol", "show", "job", first.arrayJob);
  for (const option of ["Partition=second", "TimeLimit=00:07:00", "Comment=a b; c"])
    expect(job).toContain(option);

  const impatient = submit();
  expect(impatient).toMatchObject({ shards: [], queued: [1, 2, 3] });
  slurm("scancel", impatient.mergeJob);

  // Task 2 runs alone, and is killed once it has saved something.
  slurm("scontrol", "release", `${first.arrayJob}_2`);
  await until(() => Object.keys(savedBlocks()).length > 0);
  slurm("scancel", "--full", "--signal=KILL", `${first.arrayJob}_2`);
  slurm("scontrol", "release", `${first.arrayJob}_1,${first.arrayJob}_3,${first.mergeJob}`);
  await until(isQueueEmpty);
  expect(read(out, "slurm/merge.log")).toMatch(/cannot merge .*: shard 2\/3 is missing\n/);
  expect(existsSync(join(out, "results.json"))).toBe(false);

  const kept = savedBlocks();
  expect(submit("--cpus-per-task", "2").shards).toEqual([2]);
  await until(isQueueEmpty);
  expect(savedBlocks()).toMatchObject(kept);
  expect(read(out, "slurm/shard-2.log")).toMatch(/Shard 2\/3 is finished: .* [1-9]\d* were already saved/);

  succeed(folder, "run", "e.json", "--out", "whole");
  for (const file of ["results.json", "report.html"])
    expect(read(out, file) === read(folder, "whole", file), file).toBe(true);
  expect(submit()).toEqual({ shards: [], queued: [], commands: [] });
  expect(readdirSync(folder, { recursive: true }).filter((file) => /(^|\/)stray$/.test(file))).toEqual([]);
});

it("passes on what sbatch refuses", () => {
  const folder = scratch({ "e.json": experiment });
  expect(fail(folder, "slurm", "e.json", "--out", "out", "--shards", "2", "--partition", "third")).toMatch(
    /sbatch failed: .*invalid partition/i,
  );
  expect(isQueueEmpty()).toBe(true);
});
