// What is pasted or dropped on the page: a link, moves, levels or a map.

import { toast } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { sentence } from "./controls.js";
import { Failure } from "./engine.js";

/** @import { App, View } from "./app.js" */
/** @import { LevelsView } from "./views/levels.js" */

/** The fields of a link to this page, wherever it is served from. @param {string} text */
function fieldsOfLink(text) {
  const fields = new URLSearchParams(/^(?:[a-z]+:[^\s#]*)?#(\S+)$/i.exec(text.trim())?.[1]);
  return ["view", "board", "level"].some((name) => fields.has(name)) ? fields : undefined;
}

/** Shows moves on the level in hand. @param {App} app @param {string} text */
function showMoves(app, text) {
  const { engine, library, view } = app;
  try {
    const game = engine.ask("readMoves", { board: library.level.board, moves: text });
    const move = game.position ?? (game.solves ? 0 : game.moves.length);
    const fields = { view: view === "solve" ? view : "play", ...library.fields(), move };
    const pairs = Object.entries(fields).map(([name, value]) => [name, `${value}`]);
    app.open(new URLSearchParams([...pairs, ["moves", game.moves]]));
  } catch (error) {
    const [cause] = Failure.from(error).message.split("\n");
    toast(`These moves do not fit ${library.titleOf()}. ${sentence(cause)}`);
  }
}

/** @param {App} app @param {LevelsView} levels @param {() => View} currentView */
export function listenForInput(app, levels, currentView) {
  /** @param {string} text */
  const takeText = (text) => {
    const [view, fields] = [currentView(), fieldsOfLink(text)];
    if (fields) app.open(fields);
    else if (view.take) view.take(text);
    else if (app.engine.ask("isMoves", text)) showMoves(app, text);
    else levels.openText(text);
  };
  /** @param {DataTransfer | null} data */
  const take = async (data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text")];
    if (files.length === 0) return text && takeText(text);
    if (!currentView().take) return levels.openFiles(files);
    takeText(app.engine.ask("decode", null, new Uint8Array(await files[0].arrayBuffer())));
  };
  /** @param {Event} event */
  const isTyping = ({ target }) =>
    target instanceof Element && target.matches("textarea, [type=number]");
  levels.ontext = takeText;
  addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isTyping(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
