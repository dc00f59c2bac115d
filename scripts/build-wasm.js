// Compiles assembly/ and inlines the binary, so that no loader needs a file or a fetch.
// It is written in hex, which gzips 13% smaller than base64.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

// Set-up code, which is not worth the bytes that inlining it costs.
const COLD = [
  "*#constructor",
  "*/Reader#*",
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
  "*/Maxima#*",
  "*/ImedSelector#*Of",
  "*/ImedSelector#layFloor",
  "*/Levels#fill",
];

const keepColdCodeApart = {
  afterCompile(module) {
    for (const pattern of COLD) {
      binaryen.setPassArgument("no-inline", pattern);
      module.runPasses(["no-inline"]);
    }
  },
};

rmSync("dist", { recursive: true, force: true });
const { error } = await asc.main(process.argv.slice(2), {
  transforms: [keepColdCodeApart],
  stdout: process.stdout,
  stderr: process.stderr,
});
if (error) throw error;

const binary = readFileSync("dist/semibandit.wasm").toString("hex");
writeFileSync("src/engine/wasm/binary.ts", `export const binary: string =\n  "${binary}";\n`);
