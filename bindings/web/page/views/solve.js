import {
  byId,
  counted,
  find,
  grouped,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { keptSelect, keptText, onClicks, say, setText, showFault } from "../controls.js";
import { Failure } from "../engine.js";
import { Search } from "../search.js";
import { figuresOf, isOpen, isProven, lengthOf, wordsFor } from "../words.js";

/** @import { App, View } from "../app.js" */
/** @import { Background } from "../background.js" */
/** @import { Library } from "../library.js" */
/** @import { Objective } from "../schema.js" */
/** @import { Result } from "../words.js" */
/** @import { Work } from "../work.js" */
/** @import { Stage } from "./stage.js" */

/**
 * The search that the workers hold.
 * @typedef {object} Job
 * @property {Search} search
 * @property {Work} work
 * @property {Objective} objective
 * @property {string} opening
 * @property {string[]} solutions Those that were known before it.
 * @property {string} [given] The one that was pasted.
 * @property {string} [followed] The last of its solutions that the player was given.
 * @property {string} [stored] The last that was stored.
 * @property {number} storedAt
 */

/** While a search gains, its best is stored this often, and whenever the page is left. */
const STORE_MILLISECONDS = 1000;
const MOST_USUAL_WORKERS = 4;

/** Solving the level in hand. A search goes on under other views, until another level is shown. @implements {View} */
export class SolveView {
  #app;
  #stage;
  #player;
  /** @type {Background[]} */
  #backgrounds = [];
  #objective = keptSelect("objective");
  #seconds = keptSelect("time-limit");
  #mebibytes = keptSelect("memory-limit");
  #workers = keptSelect("workers");
  #pasted = keptText("given-moves");
  /** What is known of the level, while this view shows it. @type {ReturnType<Library["known"]> | undefined} */
  #known;
  /** The moves after which the result that is shown holds. */
  #opening = "";
  /** @type {Job | undefined} */
  #job;

  /** @param {App} app @param {Stage} stage */
  constructor(app, stage) {
    this.#app = app;
    this.#stage = stage;
    this.#player = stage.player;
    this.keys = { ...stage.player.keys, ...stage.keys, escape: () => this.#stop() };
    onClicks({
      solve: () => (this.#job?.search.isRunning ? this.#stop() : this.#start("")),
      "solve-here": () => this.#start(this.#player.replay.moves.slice(0, this.#player.move)),
      "go-on": () => this.#goOn(),
      shorten: () => this.#shorten(),
      "show-game": () => this.#showLine(this.#game()),
      "show-solution": () => this.#showLine({ moves: this.#best() ?? "", at: 0 }),
    });
    this.#objective.addEventListener("change", () => {
      this.#stop();
      const isOnSolution = this.#player.replay.moves === this.#best() && this.#player.move === 0;
      this.#learn();
      if (isOnSolution) this.#showLine({ moves: this.#best() ?? "", at: 0 });
      else this.#paint();
    });
    // What is copied or saved is what the counts speak of.
    const copying = "[name=copy], #copy-link, #save-gif";
    for (const button of byId("stage").querySelectorAll(copying))
      button.addEventListener("click", () => this.#catchUp(), { capture: true });
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => this.#store());
  }

  /** @param {URLSearchParams} fields */
  show(fields) {
    if (this.#job?.work.board !== this.#app.library.level.board) this.#stop();
    if (!this.#stage.show("solve")) return;
    const linked = this.#stage.lineIn(fields);
    this.#store();
    this.#learn();
    const [game, best] = [this.#game(), this.#best()];
    const isMidGame = game.at > 0 && game.moves !== best && !fields.has("move");
    const solution = { moves: best ?? game.moves, at: Number(fields.get("move")) };
    const { moves, at } = linked ?? (isMidGame ? game : solution);
    const from = this.#known?.results.find(
      ({ from, solution, status }) =>
        from && (status === "unsolvable" ? moves.startsWith(from.lurd) : solution === moves),
    )?.from;
    this.#opening = from && moves !== best ? from.lurd : "";
    byId("given-fault").replaceChildren();
    this.#player.onmove = () => this.#moved();
    this.#player.setMoves(moves, at);
    if (this.#job && moves === this.#job.search.report?.solution) this.#job.followed = moves;
    this.#paint();
  }

  hide() {
    this.#known = undefined;
    this.#player.pause();
  }

  fields() {
    return this.#stage.fields();
  }

  #chosenObjective() {
    return /** @type {Objective} */ (this.#objective.value);
  }

  #learn() {
    this.#known = this.#app.library.known(this.#chosenObjective());
  }

  /** From the level's start, by the objective that is chosen. */
  #best() {
    const job = this.#shownJob();
    const found = job?.search.isRunning && !job.opening ? job.search.report?.solution : null;
    return found ?? this.#storedResult("")?.solution ?? this.#known?.solutions[0];
  }

  #game() {
    return this.#stage.ownGame(this.#known?.inProgress);
  }

  /** @param {string} opening */
  #storedResult(opening) {
    return this.#known?.results.find(
      ({ objective, status, from, solution, optimal }) =>
        (from?.lurd ?? "") === opening &&
        (objective === this.#objective.value || status === "unsolvable") &&
        // The user may have beaten it since.
        (from || optimal || !solution || solution === this.#known?.solutions[0]),
    );
  }

  #shownJob() {
    const job = this.#job;
    if (!this.#known || job?.work.board !== this.#app.library.level.board) return undefined;
    const isAsked = job.objective === this.#objective.value && job.opening === this.#opening;
    return job.search.isRunning || isAsked ? job : undefined;
  }

  /** @param {{ moves: string, at: number }} line */
  #showLine({ moves, at }) {
    this.#stage.dropLink();
    this.#opening = "";
    if (this.#job && moves === this.#job.search.report?.solution) this.#job.followed = moves;
    this.#player.setMoves(moves, at);
    this.#paint();
  }

  #shorten() {
    const { engine, library } = this.#app;
    try {
      const line = { board: library.level.board, moves: this.#pasted.value };
      const { moves, solves } = engine.ask("readMoves", line);
      if (!solves) throw new Failure("refusal", "the moves end before every box is on a goal");
      byId("given-fault").replaceChildren();
      if (this.#objective.value === "none") this.#objective.value = "pushes";
      library.work.keep({ solution: moves });
      this.#start("", moves);
    } catch (error) {
      showFault("given-fault", error, this.#pasted);
    }
  }

  /** Where the search itself is gone, a new one starts from the best solution. */
  #goOn() {
    byId("solve").focus();
    const job = this.#shownJob();
    if (job) this.#run(job);
    else this.#start(this.#opening);
  }

  /** @param {string} opening @param {string} [given] */
  #start(opening, given) {
    const { engine, library, newBackground } = this.#app;
    this.#stop();
    this.#learn();
    // One core is left to the page.
    const usual = Math.min(MOST_USUAL_WORKERS, Math.max(1, navigator.hardwareConcurrency - 1));
    const count = Number(this.#workers.value) || usual || 1;
    while (this.#backgrounds.length < count) this.#backgrounds.push(newBackground());
    for (const background of this.#backgrounds) background.release();
    const [{ work }, objective] = [library, this.#chosenObjective()];
    const solutions = this.#known?.solutions ?? [];
    const request = { board: work.board, moves: opening, optimize: objective, solutions };
    const search = new Search(engine, this.#backgrounds.slice(0, count), request);
    this.#job = { search, work, objective, opening, solutions, given, storedAt: 0 };
    this.#opening = opening;
    this.#stage.dropLink();
    this.#run(this.#job);
  }

  /** @param {Job} job */
  async #run(job) {
    const { search } = job;
    const [seconds, mebibytes] = [this.#seconds, this.#mebibytes].map((it) => Number(it.value));
    const running = search.run({ seconds, mebibytes }, () => {
      const isNew = (search.report?.solution ?? undefined) !== job.stored;
      if (isNew && performance.now() > job.storedAt + STORE_MILLISECONDS) this.#store();
      this.#follow(job);
    });
    this.#paint();
    await running;
    if (job !== this.#job || search.limit === "interrupted") return;
    this.#ended(job);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const isAtStart = this.#player.move === job.opening.length && !this.#isBehind();
    const isDone = search.report?.solution && !isOpen(search.report);
    if (job === this.#shownJob() && isDone && isAtStart && !isStill) this.#player.play();
  }

  #stop() {
    if (!this.#job?.search.isRunning) return;
    this.#job.search.stop();
    this.#ended(this.#job);
  }

  /** @param {Job} job */
  #ended(job) {
    this.#store();
    if (this.#known) this.#learn();
    this.#follow(job);
  }

  #store() {
    const job = this.#job;
    if (!job?.search.report) return;
    const { report, limit } = job.search;
    const status = report.status === "interrupted" ? (limit ?? report.status) : report.status;
    if (status === "interrupted") return;
    const result = { ...report, status, limit, before: null };
    job.work.keep({ result }, job.solutions.includes(job.stored ?? "") ? undefined : job.stored);
    job.stored = report.solution ?? undefined;
    job.storedAt = performance.now();
  }

  /** Gives the player a better solution, unless the user is looking at another line. @param {Job} job */
  #follow(job) {
    const [solution, player] = [job.search.report?.solution, this.#player];
    if (job !== this.#shownJob()) return this.#known && this.#paint();
    const isAtStart = player.move === job.opening.length && !byId("stage").matches(".playing");
    const isIdle = isAtStart && player.replay.moves === job.followed;
    if (solution && solution !== job.followed && (job.followed === undefined || isIdle)) {
      const at = player.replay.moves === solution ? player.move : job.opening.length;
      job.followed = solution;
      player.setMoves(solution, at);
    }
    this.#paint();
  }

  /** Whether the player shows a solution that the search has since beaten. */
  #isBehind() {
    const job = this.#shownJob();
    const shown = this.#player.replay.moves;
    return job?.followed === shown && shown !== job.search.report?.solution;
  }

  /** Goes over to the best solution, at the same push. */
  #catchUp() {
    const [job, { replay }] = [this.#shownJob(), this.#player];
    const solution = job?.search.report?.solution;
    if (!job || !solution || !this.#isBehind()) return;
    const { pushes } = replay;
    job.followed = solution;
    this.#player.setMoves(solution, 0);
    this.#player.goTo(replay.moveOfPush(pushes));
    this.#paint();
  }

  /** @returns {Result | undefined} */
  #result() {
    const report = this.#storedResult(this.#opening);
    return this.#shownJob()?.search ?? (report && { report });
  }

  #moved() {
    this.#markPosition();
    this.#stage.moved();
  }

  #markPosition() {
    const { move, replay, board } = this.#player;
    const [game, best, report] = [this.#game().moves, this.#best(), this.#result()?.report];
    byId("solve-here").toggleAttribute("disabled", move === 0 || replay.isSolved());
    setText(byId("solve-here"), `Solve from move ${grouped(move)}`);
    for (const [id, moves] of Object.entries({ "show-game": game, "show-solution": best })) {
      byId(id).toggleAttribute("disabled", !moves);
      byId(id).ariaPressed = `${Boolean(moves) && replay.moves === moves}`;
    }
    const isAtFault = (report?.from?.lurd ?? "") === replay.moves.slice(0, move);
    const cells = (isAtFault && report?.cells) || [];
    board.mark(
      "fault",
      cells.map(([row, column]) => row * board.width + column),
    );
  }

  #paint() {
    const [result, best] = [this.#result(), this.#best()];
    setText(byId("solve"), result?.isRunning ? "Stop" : "Solve");
    byId("go-on").toggleAttribute(
      "disabled",
      !result || result.isRunning || !isOpen(result.report),
    );
    if (result) {
      const words = wordsFor(result);
      say("solve-status", { ...words, detail: [words.detail, ...this.#remarks(result)].join(" ") });
    } else if (best) {
      const detail = `It has ${lengthOf(best)}. Solve looks for a better one, or proves it the best.`;
      say("solve-status", { tone: "plain", headline: "A solution is known", detail });
    } else {
      const detail = "The solver runs here, in your browser.";
      say("solve-status", { tone: "plain", headline: "Ready to solve", detail });
    }
    paintFigures(this.#chosenObjective(), result);
    this.#markPosition();
  }

  /** What sets a result beside the other solutions. @param {Result} result */
  *#remarks({ report }) {
    const [given, best, whole] = [this.#shownJob()?.given, this.#best(), this.#storedResult("")];
    if (this.#isBehind()) yield "The board shows an earlier one.";
    if (given && report?.solution) yield `The pasted solution had ${lengthOf(given)}.`;
    if (!report?.from || !best || best === report.solution) return;
    const kind = whole && isProven(whole) ? "proven best" : "best known";
    yield `The ${kind} from the start has ${lengthOf(best)}.`;
  }
}

/** @param {Objective} objective @param {Result | undefined} result */
function paintFigures(objective, { report } = {}) {
  const { unit, best, least } = figuresOf(objective, report);
  setText(byId("best"), best === null ? "–" : grouped(best));
  setText(byId("bound"), least === null ? "–" : grouped(least));
  setText(byId("best-unit"), `${unit} in the best`);
  find(".gap div", HTMLElement).style.width = `${best && least ? (100 * least) / best : 0}%`;
  const time = report?.seconds ? `${report.seconds.toFixed(2)} s · ` : "";
  setText(byId("effort"), report?.nodes ? time + counted(report.nodes, "node") : "");
}
