import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { checkout, run } from "./commands.js";

const NO_BACKGROUND_CONNECTIONS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export async function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? (await run(checkout, "which", "chromium")).trim(),
    args: ["--disable-gpu", ...NO_BACKGROUND_CONNECTIONS],
  });
}

/** Opens `path` on a listening Vite server, and returns the `outcome` that the page's script leaves. */
export async function outcomeOf(server, path) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const crash = new Promise((_, reject) => page.on("pageerror", reject));
  const visit = async () => {
    await page.goto(new URL(path, server.resolvedUrls.local[0]).href);
    return page.evaluate(() => globalThis.outcome);
  };
  return Promise.race([visit(), crash]);
}
