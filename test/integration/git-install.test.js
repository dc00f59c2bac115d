import { pathToFileURL } from "node:url";
import { deserialize } from "node:v8";
import { expect, it } from "vitest";
import { checkout, createProject, run } from "./commands.js";
import { scenario } from "./consumer/scenario.js";
import { copyConsumer, emptyFolder, requireInstalled } from "./installed.js";

/** A repository of one commit, so the checkout needs no history of its own. */
async function commitWorkingTree() {
  const repository = emptyFolder();
  const settings = ["user.name=semibandit", "user.email=", "commit.gpgSign=false"];
  const options = [`--git-dir=${repository}`, "--work-tree=.", ...settings.flatMap((each) => ["-c", each])];
  await run(repository, "git", "init", "--bare");
  await run(checkout, "git", ...options, "add", "--all");
  await run(checkout, "git", ...options, "commit", "--quiet", "--message", "Working tree");
  return repository;
}

it("an install from a git URL builds itself, and gives the tarball's bits", async () => {
  const repository = await commitWorkingTree();
  expect(await run(repository, "git", "ls-tree", "--name-only", "HEAD")).not.toMatch(/^dist$/m);

  const project = emptyFolder();
  await createProject(project, `git+${pathToFileURL(repository)}`);
  const printed = await run(copyConsumer(project), process.execPath, "by-import.js");
  const results = scenario(requireInstalled("semibandit"));
  expect(deserialize(Buffer.from(printed, "base64"))).toMatchObject({
    main: { engine: "wasm", results },
    threaded: results.thompson,
  });
});
