// The page that `draw` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { program } from "./browser.js";
import { LONG_MAP, manyRooms } from "./levels.js";
import { checkLongMap, checkPlayer } from "./player.js";
import { onEachDevice } from "./suite.js";

const folder = mkdtempSync(join(tmpdir(), "draw-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} name @param {string[]} args */
function draw(name, ...args) {
  const output = join(folder, `${name}.html`);
  execFileSync(program(name), ["draw", ...args, "--output", output], { stdio: "pipe" });
  assert.ok(statSync(output).size < 64_000);
  return pathToFileURL(output).href;
}

writeFileSync(join(folder, "<i>&.sok"), manyRooms(40));
const rooms = draw("sokoban-solver", join(folder, "<i>&.sok"));
const longMap = draw("sokoban-forge", LONG_MAP);

onEachDevice("draw: the player", async (visitor) => {
  await visitor.open(`${rooms}#level=<img src=x>&move=<img>`);
  assert.equal(await visitor.page.title(), "<i>&.sok");
  await checkPlayer(visitor);
});

onEachDevice("draw: N scrolls the list, and a long map can be followed", async (visitor) => {
  await visitor.open(`${rooms}#level=20`);
  await visitor.type("n n n n n n n n n n");
  await visitor.sees("#title", "Room 30");
  const [list, entry] = await Promise.all(
    ["#levels", "[aria-current]"].map((it) => visitor.shown(it).boundingBox()),
  );
  assert.ok(list && entry && entry.y >= list.y && entry.y + entry.height <= list.y + list.height);

  await visitor.open(longMap);
  await checkLongMap(visitor);
  await visitor.sees("#legend", "not walked");
  assert.ok((await visitor.shown(".shade").count()) > 1);
});
