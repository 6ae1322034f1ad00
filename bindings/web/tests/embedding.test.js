// The npm package and the C library, as other programs use them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inCheckout, program } from "./browser.js";
import { ROOM, STOREHOUSE } from "./levels.js";
import { serve } from "./server.js";
import { onDesktop } from "./suite.js";

const folder = mkdtempSync(join(tmpdir(), "embedding-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} command @param {string[]} args */
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const archive = run("npm", "pack", "--silent", inCheckout("target/npm")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", `./${archive}`);
const installed = join(folder, "node_modules/sokoban-solver");
/** @type {typeof import("../../npm/index.js")} */
const { load } = await import(pathToFileURL(join(installed, "index.js")).href);

/** Copies an example out of the checkout. The docs must show it as it is. @param {string} path */
function takeExample(path) {
  const source = readFileSync(inCheckout(path), "utf8");
  assert.ok(source.split("\n").length < 30);
  assert.ok(readFileSync(inCheckout("docs/embedding.md"), "utf8").includes(source));
  copyFileSync(inCheckout(path), join(folder, path.replace(/.*\//, "")));
}

/** @param {string} output Of an example. */
async function checkWin(output) {
  const moves = /^Won: (\w+)\n$/.exec(output)?.[1];
  const board = "7#|#5-#|#-$#$-#|#.-@-.#|7#";
  assert.equal((await load()).solve({ board, moves }).solution, moves ?? output);
}

test("the module answers the table of requests as serve does, whole and in slices", async () => {
  const input = readFileSync(inCheckout("fixtures/sokoban-solver/serve/table.jsonl"), "utf8");
  const output = execFileSync(program("sokoban-solver"), ["serve"], { input, encoding: "utf8" });
  const [requests, answers] = [input, output].map((text) => text.trim().split("\n"));
  const unlike = ["file", "level", "seconds", "nodes", "tag"];
  /** @param {string} json */
  const essence = (json) => JSON.parse(json, (key, it) => (unlike.includes(key) ? undefined : it));
  assert.ok(requests.length > 30 && requests.length === answers.length);
  const [whole, sliced] = [await load(), await load()];
  for (const [index, request] of requests.entries()) {
    const search = sliced.start(JSON.parse(request));
    let progress = search.run(1);
    while (!progress.finished) progress = search.run(1);
    for (const report of [whole.solve(JSON.parse(request)), progress.report])
      assert.deepEqual(essence(JSON.stringify(report)), essence(answers[index]), request);
  }
});

test("the guide's example prints its solution", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync(inCheckout("docs/guide.md"), "utf8"));
  writeFileSync(join(folder, "guide.js"), example?.[1] ?? "");
  assert.equal(run("node", "guide.js"), "RR\n");
});

test("a TypeScript program plays a level to its end by hints", async () => {
  takeExample("bindings/npm/hints.ts");
  const tsc = inCheckout("bindings/web/node_modules/.bin/tsc");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "hints.ts");
  await checkWin(run("node", "hints.js"));
});

test("so does a C program, under valgrind", async () => {
  takeExample("bindings/c/hints.c");
  const libraries = process.env.LIBRARIES ?? inCheckout("bindings/web/target/debug");
  const warnings = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"];
  const linking = ["-L", libraries, `-Wl,-rpath,${libraries}`, "-lsokoban"];
  /** @param {string} source */
  const runChecked = (source) => {
    run("cc", ...warnings, "-I", inCheckout("bindings/c"), source, "-o", "program", ...linking);
    // Rust's own handle of the main thread is never freed, and counts as possibly lost.
    const leaks = ["--errors-for", "--show"].map((it) => `${it}-leak-kinds=definite,indirect`);
    return run("valgrind", "-q", "--error-exitcode=1", "--leak-check=full", ...leaks, "./program");
  };
  await checkWin(runChecked("hints.c"));
  assert.equal(runChecked(inCheckout("bindings/c/bad-input.c")), "");
});

test("hints lead to the end, from slices that are cut short too", async () => {
  const sokoban = await load();
  const graded = readFileSync(inCheckout("crates/sokoban-solver/src/cli/play/graded.sok"), "utf8");
  for (const [board] of [...graded.matchAll(/(^ *#.*\n)+/gm)].slice(30, 60)) {
    let moves = "";
    for (let pushes = 0; ; pushes++) {
      assert.ok(pushes < 500, board);
      const search = sokoban.start({ board, moves });
      let progress = search.run(1);
      while (!progress.report.solution) progress = search.run(1);
      if (!progress.hint) break;
      moves += progress.hint.moves;
    }
  }
});

test("a search in slices, analysis and the forge", async () => {
  const sokoban = await load({ mebibytes: 64 });
  assert.deepEqual(sokoban.hint({ board: ROOM, moves: "u" }).hint?.box, [2, 3]);
  const search = sokoban.start({ board: STOREHOUSE, optimize: "moves" });
  assert.equal(search.run(1).finished, false);
  assert.equal(sokoban.solve({ board: ROOM }).solution, "rRR");
  assert.equal(search.run(1).report.objective, "moves");
  sokoban.start({ board: ROOM });
  assert.throws(() => search.run(1), /a later search/);

  assert.equal(sokoban.analyze({ board: ROOM }).dead_squares?.length, 11);
  assert.equal(sokoban.analyze({ board: ROOM, moves: "drrU" }).solvable, false);
  assert.match(`${sokoban.analyze({ board: "#" }).error}`, /./);
  const { levels, advice } = sokoban.forgeLevels({ size: [7, 7], boxes: [2, 2], count: 2 });
  assert.deepEqual([levels.length, advice], [2, null]);
  assert.equal(sokoban.solve({ board: levels[0].board }).pushes, levels[0].pushes);
  assert.throws(() => sokoban.forgeLevels({ min_pushes: 9, max_pushes: 1 }), /push/);
  assert.equal(sokoban.forgeMap({ size: [6, 6], tries: 100 }).map?.length, 6);
});

onDesktop("the package runs in a browser, without a bundler", async ({ page, mishaps }) => {
  writeFileSync(join(installed, "index.html"), '<link rel="icon" href="data:,">');
  await serve(installed, async (address) => {
    await page.goto(`${address}index.html`);
    const solve = `import("./index.js").then((it) => it.load()).then((it) => it.solve({ board: "5#|#@$.#|5#" }))`;
    assert.equal(Reflect.get(Object(await page.evaluate(solve)), "solution"), "R");
    assert.deepEqual(
      mishaps.splice(0).sort(),
      ["engine.js", "index.js", "module.js"].map((name) => address + name),
    );
  });
});
