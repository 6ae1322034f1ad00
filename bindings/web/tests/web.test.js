// The page that `cargo xtask web` writes, opened from its file.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { DEVICES, launch, PAGE, Visitor } from "./browser.js";
import { pasteLevel, solveWith } from "./jobs.js";
import { MARKUP, manyRooms, ROOM, STOREHOUSE } from "./levels.js";
import { checkLongMap, checkPlayer } from "./player.js";
import { onDesktop, onEachDevice } from "./suite.js";

test("the file is under 4 MB", () => assert.ok(statSync(new URL(PAGE)).size < 4e6));

onEachDevice("open: errors, files and 10,000 levels", async (visitor) => {
  const { page } = visitor;
  await visitor.open();
  await visitor.sees("#thumbnails button", "Level 1");
  await page.fill("#pasted", "#####\n#@$.#\n## ##\n");
  await visitor.press("Open");
  await visitor.sees("#open-fault", /Line 3, column 3: the wall is open.*3 \| ## ##/s);
  assert.equal(await page.evaluate(() => `${getSelection()}`), "## ##");
  await visitor.checkAccessibility();

  const russian = Buffer.from([
    0xd1, 0xea, 0xeb, 0xe0, 0xe4, 0x20, 0xf3, 0x20, 0xf0, 0xe5, 0xea, 0xe8,
  ]);
  const buffer = Buffer.concat([
    Buffer.from(`${ROOM}Title: `),
    russian,
    Buffer.from("\n\n####\n#@$#\n####\n\n#####\n#@$.#\n#~ ?#\n#####\n"),
  ]);
  await page.setInputFiles("#file", { name: "<b>.sok", mimeType: "text/plain", buffer });
  await visitor.sees("#thumbnails button", "Склад у реки");
  await visitor.sees("#set-facts", "3 levels · 2 not valid");
  await page.click("[data-mark='Not valid']");
  await visitor.sees("#level-fault", "1 box and 0 goals");
  await page.goBack();

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "rooms.sok"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, manyRooms(10_000));
  await visitor.sees("#set-facts", "10,000 levels");
  await page.fill("#find-level", "9999");
  await visitor.type("Enter n");
  await visitor.sees("#thumbnails [aria-current]", "Room 10000");
  assert.ok((await page.locator("#thumbnails button").count()) <= 240);
  await visitor.type("Enter");
  await visitor.reloadAt(/view=play.*level=10000/);
  await visitor.sees("#level-facts", "10,000 of 10,000");
  await visitor.press("Levels");
  await visitor.press("Remove");
  await visitor.sees("#thumbnails button", "Level 1");
  assert.deepEqual(await page.locator("#sets option").allTextContents(), [
    "Our graded levels",
    "<b>.sok",
  ]);
});

onEachDevice("the player", async (visitor) => {
  await visitor.open();
  await visitor.paste(manyRooms(3));
  await visitor.sees("#set-facts", "3 levels");
  await visitor.press("Solve");
  await checkPlayer(visitor);
});

onEachDevice("solve: proofs, a position, a pasted solution and no solution", async (visitor) => {
  const { page } = visitor;
  await pasteLevel(visitor, ROOM);
  await page.click("#shortening summary");
  await page.fill("#given-moves", "rRu");
  await visitor.press("Shorten");
  await visitor.sees("#given-fault", "The moves end before every box is on a goal");
  await page.fill("#given-moves", "rRurrdLulldRR");
  await visitor.press("Shorten");
  await visitor.sees(
    ".status",
    /Solved in 2 pushes.*no solution has fewer pushes.*had 4 pushes and 13 moves/,
  );
  await solveWith(visitor, { objective: "moves" });
  await visitor.sees(".status", /2 pushes and 3 moves.*no solution has fewer moves/);
  await visitor.checkAccessibility();

  await visitor.press("Play");
  await visitor.type("ArrowUp");
  await visitor.press("Solve");
  await visitor.press("Solve from move 1");
  await visitor.sees(".status", /and 5 moves.*no solution from move 1 has fewer moves/);
  await visitor.reloadAt(/moves=u\w{4}/);
  await visitor.sees(".status", "no solution from move 1");

  await visitor.paste("#####\n#$ .#\n# @ #\n#####");
  await visitor.sees(".status", "Ready to solve");
  await page.click("#solve");
  await visitor.sees(".status", /no solution.*the box at row 2, column 2/);
  assert.equal(await visitor.shown(".board .fault use").count(), 1);
});

onEachDevice("solve: stop, go on, and the limits", async (visitor) => {
  await pasteLevel(visitor, STOREHOUSE);
  await solveWith(visitor, { objective: "moves", "time-limit": "Infinity" });
  await visitor.sees(".status", "Looking for better");
  await visitor.sees("#bound", /\d/);
  await visitor.press("Stop");
  await visitor.sees(".status", /Stopped.*The best so far has.*not proven/);
  const best = async () => Number((await visitor.page.textContent("#best"))?.replace(",", ""));
  const first = await best();
  await visitor.reloadAt(/moves=/);
  assert.ok((await best()) <= first);
  await visitor.page.click("#limits summary");
  await visitor.page.selectOption("#time-limit", "1");
  await visitor.press("Go on");
  await visitor.sees(".status", "The time limit came first");
  assert.ok((await best()) <= first);
});

test("solve: a browser that has no more memory is a limit", async () => {
  // Pages of 64 KiB: enough to start, but not to search.
  const browser = await launch(["--js-flags=--wasm-max-mem-pages=64"]);
  await Visitor.with(browser, DEVICES.desktop, async (visitor) => {
    await pasteLevel(visitor, STOREHOUSE);
    await solveWith(visitor, { objective: "moves" });
    await visitor.sees(".status", /Memory ran out first.*(may still be solvable|not proven)/);
    await visitor.paste(ROOM);
    await visitor.sees(".status", "Ready to solve");
    await visitor.page.click("#solve");
    await visitor.sees(".status", "Solved in 2 pushes");
  }).finally(() => browser.close());
});

onEachDevice("play: keys, gestures, hints and warnings", async (visitor) => {
  await pasteLevel(visitor, ROOM);
  await visitor.press("Play");
  await visitor.type("ArrowLeft ArrowDown d z z y");
  await visitor.reloadAt(/move=1&moves=dr$/);
  await visitor.isAt(1);
  await visitor.drag([1, 1], [1, 3]);
  await visitor.isAt(2);
  await visitor.drag([3, 4]);
  await visitor.isAt(4);
  await visitor.drag([2, 3], [1, 3]);
  await visitor.sees(".status", "This position is lost");
  assert.equal(await visitor.copied("Copy moves"), "drrrlU");
  await visitor.page.check("#show-dead");
  assert.equal(await visitor.shown(".dead use").count(), 11);
  await visitor.checkAccessibility();
  await visitor.press("Undo to where it can be won");
  await visitor.isAt(5);

  await visitor.press("Hint");
  await visitor.sees(".status", "Push the marked box right");
  await visitor.press("Push it");
  await visitor.isAt(8);
  await visitor.drag([2, 4]);
  await visitor.drag([2, 5]);
  await visitor.sees(".status", /Solved!.*2 pushes and 9 moves/);
  await visitor.press("Levels");
  await visitor.sees("#thumbnails button", "Won");
  await visitor.open();
  await visitor.press("Play");
  await visitor.isAt(9);
});

onEachDevice("keep and share", async (visitor) => {
  await pasteLevel(visitor, `${ROOM}Title: ${MARKUP}\nAuthor: Us\n`);
  await solveWith(visitor, { objective: "moves" });
  await visitor.sees(".status", "Solved in");
  assert.equal(`${(await visitor.saved("Save GIF")).subarray(0, 6)}`, "GIF89a");
  await visitor.press("Play");
  await visitor.type("d d z");
  assert.match(
    `${await visitor.saved("Save SOK")}`,
    /Author: Us.*Solution 3\/2\s+rRR.*Snapshot.*\s+r\*R/s,
  );
  assert.equal(await visitor.copied("Copy board"), ROOM.replace("@ ", " @"));

  const link = await visitor.copied("Copy link");
  await visitor.withFriend(async (friend) => {
    await friend.open(link);
    await friend.sees("#title", MARKUP);
    await friend.isAt(1);
    await friend.open(link.replace("moves=rR", "moves=<img src=x>"));
    await friend.sees("#toast", "The moves in the address were left out");
    await friend.open(`${PAGE}#view=constructor&set=<img src=x>&level=-1&board=<img src=x>`);
    await friend.sees("#toast", "The address holds no level");
    assert.equal(await friend.page.locator("img").count(), 0);
  });
});

onEachDevice("edit: paint by pointer and keys, and forge", async (visitor) => {
  const { page } = visitor;
  await visitor.open(`${PAGE}#view=edit`);
  await visitor.press("New");
  await visitor.sees(".status", "The board has no player");
  await visitor.drag([4, 1], [4, 7]);
  await page.getByLabel("Player").first().check();
  await visitor.drag([2, 1]);
  await visitor.shown(".board").focus();
  await visitor.type("3 ArrowRight Space 4 ArrowRight ArrowRight ArrowRight Space");
  await visitor.sees(".status", "The fewest pushes are proven");
  await visitor.sees("#draft-pushes", /^3$/);
  await visitor.sees("#draft-difficulty", /^\d+$/);
  await visitor.checkAccessibility();
  await visitor.reloadAt(/view=edit/);
  assert.match(await visitor.copied("Copy board"), /#@\$ {2}\. {2}#\n# {7}#\n#{9}\n# {7}#/);
  await page.getByLabel("Wall").check();
  await visitor.drag([1, 4], [3, 4]);
  await visitor.sees(".status", "No solution");
  await visitor.press("Undo");
  await visitor.sees(".status", "Solvable");

  await page.selectOption("#forge-size", "7 2");
  await visitor.press("Forge");
  await page.waitForFunction(() => document.querySelectorAll("#edit .goal use").length === 2);
  // The seed is random, and a box may start on a goal.
  const loose = (await visitor.copied("Copy board")).match(/\$/g)?.length;
  await visitor.press("Play it");
  await visitor.sees(".status", loose === 1 ? "1 box to go" : "2 boxes to go");
  await visitor.press("Edit a copy");
  await visitor.sees(".status", "Solvable");
});

onDesktop("edit: the forge fills the author's room, and says why it cannot", async (visitor) => {
  const room = ["#######", "#.  # #", "#  ?  #", "#     #", "# #   #", "#######"];
  await visitor.open(`${PAGE}#view=edit&map=${encodeURIComponent(room.join("\n"))}`);
  await visitor.sees(".status", "left to the forge");
  await visitor.page.selectOption("#room-boxes", "2");
  await visitor.press("Fill this room");
  await visitor.sees(".status", "The fewest pushes are proven");
  const level = await visitor.copied("Copy board");
  assert.equal(level.match(/[$*]/g)?.length, 2);
  assert.match(
    level,
    /^#{7}\n#[.*+][^#]{2}#.#\n#[^#]{2}.[^#]{2}#\n#[^#]{5}#\n#.#[^#]{3}#\n#{7}\n$/,
  );
  assert.ok((await visitor.drafts("Copy board")).includes(`${room.join("\n")}\n`));

  await visitor.open(`${PAGE}#view=edit&map=${encodeURIComponent("####\n#  #\n####")}`);
  await visitor.press("Fill this room");
  await visitor.sees(".status", /No level was made.*no box can be pushed/);
});

onEachDevice("one box: check and forge", async (visitor) => {
  await visitor.open(`${PAGE}#view=one-box`);
  await visitor.sees(".status", /steps, proven fewest.*114, and the hard/);
  await checkLongMap(visitor);
  await visitor.checkAccessibility();
  await visitor.paste(".*P..O\n.#x##.\n......");
  await visitor.sees("#map-fault", "Line 2, column 3");
  await visitor.page.fill("#map-text", ".*P..O\n.####.\n......");
  await visitor.press("Check");
  await visitor.sees(".status", /^16 steps.*6×3/);
  await visitor.press("Forge");
  await visitor.sees(".status", /^[\d,]{3,} steps.*Forging/);
  await visitor.press("Stop");
  await visitor.sees(".status", "the contest's mark");
  assert.match(await visitor.copied("Copy map"), /^([#.P*O]{20}\n){20}$/);
});

onEachDevice("Skywars: paste and paint", async (visitor) => {
  await visitor.open(`${PAGE}#view=skywars`);
  await visitor.sees(".status", "It is proven");
  await visitor.checkAccessibility();
  await visitor.paste("3 5\nT...*\n.....\n.....\n");
  await visitor.sees(".status", /^3 blocks/);
  await visitor.drag([0, 1], [0, 2]);
  await visitor.sees(".status", /^1 block to/);
  await visitor.page.getByLabel("Enemy").check();
  await visitor.drag([2, 0]);
  await visitor.sees(".status", /^2 blocks/);
  await visitor.reloadAt(/view=skywars/);
  await visitor.sees(".status", /^2 blocks/);
  assert.equal(await visitor.shown(".bridge use").count(), 2);
  assert.equal(await visitor.copied("Copy with bridges"), "T##+*\n+....\n*....\n");
});

onEachDevice("Tab reaches every control of every view", async (visitor) => {
  const { page } = visitor;
  await pasteLevel(visitor, ROOM);
  for (const view of ["levels", "play", "solve", "edit", "one-box", "skywars"]) {
    await page.focus(`#tabs [value=${view}]`);
    await visitor.type("Enter");
    const controls = visitor.shown(
      ":is(button, select, textarea, summary, .board, input:not([type=radio]), :checked:is(input)):not(:disabled)",
    );
    const count = await controls.count();
    await page.focus("#tabs button");
    await controls.evaluateAll((all) => {
      for (const control of all)
        control.addEventListener("keyup", () => control.classList.add("reached"));
    });
    await visitor.type(`Shift${" Tab".repeat(count + 3)}`);
    const missed = controls.and(page.locator(":not(.reached)"));
    assert.deepEqual(
      await missed.evaluateAll((all) => all.map((control) => control.outerHTML)),
      [],
    );
  }
});
