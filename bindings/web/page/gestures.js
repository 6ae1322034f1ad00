import { holdTouches } from "./controls.js";

/** @import { Player } from "../../../crates/sokoban-solver/src/draw/page/player.js" */
/** @import { Action } from "./requests.js" */

/** A pointer that moves this far has swiped, not tapped. */
const SWIPE_PIXELS = 24;
/** A finger that leaves a box sooner than this has swiped, and not picked it up. */
const HOLD_MILLISECONDS = 250;

/** Turns swipes, taps and drags on a board into what the player should do. */
export class Gestures {
  isOn = false;
  #player;
  #act;
  /** The box that was tapped, and goes where the next tap is. @type {number | undefined} */
  #chosen;
  /** @type {{ start: PointerEvent, box: number | undefined, hasLeft?: boolean } | undefined} */
  #press;

  /** @param {Player} player @param {(action: Action) => boolean} act Says whether it was done. */
  constructor(player, act) {
    this.#player = player;
    this.#act = act;
    const { svg } = player.board;
    holdTouches(svg, () => this.isOn);
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", () => this.forget());
  }

  forget() {
    this.#press = undefined;
    this.#choose(undefined);
  }

  /** @param {PointerEvent} start */
  #down(start) {
    if (!this.isOn || !start.isPrimary || start.button !== 0) return;
    const { board, replay } = this.#player;
    if (this.#player.move !== replay.at) this.#player.goTo(this.#player.move);
    const cell = board.cellAt(start) ?? -1;
    this.#press = { start, box: replay.boxOn.has(cell) ? cell : undefined };
    board.svg.setPointerCapture(start.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [{ board }, press] = [this.#player, this.#press];
    if (press?.box === undefined) return;
    const { start, box } = press;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!press.hasLeft && distance >= SWIPE_PIXELS) {
      press.hasLeft = true;
      const isQuick = event.timeStamp - start.timeStamp < HOLD_MILLISECONDS;
      if (isQuick && start.pointerType === "touch") press.box = undefined;
    }
    const cell = board.cellAt(event) ?? box;
    board.mark("ghost", cell === box || press.box === undefined ? [] : [cell], "box");
  }

  /** @param {PointerEvent} end */
  #up(end) {
    if (!this.#press || !end.isPrimary) return;
    this.#drag(end);
    const [{ start, box }, chosen, cell] = [
      this.#press,
      this.#chosen,
      this.#player.board.cellAt(end),
    ];
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    this.forget();
    if (box === undefined && Math.hypot(across, down) >= SWIPE_PIXELS) {
      const [sideways, upright] = [across < 0 ? "l" : "r", down < 0 ? "u" : "d"];
      this.#act({ step: Math.abs(across) > Math.abs(down) ? sideways : upright });
    } else if (cell !== undefined && cell === box) {
      this.#choose(box === chosen ? undefined : box);
    } else if (cell !== undefined) {
      const from = box ?? chosen;
      const isDone = this.#act(from === undefined ? { walk: cell } : { push: [from, cell] });
      this.#player.board.mark("refused", isDone ? [] : [cell]);
    }
  }

  /** @param {number | undefined} box */
  #choose(box) {
    this.#chosen = box;
    this.#player.board.mark("chosen", box === undefined ? [] : [box]);
    this.#player.board.mark("ghost", []);
  }
}
