// Times the page against the native program, a level at a time and in turn, and times Stop.
//
//     npm run bench -- PROGRAM LEVELS

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { DEVICES, launch, Visitor } from "./browser.js";

const [program, file] = process.argv.slice(2);
/** Stop is timed on every level whose number this divides. */
const STOP_EVERY = 6;

/** The program's seconds for a first solution, if that is under one. @param {number} level */
function nativeSeconds(level) {
  const flags = "--optimize none --threads 1 --time-limit 1 --format json".split(" ");
  const { stdout } = spawnSync(program, ["solve", file, "--level", `${level}`, ...flags]);
  const { solution, seconds } = JSON.parse(`${stdout}`);
  return solution ? seconds : undefined;
}

/**
 * Clicks Solve or Stop in the page, and gives the seconds until the search has last changed what it
 * shows. After Stop, that is when the worker has ended its slice.
 */
async function clickAndTime() {
  const [button, status] = ["solve", "solve-status"].map((id) => document.getElementById(id));
  const began = performance.now();
  let last = began;
  const watcher = new MutationObserver(() => {
    last = performance.now();
  });
  watcher.observe(status?.parentElement ?? document, { subtree: true, childList: true });
  button?.click();
  while (status?.dataset.tone === "busy" || performance.now() - last < 300) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  watcher.disconnect();
  return (last - began) / 1000;
}

const browser = await launch();
await Visitor.with(browser, DEVICES.desktop, async (visitor) => {
  const { page } = visitor;
  await visitor.open();
  await page.setInputFiles("#file", file);
  await visitor.sees("#sets", basename(file));
  const count = Number.parseInt(`${await page.textContent("#set-facts")}`, 10);
  await visitor.press("Solve");
  await page.click("#limits summary");
  await page.selectOption("#workers", "1");
  let [levels, native, inPage, slowestStop] = [0, 0, 0, 0];
  for (let level = 1; level <= count; level++) {
    const seconds = nativeSeconds(level);
    if (seconds !== undefined) {
      await page.selectOption("#objective", "none");
      inPage += await page.evaluate(clickAndTime);
      assert.match(`${await page.textContent("#solve-status")}`, /^Solved in/);
      native += seconds;
      levels++;
    }
    if (level % STOP_EVERY === 0) {
      await page.selectOption("#objective", "moves");
      await page.click("#solve");
      await page.waitForTimeout(1000);
      slowestStop = Math.max(slowestStop, await page.evaluate(clickAndTime));
    }
    await page.locator("#next").dispatchEvent("click");
  }
  console.table({ levels, native, inPage, ratio: inPage / native, slowestStop });
}).finally(() => browser.close());
