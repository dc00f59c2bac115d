import { expect, it } from "vitest";
import { run, tool } from "./commands.js";
import { project, tarball } from "./installed.js";

it("publint has no error, warning or suggestion", async () => {
  expect(await run(project, tool("publint"), "--strict", tarball)).toContain("All good!");
});

it("arethetypeswrong finds no problem with any exported path", async () => {
  expect(await run(project, tool("attw"), tarball)).toContain("No problems found");
});
