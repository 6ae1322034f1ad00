// Random use in two tabs. `SEEDS=1-50` tries more.

import assert from "node:assert/strict";
import { playFile } from "./jobs.js";
import { longerRooms } from "./levels.js";
import { onDesktop } from "./suite.js";

/** @import { Visitor } from "./browser.js" */

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.SEEDS ?? "1").split("-").map(Number);
const [ROOMS, ACTIONS] = [3, 70];

/** A linear congruential generator, of whole numbers below a bound. @param {number} seed */
function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (/** @type {number} */ bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** What the user may count on, as he sees it from outside the page. */
class Promises {
  /** @type {{ room: string, moves: string, isWin: boolean }[]} */
  games = [];
  /** @type {Set<string>} */
  drafts = new Set();
  /** @type {Set<string>} */
  maps = new Set();
}

/** One tab, and the things that the user does in it. */
class Tab {
  /** The game that he has made here. It is promised once he leaves it. @type {Promises["games"][0] | undefined} */
  #game;
  #visitor;
  #promises;
  #random;

  /** @param {Visitor} visitor @param {Promises} promises @param {(bound: number) => number} random */
  constructor(visitor, promises, random) {
    this.#visitor = visitor;
    this.#promises = promises;
    this.#random = random;
  }

  async act() {
    const visitor = this.#visitor;
    await visitor.page.bringToFront();
    /** @type {(act: () => Promise<unknown>) => () => Promise<unknown>} */
    const leaving = (act) => () => this.leave().then(act);
    const step = () => this.#step();
    const actions = [
      ...Array(5).fill(step),
      leaving(() => this.#win()),
      leaving(() => this.#go("Play").then(() => visitor.type("np"[this.#random(2)]))),
      leaving(() => visitor.travel(-1)),
      leaving(() => visitor.travel(-1).then(() => visitor.travel(-1))),
      leaving(() => visitor.travel(1)),
      leaving(() => visitor.reload()),
      leaving(() => this.#paint()),
      leaving(() => this.#paint()),
      leaving(() => this.#go("Play").then(() => visitor.press("Edit a copy"))),
      leaving(() => this.#pasteMap()),
      () => visitor.fillStorage(this.#random(3) > 0),
    ];
    await actions[this.#random(actions.length)]();
  }

  async leave() {
    if (this.#game) this.#promises.games.push(this.#game);
    this.#game = undefined;
  }

  /** @param {string} view */
  async #go(view) {
    await this.#visitor.page.click(`#tabs :text-is("${view}")`);
    await this.#visitor.shown(".board").focus();
  }

  async #played() {
    const { page } = this.#visitor;
    const moves = await this.#visitor.moves();
    const isWin = (await page.getAttribute("#stage", "data-outcome")) === "won";
    return { room: `${await page.textContent("#title")}`, moves, isWin };
  }

  async #step() {
    await this.#go("Play");
    for (let left = 1 + this.#random(8); left > 0; left--) {
      await this.#visitor.type("wasdwasdz"[this.#random(9)]);
      this.#game = await this.#played();
      if (this.#game.isWin) return this.leave();
    }
  }

  async #win() {
    await this.#go("Play");
    await this.#visitor.type("r");
    await this.#visitor.play(["", "ud", "du", "udud"][this.#random(4)] + "r".repeat(2 + ROOMS));
    this.#game = await this.#played();
    assert.ok(this.#game.isWin);
    await this.leave();
  }

  async #paint() {
    await this.#go("Edit");
    const before = await this.#visitor.copied("Copy board");
    await this.#visitor.shown(".board").focus();
    await this.#visitor.type(`${1 + this.#random(4)}`);
    await this.#visitor.drag([1 + this.#random(3), 1 + this.#random(5)]);
    this.#promises.drafts.delete(before);
    this.#promises.drafts.add(await this.#visitor.copied("Copy board"));
  }

  async #pasteMap() {
    await this.#go("One box");
    const map = `P*${".".repeat(this.#random(30))}O`;
    await this.#visitor.paste(map);
    await this.#visitor.page.waitForURL((url) => url.hash.includes(`map=${map}`));
    this.#promises.maps.add(map);
  }
}

/** @param {Visitor} visitor A tab that has just been opened. @param {Promises} promises */
async function checkKept(visitor, { games, drafts, maps }) {
  await visitor.page.selectOption("#sets", { label: "mine.sok" });
  await visitor.sees("#thumbnails button", "Room 1");
  const cards = await visitor.page.locator("#thumbnails button").allTextContents();
  await visitor.page.click("#thumbnails button");
  for (const card of cards) {
    const kept = await visitor.games();
    for (const { room, moves, isWin } of games.filter(({ room }) => card.startsWith(room))) {
      const isKept = kept.some((game) => game.startsWith(moves)) || moves === "";
      assert.ok(isKept, `${room} has lost ${moves}, and has ${kept}`);
      assert.ok(!isWin || card.endsWith("Won"), `${room} has lost its win`);
    }
    await visitor.type("n");
  }
  await visitor.press("Edit");
  const keptDrafts = await visitor.drafts("Copy board");
  await visitor.press("One box");
  const keptMaps = await visitor.drafts("Copy map");
  const lost = [...drafts, ...maps].filter((it) => ![...keptDrafts, ...keptMaps].includes(it));
  assert.deepEqual(lost, []);
}

for (let seed = FIRST_SEED; seed <= LAST_SEED; seed++) {
  onDesktop(`two tabs lose no win, game or draft (seed ${seed})`, async (visitor) => {
    const [random, promises] = [randomFrom(seed), new Promises()];
    await playFile(visitor, longerRooms(ROOMS));
    await visitor.mayLeave();
    const visitors = [visitor, await visitor.newTab(visitor.page.url())];
    const tabs = visitors.map((it) => new Tab(it, promises, random));
    for (let done = 0; done < ACTIONS; done++) await tabs[random(2)].act();
    for (const tab of tabs) await tab.leave();
    for (const it of visitors) await it.mayLeave();
    assert.ok(promises.games.length > 5 && promises.drafts.size > 0);
    await checkKept(await visitor.newTab(), promises);
  });
}
