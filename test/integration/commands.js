import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** One of the checkout's development tools. */
export const tool = (name) => join(checkout, "node_modules", ".bin", name);

// Vitest sets NODE_ENV, which would turn a production build into a development one.
const env = { ...process.env, NODE_ENV: undefined };

/** Resolves to the command's output, or rejects with all that it printed. */
export async function run(cwd, command, ...words) {
  const { stdout } = await promisify(execFile)(command, words, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export const install = (cwd, source) => run(cwd, "npm", "install", "--prefer-offline", "--no-audit", source);

/** Makes `folder` a project whose one dependency is `source`. */
export function createProject(folder, source) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return install(folder, source);
}
