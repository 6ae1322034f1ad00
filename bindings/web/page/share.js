// Copying and saving.

import { copyText, toast } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { download, onClicks } from "./controls.js";
import { draftsOf } from "./drafts.js";
import { boardText } from "./library.js";
import { records } from "./storage/records.js";
import { Work } from "./work.js";

/** @import { Player } from "../../../crates/sokoban-solver/src/draw/page/player.js" */
/** @import { App } from "./app.js" */
/** @import { Entry } from "./requests.js" */

/** @param {Entry["source"]} source @param {Work} work @returns {Entry} */
function entryFor(source, { records, place }) {
  if (!place) return { source, records };
  const { moves, at } = place;
  const current = at < moves.length ? `${moves.slice(0, at)}*${moves.slice(at)}` : moves;
  return { source, records, current };
}

/** Saves levels of the open collection, with the work on them. @param {App} app @param {number[]} indices @param {string} name */
export async function saveSok({ engine, library }, indices, name) {
  await records.load();
  const entries = indices.map((index) => {
    const { board, fault } = library.set.levels[index];
    return fault ? { source: index, records: [] } : entryFor(index, library.workOn(board));
  });
  const stem = name.replace(/\.(sok|xsb|slc|txt|jsonl?)$/i, "");
  download(`${stem}.sok`, engine.ask("sok", entries), "text/plain");
}

/** Saves every board that was worked on, whatever its collection, and every draft. @param {App} app */
export async function saveAllWork({ engine, library }) {
  await records.load();
  const singles = library.singles();
  const others = Work.boards().filter((board) => !singles.some((it) => it.board === board));
  const worked = [...singles, ...others.map((board) => ({ board }))];
  const entries = worked.map((source) => entryFor(source, library.workOn(source.board)));
  for (const { text, title, author } of draftsOf("edit")) {
    const board = text.replaceAll("\n", "|");
    entries.push({ source: { board, title: title ?? "Draft", author }, records: [] });
  }
  const maps = ["one-box", "skywars"].flatMap(draftsOf).map(({ text }) => `${text.trimEnd()}\n`);
  if (entries.length > 0) download("All my work.sok", engine.ask("sok", entries), "text/plain");
  if (maps.length > 0) download("All my maps.txt", maps.join("\n"), "text/plain");
  if (entries.length + maps.length === 0) toast("There is no work to save yet.");
}

/** @param {App} app @param {Player} player */
export function listenToShareButtons(app, player) {
  const { library } = app;
  const background = app.newBackground();
  onClicks({
    "copy-board": () => copyText(boardText(player.replay.position()), "the board"),
    "save-sok": () => saveSok(app, [library.index], library.titleOf()),
    "save-gif": async () => {
      const [{ board, moves }, name] = [player.replay, library.titleOf()];
      const { solves } = app.engine.ask("readMoves", { board, moves });
      const shown = solves ? moves : moves.slice(0, player.move);
      toast("Drawing the GIF…");
      download(`${name}.gif`, await background.ask("gif", { board, moves: shown }), "image/gif");
    },
  });
}
