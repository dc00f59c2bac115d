import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";

const FOLDER = new URL("results/", import.meta.url);

export function save(name: string, contents: string): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(new URL(name, FOLDER), contents);
  console.log(`Wrote bench/results/${name}`);
}

export function saveJson(name: string, results: unknown): void {
  const machine = { processor: cpus()[0]?.model, cores: cpus().length, node: process.version };
  save(name, `${JSON.stringify({ formatVersion: 1, machine, results }, null, 1)}\n`);
}
