// The page's main jobs in Firefox and WebKit, from disk and from a server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inCheckout, PAGE } from "../browser.js";
import { longerRooms, manyRooms } from "../levels.js";
import { serve } from "../server.js";
import { eventually, firefox, webkit } from "./drivers.js";

/** @import { Driver } from "./drivers.js" */

/** What a user does, by the little that both drivers offer. */
class User {
  /** @param {Driver} driver */
  constructor(driver) {
    this.driver = driver;
  }

  /** @param {string} [address] Without it, he reloads. */
  async open(address) {
    if (address) await this.driver.go(address);
    else {
      await this.holds("dispatchEvent(new Event('beforeunload', { cancelable: true }))", /true/);
      await this.driver.reload();
    }
    await this.holds("document.querySelector('#starting')?.textContent", /^undefined$/);
    await this.driver.read(`
      ["error", "unhandledrejection"].map((name) =>
        addEventListener(name, (event) => { window.mishap = event.reason ?? event.message; }))`);
  }

  /** @param {string} expression @param {RegExp} pattern */
  async holds(expression, pattern) {
    await eventually(async () => assert.match(await this.driver.read(expression), pattern));
    assert.equal(await this.driver.read("window.mishap"), "undefined");
  }

  /** @param {string} selector @param {RegExp} pattern */
  sees(selector, pattern) {
    return this.holds(`${shown(selector)}.map((it) => it.textContent)`, pattern);
  }

  /** Clicks the middle of the first that is shown. @param {string} selector */
  async click(selector) {
    const element = `${shown(selector)}[0]`;
    await eventually(() => this.driver.read(`${element}.scrollIntoView({ block: "center" })`));
    const box = JSON.parse(
      await this.driver.read(`JSON.stringify(${element}.getBoundingClientRect())`),
    );
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    const presses = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x, y }, ...presses];
    await this.driver.perform({ type: "pointer", id: "mouse", actions });
  }

  /** @param {string} letters */
  type(letters) {
    const strokes = (/** @type {string} */ value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.driver.perform({ type: "key", id: "keys", actions: [...letters].flatMap(strokes) });
  }

  /** @param {string} text */
  async openText(text) {
    await this.driver.read(`document.querySelector("#pasted").value = ${JSON.stringify(text)}`);
    await this.click("#open");
  }
}

/** @param {string} selector */
const shown = (selector) =>
  `[...document.querySelectorAll("${selector}")].filter((it) => it.getClientRects().length)`;

/** @param {User} user @param {string} address */
async function doMainJobs(user, address) {
  await user.open(address);
  await user.openText(longerRooms(3));
  await user.sees("#set-facts", /3 levels/);
  await user.click("#thumbnails button");
  await user.type("sddw");
  await user.sees(".status", /This position is lost/);
  await user.click("#rewind");
  await user.sees("#toast", /can still be won after move 3/);
  for (let push = 0; push < 2; push++) {
    await user.click("#hint");
    await user.sees(".status", /Push the marked box right/);
    await user.click("#hint");
    await user.holds("document.querySelector('[name=push]').value", new RegExp(`${push + 1}`));
  }
  await user.sees(".status", /Solved!/);

  // The second tab's win has to go to IndexedDB.
  const goBack = await user.driver.openTab();
  await user.open(address);
  await user.sees("#thumbnails button", /Room 1[^,]*Won/);
  await user.driver.read(`Storage.prototype.setItem = () => { throw Error("full"); }`);
  await user.click("#thumbnails button:nth-child(2)");
  await user.type("dddd");
  await user.sees(".status", /Solved!/);
  await goBack();
  await user.click("[value=levels]");
  await user.sees("#thumbnails button", /Won.*Won/);
  await user.open();
  await user.sees("#thumbnails button", /Won.*Won/);

  await user.click("#thumbnails button:nth-child(3)");
  await user.click("[value=solve]");
  await user.click("#solve");
  await user.sees(".status", /Solved in 4 pushes.*proven/);
  await user.click("[value=edit]");
  await user.sees(".status", /fewest pushes are proven/);
  await user.click(".brushes [value='$']");
  await user.click(".board");
  await user.sees(".status", /3 boxes and 2 goals/);
  await user.click("#forge-level");
  await user.sees(".status", /Solvable/);
  await user.open();
  await user.holds("document.querySelector('#edit .drafts select').length", /^3$/);
  await user.click("[value=one-box]");
  await user.sees(".status", /steps, proven fewest/);
  await user.click("[value=skywars]");
  await user.sees(".status", /It is proven/);

  // More changes of the history than WebKit allows.
  await user.click("[value=levels]");
  await user.openText(manyRooms(200));
  await user.click("#thumbnails button");
  await user.type("n".repeat(150));
  await user.sees("#title", /Room 151/);
  await user.holds("location.hash", /level=151/);
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  /** @param {string} address */
  const visit = (address) => launch((driver) => doMainJobs(new User(driver), address));
  test(`${name}, from disk`, () => visit(PAGE));
  test(`${name}, from a server`, () =>
    serve(inCheckout("target/web"), (address) => visit(`${address}index.html`)));
}
