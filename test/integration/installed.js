import { cpSync, mkdtempSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { inject } from "vitest";

export const tarball = inject("tarball");
export const project = inject("project");

/** Loads from the project that installed the tarball. */
export const requireInstalled = createRequire(join(project, "package.json"));

/** An empty folder from which no package resolves. */
export const emptyFolder = () => mkdtempSync(join(inject("scratch"), "empty-"));

/** A copy of consumer/ inside `parent`, so that its imports resolve to what is installed there. */
export function copyConsumer(parent = project) {
  const folder = mkdtempSync(join(parent, "consumer-"));
  cpSync(new URL("consumer", import.meta.url), folder, { recursive: true });
  return folder;
}
