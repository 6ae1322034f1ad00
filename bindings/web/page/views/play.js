import {
  byId,
  counted,
  find,
  grouped,
  toast,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { countPushes } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { Adviser } from "../adviser.js";
import { onClicks, say } from "../controls.js";
import { Gestures } from "../gestures.js";
import { recall, remember } from "../storage/preferences.js";
import { lengthOf } from "../words.js";

/** @import { Keys } from "../../../../crates/sokoban-solver/src/draw/page/dom.js" */
/** @import { App, View } from "../app.js" */
/** @import { Action, Hint } from "../requests.js" */
/** @import { Place } from "../work.js" */
/** @import { Stage } from "./stage.js" */

const STEP_KEYS = {
  arrowleft: "l",
  arrowup: "u",
  arrowright: "r",
  arrowdown: "d",
  a: "l",
  w: "u",
  d: "r",
  s: "d",
};
/** @type {Record<string, string>} */
const DIRECTION_NAMES = { L: "left", U: "up", R: "right", D: "down" };
/** While the moves are wound quickly, no position is worth a search. */
const SETTLING_MILLISECONDS = 120;
/** Moves that were just made and taken back are a slip, up to so many. More are kept as a game. */
const LONGEST_SLIP = 10;

/** The user's own game. @implements {View} */
export class PlayView {
  #app;
  #stage;
  #player;
  #gestures;
  #adviser;
  #showsDead = find("#show-dead", HTMLInputElement);
  /** The moves up to the last push, which is all that the advice depends on. @type {string | undefined} */
  #advisedOn;
  #adviceTimer = 0;
  /** Moves that are proven to lose, whatever follows them. @type {string | undefined} */
  #lostBy;
  /** @type {Hint | undefined} */
  #hint;
  /** Whether the moves that are shown are one of the user's games. */
  #isOwn = false;
  /** How many of them were there before the user took up the game, or last started it again. */
  #settled = Infinity;
  #games = find("#games", HTMLSelectElement);

  /** @param {App} app @param {Stage} stage */
  constructor(app, stage) {
    const { player } = stage;
    this.#app = app;
    this.#stage = stage;
    this.#player = player;
    this.#gestures = new Gestures(player, (action) => this.#act(action));
    this.#adviser = new Adviser(app);
    const { arrowleft: undo, arrowright: redo } = player.keys;
    const restart = () => {
      this.#settled = Infinity;
      player.goTo(0);
    };
    const hint = () => this.#giveHint();
    /** @type {Keys} */
    this.keys = {
      ...player.keys,
      ...stage.keys,
      u: undo,
      z: undo,
      backspace: undo,
      y: redo,
      r: restart,
      h: hint,
    };
    Object.assign(this.keys, { "ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo });
    for (const [key, step] of Object.entries(STEP_KEYS)) this.keys[key] = () => this.#act({ step });
    onClicks({ undo, restart, hint, rewind: () => this.#rewind(), "play-next": stage.keys.n });
    for (const event of ["focus", "pointerdown"])
      this.#games.addEventListener(event, () => this.#listGames());
    this.#games.addEventListener("change", () => {
      const moves = this.#games.value;
      this.#games.selectedIndex = 0;
      stage.dropLink();
      this.#takeUp({ moves, at: moves.length }, true);
      player.focus();
    });
    this.#showsDead.checked = recall("show-dead", false);
    this.#showsDead.addEventListener("change", () => {
      remember("show-dead", this.#showsDead.checked);
      this.#markDeadSquares();
    });
  }

  /** @param {URLSearchParams} fields */
  show(fields) {
    if (!this.#stage.show("play")) return;
    const linked = this.#stage.lineIn(fields);
    const { games, inProgress } = this.#app.library.known();
    const { moves, at } = linked ?? this.#stage.ownGame(inProgress);
    // The game may have gone on since, in another tab or later in the history.
    const own = games.filter((game) => game.isPlayed && game.moves.startsWith(moves));
    const game = own.find((game) => game.moves === moves) ?? (moves ? own[0] : undefined);
    this.#gestures.isOn = true;
    this.#markDeadSquares();
    this.#player.onmove = () => this.#moved();
    this.#lostBy = undefined;
    const place = { moves: game?.moves ?? moves, at: Number(fields.get("move") ?? at) };
    // Merely opening a level stores nothing.
    this.#takeUp(place, false);
    this.#isOwn = !linked || game !== undefined;
  }

  hide() {
    this.#gestures.isOn = false;
    this.#player.pause();
    this.#player.onmove = () => {};
    this.#dropAdvice();
    this.#adviser.release();
  }

  fields() {
    return this.#stage.fields();
  }

  /** @param {Place} place @param {boolean} isOwn */
  #takeUp({ moves, at }, isOwn) {
    this.#isOwn = isOwn;
    this.#settled = Infinity;
    this.#advisedOn = undefined;
    this.#player.setMoves(moves, at);
  }

  #listGames() {
    const games = this.#app.library.known().games.filter((game) => game.isPlayed);
    const options = [...new Map(games.map((game) => [game.moves, game.solves]))].map(
      ([moves, solves]) => new Option(`${solves ? "Won in" : "Left at"} ${lengthOf(moves)}`, moves),
    );
    this.#games.replaceChildren(this.#games.options[0], ...options);
  }

  /** @param {Action} action */
  #act(action) {
    const player = this.#player;
    const { replay, move } = player;
    if (!this.#gestures.isOn) return false;
    if (move !== replay.at) player.goTo(move);
    const steps = replay.isSolved()
      ? ""
      : this.#app.engine.ask("act", { board: replay.position(), action });
    if (!steps) return false;
    // Moves that were taken back stay in view for as long as the same ones are made again.
    if (!this.#isOwn || !replay.moves.startsWith(steps, move)) this.#turnOff(steps);
    player.glideTo(move + steps.length);
    return true;
  }

  /** Leaves the moves that are shown, by `steps`, and keeps the game that this makes. @param {string} steps */
  #turnOff(steps) {
    const [{ replay, move }, { library }] = [this.#player, this.#app];
    const moves = replay.moves.slice(0, move) + steps;
    const isSlip = move >= this.#settled && replay.moves.length - move <= LONGEST_SLIP;
    const others = library
      .known()
      .games.filter((game) => game.isPlayed && !(isSlip && game.moves === replay.moves));
    const rejoined = others.find((game) => game.moves.startsWith(moves));
    if (rejoined) this.#settled = Infinity;
    else {
      const passed = others.flatMap((it) => (moves.startsWith(it.moves) ? it.moves.length : []));
      this.#settled = Math.max(isSlip ? this.#settled : move, ...passed);
      library.work.keep({ played: moves }, isSlip ? replay.moves : undefined);
    }
    this.#isOwn = true;
    this.#stage.dropLink();
    this.#player.setMoves(rejoined?.moves ?? moves, move);
  }

  #line() {
    const { board, moves, at } = this.#player.replay;
    return { board, moves: moves.slice(0, at) };
  }

  #moved() {
    const [{ replay, move }, { work }, line] = [this.#player, this.#app.library, this.#line()];
    const isWon = replay.isSolved();
    if (this.#isOwn && replay.moves) {
      work.place = { moves: replay.moves, at: move };
      if (isWon) work.keep({ played: line.moves });
    }
    this.#stage.moved();
    this.#gestures.forget();
    const pushed = line.moves.slice(
      0,
      Math.max(...[..."LURD"].map((push) => line.moves.lastIndexOf(push))) + 1,
    );
    if (pushed === this.#advisedOn) return;
    this.#dropAdvice();
    this.#advisedOn = pushed;
    if (isWon) return this.#sayWon();
    if (this.#lostBy !== undefined && pushed.startsWith(this.#lostBy)) return this.#sayLost();
    const left = replay.boxes.filter((cell) => !replay.isGoal(cell)).length;
    const detail = "Swipe or use the arrow keys. Tap a square to walk, or hold a box and drag it.";
    say("play-status", { tone: "plain", headline: `${counted(left, "box")} to go`, detail });
    this.#adviceTimer = setTimeout(async () => {
      if (await this.#adviser.isLost(line)) this.#sayLost();
    }, SETTLING_MILLISECONDS);
  }

  #dropAdvice() {
    clearTimeout(this.#adviceTimer);
    this.#adviser.cancel();
    this.#hint = undefined;
    this.#player.board.mark("hint", []);
    byId("hint").textContent = "Hint";
    byId("rewind").hidden = byId("play-next").hidden = true;
    delete byId("stage").dataset.outcome;
  }

  #sayWon() {
    const [{ at, pushes }, { library }] = [this.#player.replay, this.#app];
    const fewest = Math.min(pushes, ...library.known().solutions.map(countPushes));
    const beside = fewest < pushes ? ` It can be done in ${counted(fewest, "push")}.` : "";
    const detail = `${counted(pushes, "push")} and ${counted(at, "move")}.${beside}`;
    say("play-status", { tone: "good", headline: "Solved!", detail });
    byId("play-next").hidden = library.index === library.set.levels.length - 1;
    byId("stage").dataset.outcome = "won";
  }

  #sayLost() {
    if (this.#lostBy === undefined || !this.#advisedOn?.startsWith(this.#lostBy))
      this.#lostBy = this.#advisedOn;
    const hasPushed = this.#player.replay.pushes > 0;
    const headline = hasPushed ? "This position is lost" : "This level has no solution";
    const detail = hasPushed ? "No moves from here bring every box to a goal." : "Solve says why.";
    say("play-status", { tone: "bad", headline, detail });
    byId("rewind").hidden = !hasPushed;
    byId("stage").dataset.outcome = "lost";
  }

  /** Shows the next push, or makes it if it is already shown. */
  async #giveHint() {
    const { board, replay } = this.#player;
    if (!this.#gestures.isOn) return;
    this.#player.goTo(this.#player.move);
    if (this.#hint) {
      // The user may have walked since.
      const [[row, column], step] = [this.#hint.box, this.#hint.moves.slice(-1)];
      const offset = [-1, -board.width, 1, board.width]["LURD".indexOf(step)];
      this.#act({ walk: row * board.width + column - offset });
      this.#act({ step });
      return;
    }
    if (replay.isSolved()) return;
    this.#dropAdvice();
    say("play-status", { tone: "busy", headline: "Looking for a hint…" });
    const advisedOn = this.#advisedOn;
    const hint = await this.#adviser.hint(this.#line(), this.#app.library.known().solutions);
    if (advisedOn !== this.#advisedOn) return;
    if (hint === "lost") return this.#sayLost();
    if (hint === "unknown") {
      const detail = "A limit came first. The position may still be solvable.";
      return say("play-status", { tone: "warn", headline: "No hint was found", detail });
    }
    this.#hint = hint;
    const [[row, column], letter] = [hint.box, hint.moves.slice(-1)];
    board.mark("hint", [row * board.width + column], `hint-${letter}`);
    const headline = `Push the marked box ${DIRECTION_NAMES[letter]}`;
    say("play-status", {
      tone: "plain",
      headline,
      detail: `It is at row ${row + 1}, column ${column + 1}.`,
    });
    byId("hint").textContent = "Push it";
  }

  /** Goes back to the last position that is not proven lost. */
  async #rewind() {
    say("play-status", { tone: "busy", headline: "Looking for the push that lost…" });
    const [line, proven] = [this.#line(), this.#lostBy ?? ""];
    const found = await this.#adviser.losingMove({ ...line, moves: proven });
    const lostAfter = found?.lost_after ?? proven.length;
    this.#lostBy = proven.slice(0, lostAfter);
    this.#advisedOn = undefined;
    this.#player.focus();
    this.#player.goTo(lostAfter - 1);
    const move = `move ${grouped(this.#player.move)}`;
    if (lostAfter === 0) toast("The level has no solution from the start.");
    else if (found?.winnable_after === lostAfter - 1) toast(`It can still be won after ${move}.`);
    else toast(`The position after ${move} is the last that is not proven lost.`);
  }

  #markDeadSquares() {
    const { board } = this.#player.replay;
    this.#player.board.mark(
      "dead",
      this.#showsDead.checked ? this.#app.engine.ask("deadSquares", board) : [],
    );
  }
}
