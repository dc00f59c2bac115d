import { deserialize } from "node:v8";
import { expect, it } from "vitest";
import { run } from "./commands.js";
import { scenario } from "./consumer/scenario.js";
import { copyConsumer, requireInstalled } from "./installed.js";

const results = scenario(requireInstalled("semibandit/reference"));

it.each([
  ["by-import.js", "js"],
  ["by-require.cjs", "cjs"],
])("%s loads all three entries in its own format, and they give the same bits", async (script, extension) => {
  const printed = await run(copyConsumer(), process.execPath, script);
  expect(deserialize(Buffer.from(printed, "base64"))).toEqual({
    files: ["index", "reference", "node"].map((entry) => `${entry}.${extension}`),
    main: { engine: "wasm", results },
    reference: { engine: "reference", results },
    threaded: results.thompson,
  });
});
