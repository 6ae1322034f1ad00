// Nothing that the user made is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PAGE } from "./browser.js";
import { pasteLevel, playFile } from "./jobs.js";
import { longerRooms, ROOM } from "./levels.js";
import { onDesktop } from "./suite.js";

/** @import { Visitor } from "./browser.js" */

/** @param {Visitor} visitor */
const marks = async (visitor) => {
  await visitor.sees("#thumbnails button", /box/);
  return visitor.page.locator("#thumbnails em").allTextContents();
};

onDesktop("a win outlasts another tab, and Save SOK has the work of both", async (visitor) => {
  await playFile(visitor, longerRooms(2));
  await visitor.mayLeave();
  const other = await visitor.newTab(visitor.page.url());
  await visitor.play("rRR");
  await other.play("ur");
  await other.type("n");
  await other.play("dd");
  await other.press("Levels");
  await other.sees("#thumbnails button", /Room 1.*2 pushes 3 moves.*Won/);
  await visitor.press("Levels");
  await visitor.sees("#thumbnails button", /Room 2.*Started/);
  assert.match(`${await visitor.saved("Save SOK")}`, /\nrRR\n+Won: yes.*\nur\n.*Room 2.*\nd\n/s);
  await visitor.reload();
  assert.deepEqual(await marks(visitor), ["Won", "Started"]);
});

onDesktop("Back and a step leave the long game whole", async (visitor) => {
  await playFile(visitor, longerRooms(2));
  const long = `urr${"lr".repeat(16)}`;
  await visitor.play(long.slice(0, 3));
  await visitor.type("n p");
  await visitor.play(long.slice(3));
  await visitor.travel(-1);
  await visitor.travel(-1);
  await visitor.isAt(3);
  await visitor.play("r");
  await visitor.reload();
  assert.deepEqual(await visitor.games(), ["urrr", long]);
  await visitor.page.selectOption("#games", long);
  await visitor.isAt(35);
});

onDesktop("a slip is not kept, but a game that was left is never shortened", async (visitor) => {
  await playFile(visitor, longerRooms(2));
  await visitor.type("w d d z z s r s d d");
  assert.deepEqual(await visitor.games(), ["drr", "ud"]);
  await visitor.type("r w s s z z d");
  assert.deepEqual(await visitor.games(), ["ur", "udd", "drr"]);
});

onDesktop("Forge, Edit a copy and a second tab each add a draft", async (visitor) => {
  await visitor.open(`${PAGE}#view=edit`);
  await visitor.drag([5, 1]);
  await visitor.page.waitForURL(/draft=/);
  const other = await visitor.newTab(visitor.page.url());
  await visitor.drag([5, 2]);
  await other.drag([5, 7]);
  const made = [await visitor.copied("Copy board"), await other.copied("Copy board")];
  await visitor.page.selectOption("#forge-size", "7 2");
  await visitor.press("Forge");
  await visitor.sees(".drafts :checked, .drafts select", /Draft · [3-7]×/);
  made.push(await visitor.copied("Copy board"));
  await visitor.press("Play");
  made.push(await visitor.copied("Copy board"));
  await visitor.press("Edit a copy");
  await visitor.reload();
  assert.deepEqual((await visitor.drafts("Copy board")).slice(0, -1).sort(), made.toSorted());

  await visitor.shown(".drafts select").selectOption({ index: 0 });
  for (const agrees of [false, true]) {
    visitor.agrees = agrees;
    await visitor.press("Delete");
    assert.equal(await visitor.shown(".drafts select").locator("option").count(), agrees ? 4 : 5);
  }
});

onDesktop("a stray paste costs no map", async (visitor) => {
  await visitor.open(`${PAGE}#view=one-box`);
  await visitor.page.fill("#map-text", "P*.O");
  await visitor.shown(".board").focus();
  await visitor.paste("milk, eggs");
  await visitor.sees(".status", "This is not a map");
  await visitor.page.focus("#map-text");
  await visitor.type("ControlOrMeta+a");
  await visitor.paste("bread and butter");
  await visitor.reloadAt(/bread/);
  const kept = ["bread and butter", "milk, eggs", "P*.O"];
  assert.deepEqual((await visitor.drafts("Copy map")).slice(0, -1), kept);
});

onDesktop("Remove asks first, and a level from a link is kept", async (visitor) => {
  await pasteLevel(visitor, `${ROOM}Title: Hall\nAuthor: Ann`);
  const link = await visitor.copied("Copy link");
  await visitor.press("Levels");
  visitor.agrees = false;
  await visitor.press("Remove");
  await visitor.reload();
  await visitor.sees("#thumbnails button", "Hall");
  assert.match(visitor.questions[0], /Remove “Hall”/);

  await visitor.withFriend(async (friend) => {
    await friend.open(link);
    await friend.sees("#level-facts", "Ann");
    await friend.open(PAGE);
    await friend.page.selectOption("#sets", "singles");
    await friend.sees("#thumbnails button", "Hall");
    assert.match(`${await friend.saved("Save SOK")}`, /Hall.*Author: Ann/s);
    await friend.press("Remove");
    await friend.sees("#thumbnails button", "Level 1");
    assert.equal(await friend.page.locator("#sets option").count(), 1);
  });
});

onDesktop("full storage: work goes elsewhere, or is held until there is room", async (visitor) => {
  const { page } = visitor;
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Reflect.set(window, "wasAskedToPersist", true);
  });
  await playFile(visitor, longerRooms(3));
  assert.ok(await page.evaluate("window.wasAskedToPersist"));
  await visitor.fillStorage(true);
  await visitor.play("rRR");
  await visitor.reload();

  await visitor.fillStorage(true);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  for (const moves of ["rRRR", "rRRRR"]) {
    await visitor.type("n");
    await visitor.play(moves);
    await visitor.sees("#unsaved", "will not store your latest work");
  }
  await visitor.checkAccessibility();
  assert.match(`${await visitor.saved("Save it now")}`, /\nrRRRR\n+Won/);
  assert.ok(await page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))"));
  await visitor.fillStorage(false);
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  await visitor.reload();
  await visitor.press("Levels");
  assert.deepEqual(await marks(visitor), ["Won", "Won", "Won"]);
});

onDesktop("Save SOK keeps a solution where a snapshot has the winning moves", async (visitor) => {
  await playFile(visitor, `${ROOM}\nSnapshot\nr*RR\n\n${longerRooms(2)}`);
  await visitor.isAt(1);
  await visitor.play("RR");
  await visitor.sees(".status", "Solved!");
  const saved = `${await visitor.saved("Save SOK")}`;
  assert.match(saved, /Snapshot\nr\*RR\n+Solution 3\/2\nrRR/);
});

onDesktop("a saved SOK shows its wins and games in another browser", async (visitor) => {
  await playFile(visitor, `${longerRooms(3)}Solution\nrRRRR\n`);
  await visitor.type("w s d d d n w d z");
  await visitor.press("Levels");
  const saved = await visitor.saved("Save SOK");
  await visitor.withFriend(async (friend) => {
    await friend.open();
    await friend.openFile("theirs.sok", saved);
    await friend.sees("#thumbnails button", /Room 1.*2 pushes 5 moves.*Won/);
    await friend.sees("#thumbnails button", /Room 3.*4 pushes 5 moves/);
    assert.deepEqual(await marks(friend), ["Won", "Started", ""]);
    assert.deepEqual(`${await friend.saved("Save SOK")}`, `${saved}`);
    await friend.page.click("[data-mark=Started]");
    await friend.isAt(1);
  });
});

for (const isFull of [false, true]) {
  onDesktop(
    `what e704fc2 stored opens whole${isFull ? ", in full storage" : ""}`,
    async (visitor) => {
      const { page } = visitor;
      // What the page of that release left in a browser after each kind of work.
      const stored = JSON.parse(
        readFileSync(new URL("stored/e704fc2.json", import.meta.url), "utf8"),
      );
      await visitor.open();
      await page.evaluate(async ({ localStorage: entries, files }) => {
        Object.assign(localStorage, entries);
        const opening = indexedDB.open("sokoban-1:");
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
        const transaction = opening.result.transaction("files", "readwrite");
        for (const [id, { latin1, encoding }] of Object.entries(files)) {
          const bytes = Uint8Array.from(`${latin1}`, (symbol) => symbol.charCodeAt(0));
          transaction.objectStore("files").put({ bytes, encoding }, id);
        }
        await new Promise((oncomplete) => Object.assign(transaction, { oncomplete }));
      }, stored);
      await visitor.fillStorage(isFull);
      await visitor.open();
      await visitor.reload();

      await visitor.sees("#thumbnails button", "Café déjà");
      const expected = ["Won", "Started", "Solved", "", "Started", "Won", "Solved"];
      assert.deepEqual(await marks(visitor), expected);
      const saved = `${await visitor.saved("Save SOK")}`;
      for (const moves of ["rRR", "urr*D", "RRR", "udRR", "u", "RR", "d", "L"])
        assert.ok(saved.includes(`\n${moves}\n`), `${moves} is not in ${saved}`);
      assert.match(saved, /proven fewest moves, version 0\.1\.0/);
      assert.match(saved, /proven fewest moves after move 1/);
      assert.match(saved, /unsolvable, the box at row 2, column 2/);

      await page.click("[data-mark=Started]");
      await visitor.isAt(3);
      await visitor.press("Solve");
      assert.equal(await page.inputValue("#objective"), "none");
      await visitor.press("Edit");
      assert.match((await visitor.drafts("Copy board")).join(), /^[^,]*\n## {6}#\n#{9}\n,[^,]*$/);
      await visitor.press("One box");
      await visitor.sees(".status", /^16 steps/);
      await visitor.press("Skywars");
      await visitor.sees(".status", /^3 blocks/);
      assert.deepEqual(
        await page.evaluate("Object.keys(localStorage).filter((it) => /-1:work/.test(it))"),
        [],
      );
    },
  );
}
