// What is shown, copied and linked is one and the same, and no button is a dead end.

import assert from "node:assert/strict";
import { PAGE } from "./browser.js";
import { pasteLevel, playFile, solveWith } from "./jobs.js";
import { HARD, longerRooms, manyRooms, ROOM, STOREHOUSE } from "./levels.js";
import { onDesktop, onPhone } from "./suite.js";

/** @import { Visitor } from "./browser.js" */

/** @param {Visitor} visitor */
const bestShown = async ({ page }) => Number((await page.textContent("#best"))?.replace(",", ""));

onDesktop("the address of Edit, One box and Skywars holds their own board", async (visitor) => {
  await visitor.open(`${PAGE}#view=edit`);
  await visitor.drag([5, 1]);
  await visitor.page.waitForURL(/draft=/);
  const [edit, draft] = [visitor.page.url(), await visitor.copied("Copy board")];
  await visitor.press("One box");
  await visitor.paste("P*..O\n.....\n.....");
  await visitor.page.waitForURL(/map=P/);
  const oneBox = visitor.page.url();
  await visitor.press("Skywars");
  await visitor.paste("T.....*");
  await visitor.sees(".status", /^5 blocks/);
  const skywars = await visitor.copied("Copy link");
  await visitor.withFriend(async (friend) => {
    await friend.open(edit);
    assert.equal(await friend.copied("Copy board"), draft);
    await friend.open(oneBox);
    await friend.sees(".status", /^3 steps/);
    await friend.open(skywars);
    await friend.sees(".status", /^5 blocks/);
    await friend.open(`${PAGE}#view=skywars&map=<img>`);
    await friend.sees("#toast", "holds no map");
  });
});

onDesktop("a link keeps its author, and its position under the top bar", async (visitor) => {
  await playFile(visitor, `Author: Ann\n\n${longerRooms(2)}`);
  await visitor.type("w d d z");
  const link = await visitor.copied("Copy link");
  await visitor.withFriend(async (friend) => {
    await friend.open(link);
    for (const view of ["Solve", "Levels", "Play"]) {
      await friend.press(view);
      if (view === "Levels") continue;
      await friend.isAt(2);
      assert.equal(await friend.moves(), "urr");
    }
    await friend.sees("#level-facts", "Ann");
    assert.deepEqual(await friend.games(), []);
  });
});

onDesktop("a gain leaves the viewer alone, and what is copied is the best", async (visitor) => {
  const { page } = visitor;
  await pasteLevel(visitor, STOREHOUSE);
  // The viewer winds on as soon as there is a solution, however fast the machine is.
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (document.querySelector("#stage fieldset:disabled")) return;
      watcher.disconnect();
      for (let push = 0; push < 5; push++)
        document.querySelector("#stage [name=push-on]")?.dispatchEvent(new Event("click"));
    });
    watcher.observe(document.body, { subtree: true, attributes: true });
  });
  await solveWith(visitor, { objective: "moves", "time-limit": "Infinity", workers: "1" });
  await visitor.sees(".status", "The board shows an earlier one");
  await visitor.press("Stop");
  assert.equal(await visitor.shown("input[name=push]").inputValue(), "5");
  assert.ok((await visitor.moves()).length > (await bestShown(visitor)) - 1);
  const moves = await visitor.copied("Copy moves");
  assert.equal(moves.length, await bestShown(visitor));
  assert.equal(await visitor.shown("input[name=push]").inputValue(), "5");
  assert.ok((await visitor.copied("Copy link")).endsWith(`moves=${moves}`));
});

onDesktop("a result from a move does not hide the proven best", async (visitor) => {
  await pasteLevel(visitor, ROOM);
  await solveWith(visitor, { objective: "moves" });
  await visitor.sees(".status", "Solved in 2 pushes and 3 moves");
  await visitor.press("Play");
  await visitor.play("u");
  await visitor.press("Solve");
  await visitor.press("Solve from move 1");
  await visitor.sees(".status", /and 5 moves.*proven best from the start has 2 pushes and 3 moves/);
  await visitor.press("Best solution");
  assert.equal(await visitor.moves(), "rRR");
  await visitor.open(PAGE);
  await visitor.press("Solve");
  await visitor.sees(".status", /and 3 moves.*proven that no solution has fewer moves/);
});

onDesktop("Go on is for the objective that is shown, on several workers", async (visitor) => {
  const { page } = visitor;
  await page.addInitScript(() => {
    const [seeds, { postMessage }] = [new Set(), Worker.prototype];
    Reflect.set(window, "seeds", seeds);
    Worker.prototype.postMessage = function (
      /** @type {{ name: string, fields: { seed: number } }} */ message,
    ) {
      if (message.name === "start") seeds.add(message.fields.seed);
      postMessage.call(this, message);
    };
  });
  await pasteLevel(visitor, STOREHOUSE);
  await solveWith(visitor, { objective: "moves", "time-limit": "Infinity", workers: "2" });
  await visitor.sees(".status", "Looking for better");
  await page.waitForFunction(() => Reflect.get(window, "seeds").size === 2);
  await solveWith(visitor, { objective: "box-lines" });
  await visitor.sees(".status", /Looking for better.*box lines/);
  await page.selectOption("#objective", "moves");
  await visitor.sees("#best-unit", "moves in the best");
  const before = await bestShown(visitor);
  await page.selectOption("#time-limit", "1");
  await visitor.press("Go on");
  await visitor.sees(".status", /The time limit came first The best so far has [\d,]+ pushes/);
  assert.ok((await bestShown(visitor)) <= before);
});

onDesktop("all nine objectives", async (visitor) => {
  await pasteLevel(visitor, ROOM);
  const proofs = {
    pushes: "fewer pushes.",
    moves: "fewer moves.",
    "pushes-moves": "fewer pushes, or as many and fewer moves",
    "moves-pushes": "fewer moves, or as many and fewer pushes",
    "box-lines": /1 box line, .*fewer box lines/,
    "box-changes": /1 box change, .*fewer box changes/,
    "pushing-sessions": /1 pushing session, .*fewer pushing sessions/,
    "player-lines": /1 player line, .*fewer player lines/,
    none: "A shorter solution may exist",
  };
  for (const [objective, proof] of Object.entries(proofs)) {
    await solveWith(visitor, { objective });
    await visitor.sees(".status[data-tone=good]", proof);
  }
});

onDesktop("a verdict goes with the map that it was for", async (visitor) => {
  const { page } = visitor;
  await visitor.open(`${PAGE}#view=one-box`);
  await visitor.sees(".status[data-tone=good]", "proven fewest");
  await page.focus("#map-text");
  await visitor.type("x");
  await visitor.sees(".status[data-tone=bad]", "not a map");

  await visitor.press("Skywars");
  await visitor.sees(".status[data-tone=good]", "It is proven");
  await page.click("#skywars summary");
  await page.fill("#sky-text", "T.?.*");
  await visitor.sees(".status[data-tone=plain]", "The text has changed");
  assert.equal(await visitor.shown(".bridge use").count(), 0);
  // Bad text right after a search has begun.
  await page.evaluate(() => {
    for (const text of ["T...*", "T?*"]) {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }
  });
  await visitor.sees(".status[data-tone=bad]", "not a map");
});

onDesktop("a guessed encoding is named, and another takes effect at once", async (visitor) => {
  await visitor.open();
  const file = Buffer.from(`${ROOM}Title: Caf\xe9 d\xe9j\xe0\n\n${longerRooms(2)}`, "latin1");
  await visitor.openFile("old.sok", file);
  await visitor.sees("#reading", /windows-1252, by a guess/i);
  await visitor.page.selectOption("#encoding", "Windows-1251");
  await visitor.sees("#thumbnails button", "Cafй dйjа");
  await visitor.reload();
  await visitor.sees("#thumbnails button", "Cafй dйjа");
  assert.equal(await visitor.page.locator("#sets option").count(), 2);
});

onDesktop("the way back from a lost position needs no solution", async (visitor) => {
  await pasteLevel(visitor, HARD);
  await visitor.press("Play");
  await visitor.play("R");
  await visitor.press("Undo to where it can be won");
  await visitor.sees("#toast", /after move 0/);
  await visitor.isAt(0);
});

onDesktop("pasted moves and links are followed, and no message names a flag", async (visitor) => {
  await playFile(visitor, longerRooms(2));
  await visitor.paste("ur r");
  await visitor.isAt(3);
  const link = await visitor.copied("Copy link");
  await visitor.paste("uuu");
  await visitor.sees("#toast", "These moves do not fit Room 1");
  await visitor.press("Skywars");
  await visitor.paste(link.replace(PAGE, "https://example.com/sokoban/"));
  await visitor.sees("#title", "Room 1");
  await visitor.isAt(3);
  await visitor.press("Levels");
  const buffer = Buffer.from("rRR");
  await visitor.page.setInputFiles("#file", { name: "moves.txt", mimeType: "text/plain", buffer });
  await visitor.sees("#open-fault", "these are moves");
  assert.doesNotMatch(`${await visitor.page.textContent("#open-fault")}`, /--/);
});

onPhone("no control moves when a message appears", async (visitor) => {
  const places = () =>
    visitor
      .shown("#stage :is([name=slider], #hint, #go-on, #copy-link)")
      .evaluateAll((all) => all.map((it) => Math.round(it.getBoundingClientRect().y + scrollY)));
  await pasteLevel(visitor, ROOM);
  const inSolve = await places();
  await visitor.page.tap("#solve");
  await visitor.sees(".status", "Solved in");
  assert.deepEqual(await places(), inSolve);

  await visitor.press("Play");
  const inPlay = await places();
  for (const [keys, message] of [
    ["s d d w", "This position is lost"],
    ["r h", "Push the marked box"],
    ["d d d", "Solved!"],
  ]) {
    await visitor.type(keys);
    await visitor.sees(".status", message);
    assert.deepEqual(await places(), inPlay);
  }
});

onPhone("a swipe may start on a box", async (visitor) => {
  await pasteLevel(visitor, ROOM);
  await visitor.press("Play");
  await visitor.stroke(
    [
      [2, 3],
      [1, 3],
    ],
    0.05,
  );
  await visitor.isAt(1);
  assert.equal(await visitor.moves(), "u");
});

onPhone(
  "deep in a collection the bars are at hand, and the level is remembered",
  async (visitor) => {
    const { page } = visitor;
    await visitor.open();
    await visitor.openFile("many.sok", manyRooms(1100));
    await page.fill("#find-level", "1042");
    await visitor.type("Enter");
    await visitor.mayLeave();
    await visitor.open(PAGE);
    await visitor.sees("#thumbnails [aria-current]", "Room 1042");
    for (const selector of ["#tabs", "#sets", "#save-set", "#thumbnails [aria-current]"]) {
      const box = await page.locator(selector).boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= 700, selector);
    }
  },
);

onDesktop("letter keys work on a Russian layout", async (visitor) => {
  await playFile(visitor, longerRooms(2));
  for (const [key, code] of ["ц KeyW", "в KeyD", "я KeyZ"].map((it) => it.split(" ")))
    await visitor.shown(".board").dispatchEvent("keydown", { key, code });
  await visitor.isAt(1);
  assert.equal(await visitor.moves(), "ur");
});

onDesktop(
  "a browser that limits changes of the history only delays the address",
  async (visitor) => {
    await playFile(visitor, longerRooms(3));
    await visitor.page.evaluate(() => {
      history.pushState = history.replaceState = () => {
        throw new DOMException("", "SecurityError");
      };
    });
    await visitor.type("n n");
    await visitor.sees("#title", "Room 3");
    await visitor.page.evaluate("delete history.pushState; delete history.replaceState");
    await visitor.page.waitForURL(/level=3/);
  },
);
