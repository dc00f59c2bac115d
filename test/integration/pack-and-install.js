import { mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout, createProject, run } from "./commands.js";

export default async function packAndInstall({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "semibandit-"));
  // Packing runs `prepare`, so the tarball is never a stale build.
  await run(checkout, "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  const project = join(scratch, "project");
  mkdirSync(project);
  await createProject(project, tarball);
  provide("scratch", scratch);
  provide("tarball", tarball);
  provide("project", project);
  return () => rm(scratch, { recursive: true, force: true });
}
