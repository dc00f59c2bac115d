import { createServer, preview } from "vite";
import { expect, it, onTestFinished } from "vitest";
import { outcomeOf } from "./chromium.js";
import { run, tool } from "./commands.js";
import { scenario } from "./consumer/scenario.js";
import { copyConsumer, requireInstalled } from "./installed.js";

const inNode = { engine: "wasm", results: scenario(requireInstalled("semibandit")) };

it("a production build gives Node's bits in a page and in a worker", async () => {
  const root = copyConsumer();
  await run(root, tool("vite"), "build");
  const server = await preview({ root, logLevel: "warn" });
  onTestFinished(() => server.close());
  expect(await outcomeOf(server, "/")).toEqual({ page: inNode, worker: inNode });
});

it("the development server gives Node's bits in a page and in a worker", async () => {
  const server = await createServer({ root: copyConsumer(), logLevel: "warn" });
  onTestFinished(() => server.close());
  await server.listen();
  expect(await outcomeOf(server, "/")).toEqual({ page: inNode, worker: inNode });
});
