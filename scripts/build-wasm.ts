// Compiles assembly/ and inlines the binary, so that no loader needs a file or a fetch.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import { textOf } from "../src/engine/wasm/binary-text";

// Set-up code, which is not worth the bytes that inlining it costs. No pattern may match a field's
// accessor: identical accessors are merged, so that would turn hot loads and stores into calls.
const COLD = [
  "*#constructor",
  "*/Reader#f*",
  "*/Reader#integer*",
  "*Array#fill",
  "*Array#set<*",
  "*/Random#refill",
  "*/Random#start",
  "*/heap.alloc",
  "*/__alloc",
  "*#drawFrom",
  "*/variates/*",
  "*/math/exp*",
  "*#sample*",
  "*/Agent#*ave",
  "*/Agent#load*",
  "*/Tournament#restart",
  "*/Tournament#rebuild",
  "*#recordShape",
  "*/Maxima#set",
  "*/ImedSelector#*Of",
  "*/ImedSelector#layFloor",
  "*/Levels#fill",
];

const keepColdCodeApart = {
  afterCompile(module: binaryen.Module): void {
    for (const pattern of COLD) {
      binaryen.setPassArgument("no-inline", pattern);
      module.runPasses(["no-inline"]);
    }
  },
};

rmSync("dist", { recursive: true, force: true });
const { error } = await asc.main(process.argv.slice(2), {
  transforms: [keepColdCodeApart as Transform],
  stdout: process.stdout,
  stderr: process.stderr,
});
if (error) throw error;

const binary = textOf(readFileSync("dist/semibandit.wasm"));
writeFileSync("src/engine/wasm/binary.ts", `export const binary: string = ${JSON.stringify(binary)};\n`);
