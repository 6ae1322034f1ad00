import {
  byId,
  counted,
  grouped,
  toast,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Player } from "../../../../crates/sokoban-solver/src/draw/page/player.js";
import { Replay } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { onClicks, sentence, showFault } from "../controls.js";
import { Failure } from "../engine.js";
import { listenToShareButtons } from "../share.js";

/** @import { App } from "../app.js" */
/** @import { Game } from "../requests.js" */
/** @import { Place } from "../work.js" */

/** The heading and the player that Play and Solve have in common. */
export class Stage {
  player = new Player(byId("stage"));
  keys = { p: () => this.#turn(-1), n: () => this.#turn(1) };
  #app;
  /** @type {"play" | "solve"} */
  #view = "play";
  /** Someone else's moves. Both views show them, until the user turns to others. @type {Place & { board: string } | undefined} */
  #linked;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onClicks({ previous: this.keys.p, next: this.keys.n, mend: () => byId("edit-this").click() });
    listenToShareButtons(app, this.player);
  }

  /** Sets out the level in hand, and says whether it is valid. @param {"play" | "solve"} view */
  show(view) {
    const { library } = this.#app;
    const { set, index, level } = library;
    const replay = new Replay(level.board);
    this.#view = view;
    byId("stage").classList.toggle("faulty", level.fault !== null);
    byId("stage").classList.toggle("single", set.levels.length === 1);
    byId("title").textContent = library.titleOf();
    const place = set.levels.length > 1 && `${grouped(index + 1)} of ${grouped(set.levels.length)}`;
    const facts = [place, counted(replay.boxes.length, "box"), library.author];
    byId("level-facts").textContent = facts.filter(Boolean).join(" · ");
    byId("previous").ariaDisabled = `${index === 0}`;
    byId("next").ariaDisabled = `${index === set.levels.length - 1}`;
    this.player.onmove = () => {};
    this.player.load(replay);
    if (level.fault) showFault("level-fault", new Failure("refusal", level.fault.message));
    return level.fault === null;
  }

  fields() {
    const { move, replay } = this.player;
    return { ...this.#app.library.fields(), move, moves: replay.moves };
  }

  /** Says that another position is shown. */
  moved() {
    if (this.#linked?.moves === this.player.replay.moves) this.#linked.at = this.player.move;
    this.#app.updateAddress();
  }

  dropLink() {
    this.#linked = undefined;
  }

  /** Where the user last stood, or else in the game that was saved last. @param {Game | null | undefined} saved @returns {Place} */
  ownGame(saved) {
    const moves = saved?.moves ?? "";
    return this.#app.library.work.place ?? { moves, at: saved?.position ?? moves.length };
  }

  /** The moves that an address names, or that a link brought. @param {URLSearchParams} fields @returns {Place | undefined} */
  lineIn(fields) {
    const { library, isFromLink } = this.#app;
    const [game, { board }] = [this.#gameIn(fields), library.level];
    if (!game) return this.#linked?.board === board ? this.#linked : undefined;
    const line = { board, moves: game.moves, at: Number(fields.get("move")) };
    const isKnown = library.known().games.some(({ moves }) => moves.startsWith(game.moves));
    if (game.solves && !isKnown) library.work.keep({ solution: game.moves });
    this.#linked = isFromLink || !isKnown ? line : undefined;
    return line;
  }

  /** The moves in an address, if it has any and they are legal. @param {URLSearchParams} fields */
  #gameIn(fields) {
    const [board, moves] = [this.#app.library.level.board, fields.get("moves")];
    try {
      return moves ? this.#app.engine.ask("readMoves", { board, moves }) : undefined;
    } catch (error) {
      const [cause] = Failure.from(error).message.split("\n");
      toast(`The moves in the address were left out. ${sentence(cause)}`);
      return undefined;
    }
  }

  /** @param {number} step */
  #turn(step) {
    const { library } = this.#app;
    if (!library.set.levels[library.index + step]) return;
    this.#app.visit(this.#view, () => {
      library.index += step;
    });
  }
}
