// Compiles assembly/ and inlines the binary as base64, so that no loader needs a file or a fetch.
import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const { error } = await asc.main(process.argv.slice(2), {
  stdout: process.stdout,
  stderr: process.stderr,
});
if (error) throw error;

const binary = readFileSync("build/semibandit.wasm").toString("base64");
writeFileSync("src/engine/wasm/binary.ts", `export const binary: string =\n  "${binary}";\n`);
