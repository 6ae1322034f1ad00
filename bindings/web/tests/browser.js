// Chromium at the sizes that the tests use, and what a user does in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */

/** @param {string} path From the top of the checkout. */
export const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
/** The programs are taken from $PROGRAMS, or else target/debug. @param {string} name */
export const program = (name) => join(process.env.PROGRAMS ?? inCheckout("target/debug"), name);
export const PAGE = new URL("../../../target/web/index.html", import.meta.url).href;

/** One is light and one dark, so that axe-core sees both. */
export const DEVICES = /** @type {const} */ ({
  desktop: { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  phone: {
    viewport: { width: 360, height: 700 },
    colorScheme: "dark",
    isMobile: true,
    hasTouch: true,
  },
});

/** @param {string[]} args */
export function launch(args = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  const executablePath = process.env.CHROMIUM ?? `${execFileSync("sh", ["-c", search])}`.trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...args] });
}

/** Someone who has not been to the page before. */
export class Visitor {
  /** Errors in scripts, and requests for anything but the page. @type {string[]} */
  mishaps = [];
  /** What the page has asked him to confirm. @type {string[]} */
  questions = [];
  agrees = true;

  /** @param {Page} page @param {boolean} hasTouch */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    page.on("pageerror", (error) => this.mishaps.push(`${error.stack}`));
    page.on("console", (line) => line.type() === "error" && this.mishaps.push(line.text()));
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url()))
        this.mishaps.push(request.url());
    });
  }

  /**
   * @param {Browser} browser
   * @param {import("playwright-core").BrowserContextOptions} device
   * @param {(visitor: Visitor) => Promise<void>} visit
   */
  static async with(browser, device, visit) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ reducedMotion: "reduce", permissions, ...device });
    // Only a test that fails waits this long, but a busy machine is slow.
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 90) * 1000);
    try {
      const visitor = new Visitor(await context.newPage(), device.hasTouch ?? false);
      await visit(visitor);
      assert.deepEqual(visitor.mishaps, []);
    } finally {
      await context.close();
    }
  }

  /** Another tab of his. @param {string} address */
  async newTab(address = PAGE) {
    const tab = new Visitor(await this.page.context().newPage(), this.hasTouch);
    tab.mishaps = this.mishaps;
    await tab.open(address);
    return tab;
  }

  /** Someone else, with a browser of his own. @param {(friend: Visitor) => Promise<void>} visit */
  withFriend(visit) {
    const browser = this.page.context().browser();
    assert.ok(browser);
    return Visitor.with(browser, DEVICES.desktop, visit);
  }

  /** @param {string} address */
  async open(address = PAGE) {
    await this.page.goto(address);
    await this.page.waitForSelector("#starting", { state: "detached" });
  }

  /** Reloads, once the address has caught up. @param {RegExp} address */
  async reloadAt(address) {
    await this.page.waitForURL(address);
    await this.reload();
  }

  async reload() {
    await this.mayLeave();
    await this.page.reload();
    await this.page.waitForSelector("#starting", { state: "detached" });
  }

  /** Waits until the page would not ask him to stay. */
  async mayLeave() {
    await this.page.waitForFunction(() =>
      dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  /** Goes Back or Forward, if there is a place of the page to go to. @param {-1 | 1} step */
  async travel(step) {
    await this.page.evaluate(async (step) => {
      const { canGoBack, canGoForward } = Reflect.get(window, "navigation");
      if (!(step < 0 ? canGoBack : canGoForward)) return;
      const arrived = new Promise((resume) => addEventListener("popstate", resume, { once: true }));
      history.go(step);
      await arrived;
      await new Promise((resume) => setTimeout(resume));
    }, step);
  }

  /** @param {string} name @param {string | Buffer} content */
  async openFile(name, content) {
    const buffer = Buffer.from(content);
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });
    await this.sees("#sets", name);
  }

  /** Plays them by the keys. @param {string} moves */
  play(moves) {
    return this.type([...moves.toLowerCase()].map((it) => "awds"["lurd".indexOf(it)]).join(" "));
  }

  /** The moves that the player holds. */
  moves() {
    return this.page.inputValue("section:not([hidden]) .controls textarea");
  }

  /** The moves of each of his games on the level in Play. */
  async games() {
    await this.page.locator("#games").dispatchEvent("focus");
    const options = this.page.locator("#games option:enabled");
    return options.evaluateAll((all) => all.map((option) => `${option.getAttribute("value")}`));
  }

  /** What a button copies of each draft in the view. @param {string} button */
  async drafts(button) {
    const list = this.shown(".drafts select");
    const texts = [];
    const count = await list.locator("option").count();
    for (let index = 0; index < count; index++) {
      await list.selectOption({ index });
      texts.push(await this.copied(button));
    }
    return texts;
  }

  /** Fills localStorage to its last byte, or empties it of that. @param {boolean} isFull */
  fillStorage(isFull) {
    return this.page.evaluate((isFull) => {
      localStorage.removeItem("filling");
      for (let [length, step] = [0, 1 << 23]; isFull && step >= 1; step /= 2) {
        try {
          localStorage.setItem("filling", "x".repeat(length + step));
          length += step;
        } catch {}
      }
    }, isFull);
  }

  /** @param {string} selector */
  shown(selector) {
    return this.page.locator(selector).filter({ visible: true });
  }

  /** @param {string} name */
  async press(name) {
    // A tab behind another is drawn once a second, and a click waits for that.
    await this.page.bringToFront();
    const button = this.page.getByRole("button", { name, exact: true }).first();
    return this.hasTouch ? button.tap() : button.click();
  }

  /** @param {string} keys Parted by spaces. */
  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Waits for text. @param {string} selector @param {string | RegExp} hasText */
  async sees(selector, hasText) {
    const element = this.shown(selector);
    await element
      .filter({ hasText })
      .first()
      .waitFor()
      .catch(async () =>
        assert.fail(`${selector} has ${await element.allTextContents()}, not ${hasText}`),
      );
  }

  /** Waits until the counter and the slider both show a move. @param {number} move */
  async isAt(move) {
    await this.page.waitForFunction((move) => {
      const inputs = [...document.querySelectorAll("input")].filter((input) =>
        input.checkVisibility(),
      );
      return (
        inputs.filter(({ name, value }) => /move|slider/.test(name) && value === move).length === 2
      );
    }, `${move}`);
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.type("ControlOrMeta+v");
  }

  /** @param {string} button */
  async copied(button) {
    await this.page.evaluate(() => document.getElementById("toast")?.replaceChildren());
    await this.press(button);
    await this.sees("#toast", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string} button */
  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path());
  }

  /** Holds the first cell, and lets go on the last. @param {[number, number][]} cells Rows and columns. */
  drag(...cells) {
    return this.stroke(cells, 0.3);
  }

  /** @param {[number, number][]} cells @param {number} seconds From each to the next, by the touches' own times. */
  async stroke(cells, seconds) {
    await this.page.bringToFront();
    const board = this.shown(".board");
    await board.scrollIntoViewIfNeeded();
    const points = await board.evaluate((/** @type {SVGSVGElement} */ svg, cells) => {
      const middles = cells.map(([row, column]) => new DOMPoint(32 * column + 16, 32 * row + 16));
      return middles.map((point) =>
        point.matrixTransform(svg.getScreenCTM() ?? undefined).toJSON(),
      );
    }, cells);
    const session = await this.page.context().newCDPSession(this.page);
    // Not backdated: a browser stamps every touch from before the page was loaded with time 0.
    const began = Date.now() / 1000;
    for (const [index, { x, y }] of points.entries()) {
      if (this.hasTouch) {
        if (index) await this.page.waitForTimeout(1000 * seconds);
        await session.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [{ x, y }],
          timestamp: began + index * seconds,
        });
      } else {
        await this.page.mouse.move(x, y);
        if (index === 0) await this.page.mouse.down();
      }
    }
    if (this.hasTouch)
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    else await this.page.mouse.up();
  }

  /** Nothing that axe-core calls serious, and nothing wider than the window. */
  async checkAccessibility() {
    await this.page.evaluate(axe.source);
    const { violations } = /** @type {axe.AxeResults} */ (
      await this.page.evaluate("axe.run({ resultTypes: ['violations'] })")
    );
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
      [],
    );
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, this.page.viewportSize()?.width);
  }
}
