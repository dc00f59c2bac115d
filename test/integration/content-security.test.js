import { join } from "node:path";
import { build, preview } from "vite";
import { beforeAll, expect, it } from "vitest";
import { outcomeOf } from "./chromium.js";
import { scenario } from "./consumer/scenario.js";
import { copyConsumer, requireInstalled } from "./installed.js";

const results = scenario(requireInstalled("semibandit"));
const refusal = {
  name: "Error",
  message: expect.stringMatching(/semibandit\/reference.*'wasm-unsafe-eval'/),
};

let server;

beforeAll(async () => {
  const root = copyConsumer();
  const input = ["self-only.html", "wasm-allowed.html", "precompiled.html"].map((page) => join(root, page));
  await build({ root, logLevel: "warn", build: { rolldownOptions: { input } } });
  server = await preview({ root, logLevel: "warn" });
  return () => server.close();
});

it("under script-src 'self', the main entry names the ways out and the reference works", async () => {
  const { main, reference } = await outcomeOf(server, "self-only.html");
  expect(main).toEqual(refusal);
  expect(reference).toEqual({ engine: "reference", results });
});

it("with 'wasm-unsafe-eval', the main entry works, formulas included, though eval is forbidden", async () => {
  const { main, codeFromText } = await outcomeOf(server, "wasm-allowed.html");
  expect(codeFromText.name).toBe("EvalError");
  expect(main).toEqual({ engine: "wasm", results });
});

it("a precompiled module works where compiling is forbidden", async () => {
  expect(await outcomeOf(server, "precompiled.html")).toEqual({
    before: refusal,
    after: { engine: "wasm", results },
  });
});
