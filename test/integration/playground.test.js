// The playground as a visitor meets it: served by Vite, in Chromium.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { hardestMeans, hardInstance, lowerBounds, simulate } from "semibandit";
import { createServer } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { launchChromium } from "./chromium.js";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const SHORT = { horizon: 2000, runs: 4 };
const POLICIES = { CUCB: "cucb", "BC-UCB": "bcUcb", Thompson: "thompson", "KL-UCB": "klUcb" };
let cacheDir, server, browser, page, mishaps;

beforeAll(async () => {
  // An empty cache, as on a first `npm run playground`.
  cacheDir = await mkdtemp(join(tmpdir(), "semibandit-playground-"));
  const root = fileURLToPath(new URL("../../examples/playground", import.meta.url));
  server = await createServer({ root, cacheDir, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(cacheDir, { recursive: true });
});

beforeEach(async () => {
  const [address] = server.resolvedUrls.local;
  mishaps = [];
  page = await browser.newPage();
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || mishaps.push(request.url()));
  await page.goto(address);
  page.on("load", () => mishaps.push("the page reloaded"));
  await page.getByText("Horizon, runs and means").click();
});

afterEach(async () => {
  await page.close();
  expect(mishaps).toEqual([]);
});

async function fill(fields) {
  for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, String(value));
}

const settled = () => page.waitForSelector("#results[data-state=settled]");
const textOf = (selector) => page.innerText(selector);
const countOf = (selector) => page.locator(selector).count();

async function ask(fields) {
  await fill({ ...SHORT, ...fields });
  await settled();
}

/** The page shows four significant digits. */
async function expectNumber(selector, expected) {
  const shown = Number.parseFloat((await textOf(selector)).replaceAll(",", ""));
  expect(shown / expected, selector).toBeCloseTo(1, 3);
}

test("the linear reward's bounds are their closed forms", async () => {
  const [size, armCount, gap] = [4, 40, 0.2];
  await ask({ reward: "linear", size, armCount, gap });

  const hardness = size / 4;
  const lowered = 0.5 - gap / size;
  const divergence = lowered * Math.log(2 * lowered) + (1 - lowered) * Math.log(2 * (1 - lowered));
  await expectNumber("#problemDependent .value", ((armCount - 2 * size) * hardness) / (8 * gap));
  await expectNumber(
    "#problemIndependent .value",
    Math.sqrt(hardness * SHORT.horizon * (armCount - size)) / 32,
  );
  await expectNumber("#instanceConstant .value", ((armCount / size - 1) * gap) / divergence);
  expect(await textOf("#problemDependent .badge")).toBe("established");
  expect(await textOf("#bounds h3:has(+ dl #problemDependent)")).toContain("Asymptotic");
  expect(await textOf("#instance-summary")).toContain("10 actions share no arms");
  expect(await textOf("#instance-key")).toContain("0.45, 0.45, 0.45, 0.45");
});

test("a formula's bounds, instance and regrets are those that Node computes", async () => {
  const [reward, size, armCount, gap] = ["1 - exp(-sum(x^2))", 5, 13, 0.05];
  await ask({ reward, size, armCount, gap });

  const input = {
    reward,
    means: hardestMeans({ reward, size }).means,
    armCount,
    gap,
    horizon: SHORT.horizon,
  };
  const bounds = lowerBounds(input);
  for (const field of ["problemDependent", "instanceConstant", "horizonBound"])
    await expectNumber(`#${field} .value`, bounds[field]);
  expect(await textOf("#problemIndependent .note")).toBe("Needs m ≥ 3K = 15, got 13.");

  const problem = hardInstance(input);
  expect(await countOf("#actions-figure rect")).toBe(problem.actions.sets.flat().length);
  expect(await countOf("#means-figure rect")).toBe(2 * size - bounds.shared.length);
  for (const [name, policy] of Object.entries(POLICIES)) {
    const { meanRegret } = simulate({ problem, policy, ...SHORT });
    await expectNumber(`#regret-rows th:text-is("${name}") + td`, meanRegret.at(-1));
  }
});

test("every policy gets a curve and a band", async () => {
  await ask({ reward: "coverage" });
  const heights = await page.$$eval(".curve path, .band path", (paths) =>
    paths.map((path) => path.getBBox().height),
  );
  expect(heights).toHaveLength(2 * Object.keys(POLICIES).length);
  expect(Math.min(...heights)).toBeGreaterThan(10);
  expect(await textOf("#regret-rows")).toContain("Lemma 7, asymptotic");
});

test("given means replace the hardest ones, and must number K", async () => {
  await ask({ reward: "linear", size: 2, armCount: 12, gap: 0.1, means: "0.2, 0.2" });
  await expectNumber("#problemDependent .value", ((12 - 4) * (2 * 0.2 * 0.8)) / (8 * 0.1));
  await ask({ size: 3 });
  expect(await textOf("#faults")).toBe("There must be K = 3 means, got 2.");
  expect(await page.isVisible("#bounds")).toBe(false);
});

test("a formula with markup in it is reported as text, and the old results go", async () => {
  await ask({ reward: "linear" });
  const reward = "sum(x) <img src=x onerror=alert(1)>";
  await ask({ reward });

  expect(await textOf("#faults p")).toContain(`"${reward}" has an error at column 8`);
  expect(await textOf("#faults pre")).toBe(reward);
  expect(await textOf("#faults mark")).toBe("<");
  expect(await countOf("img")).toBe(0);
  expect(await page.getAttribute("#reward", "aria-invalid")).toBe("true");
  expect(await countOf("section:visible")).toBe(0);
});

test("an infeasible gap names the largest feasible one, which a key press takes", async () => {
  await ask({ reward: "expQuadratic", gap: 0.9 });
  // From means (½, ½, 0, 0) down to zeros the reward falls by 1 − e^(−½) = 0.39347.
  expect(await textOf("#faults p")).toContain("the largest feasible gap is 0.3934");
  expect(await textOf("#problemDependent .badge")).toBe("not established");
  expect(await textOf("#instanceConstant .note")).toContain("not feasible");
  expect(await page.isVisible("#regret")).toBe(false);

  await page.press("#gap", "Tab");
  await page.keyboard.press("Enter");
  await settled();
  expect(await textOf("#faults")).toBe("");
  expect(await page.isVisible("#regret")).toBe(true);
});

test("a preset that is not monotone runs Thompson sampling alone, and says why", async () => {
  await fill(SHORT);
  await page.getByRole("button", { name: "Σx(1 − x)" }).press("Enter");
  await settled();
  expect(await textOf("#faults")).toMatch(/^CUCB, BC-UCB and KL-UCB cannot run: .* is not monotone/);
  expect(await countOf(".curve path")).toBe(1);
});

test("curves appear one by one", async () => {
  await ask({ reward: "linear" });
  const curveCounts = await page.evaluateHandle(() => {
    const counts = [];
    const record = () => counts.push(document.querySelectorAll(".curve").length);
    new MutationObserver(record).observe(document.querySelector("#regret-figure"), { childList: true });
    return counts;
  });
  await ask({ reward: "coverage" });
  expect((await curveCounts.jsonValue()).slice(-5)).toEqual([0, 1, 2, 3, 4]);
});

test("a new input ends a computation that would take hours, and dims what it showed", async () => {
  await fill({ reward: "linear", horizon: 1e9, runs: 1000 });
  await page.waitForSelector("#results[data-state=running]");
  const opacity = await page.evaluate(() => {
    document.querySelector("#presets [value=coverage]").click();
    return Number(getComputedStyle(document.querySelector("#results")).opacity);
  });
  expect(opacity).toBeLessThan(0.5);

  await ask({ size: 3, armCount: 22, gap: 0.1 });
  await expectNumber("#problemDependent .value", ((22 - 6) * 0.25) / (8 * 0.1));
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
});

test("nothing overflows a phone's screen", async () => {
  await page.setViewportSize({ width: 320, height: 640 });
  await ask({ reward: "linear", size: 30, armCount: 300 });
  expect(await page.isVisible("#means-figure svg")).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
