// Starts the module, and ties the views to the address, the keys, pasting and dropping.

import { Address } from "../../../crates/sokoban-solver/src/draw/page/address.js";
import {
  byId,
  copyText,
  find,
  listenToKeys,
  toast,
} from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Background } from "./background.js";
import { sentence } from "./controls.js";
import { Engine, Failure, unpack } from "./engine.js";
import { listenForInput } from "./input.js";
import { Library } from "./library.js";
import { migrate } from "./storage/migration.js";
import { records } from "./storage/records.js";
import { EditView } from "./views/edit.js";
import { LevelsView } from "./views/levels.js";
import { OneBoxView } from "./views/one-box.js";
import { PlayView } from "./views/play.js";
import { SkywarsView } from "./views/skywars.js";
import { SolveView } from "./views/solve.js";
import { Stage } from "./views/stage.js";

/** @import { App, View, ViewName } from "./app.js" */

/** Longer moves are left out of the address bar, but not out of a copied link. */
const MOST_MOVES_IN_ADDRESS = 10_000;

/** @implements {App} */
class Page {
  /** @type {ViewName} */
  #current = "levels";
  /** @type {Record<ViewName, View>} */
  #views;
  isFromLink = false;
  /** Counts the changes of place, so that a slow one can tell that it was overtaken. */
  #turn = 0;
  #address = new Address(
    () => this.#addressFields(),
    (fields) => this.follow(fields, Address.isFromOutside()),
  );

  /** @param {WebAssembly.Module} module @param {Engine} engine @param {Uint8Array} graded */
  constructor(module, engine, graded) {
    const script = URL.createObjectURL(
      new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }),
    );
    this.newBackground = () => new Background(module, script);
    this.engine = engine;
    this.library = new Library(engine, graded);
    const levels = new LevelsView(this);
    const stage = new Stage(this);
    this.#views = {
      levels,
      play: new PlayView(this, stage),
      solve: new SolveView(this, stage),
      edit: new EditView(this),
      "one-box": new OneBoxView(this),
      skywars: new SkywarsView(this),
    };
    listenToKeys(() => this.#views[this.#current].keys);
    for (const tab of byId("tabs").querySelectorAll("button")) {
      const view = /** @type {ViewName} */ (tab.value);
      tab.addEventListener("click", () =>
        view === this.#current ? scrollTo(0, 0) : this.visit(view),
      );
    }
    for (const button of document.querySelectorAll(".copy-link"))
      button.addEventListener("click", () => copyText(this.#link(), "the link"));
    listenForInput(this, levels, () => this.#views[this.#current]);
  }

  /** @param {ViewName} view */
  visit(view, change = () => {}) {
    this.#turn++;
    this.#address.visit(() => {
      this.#views[this.#current].hide?.();
      change();
      this.#show(view, new URLSearchParams());
    });
  }

  /** @param {URLSearchParams} fields */
  open(fields) {
    this.#address.visit(() => {});
    this.follow(fields, true);
  }

  /** Shows what an address names. @param {URLSearchParams} fields @param {boolean} isFromLink */
  async follow(fields, isFromLink) {
    const turn = ++this.#turn;
    this.#views[this.#current].hide?.();
    await this.library.follow(fields).catch((error) => {
      toast(`The address holds no level. ${sentence(Failure.from(error).message.split("\n")[0])}`);
    });
    if (turn !== this.#turn) return;
    const view = fields.get("view") ?? (fields.has("board") || fields.has("level") ? "play" : "");
    this.isFromLink = isFromLink;
    this.#show(
      Object.hasOwn(this.#views, view) ? /** @type {ViewName} */ (view) : "levels",
      fields,
    );
    this.updateAddress();
  }

  updateAddress() {
    this.#address.update();
  }

  get view() {
    return this.#current;
  }

  /** It shows a draft as it is now, and not as its author may go on to change it. */
  #link() {
    return new URL(Address.hash({ ...this.#fields(), draft: "" }), location.href).href;
  }

  /** @returns {Record<string, string | number>} */
  #fields() {
    return { view: this.#current, ...this.#views[this.#current].fields() };
  }

  #addressFields() {
    const fields = this.#fields();
    return `${fields.moves}`.length > MOST_MOVES_IN_ADDRESS ? { ...fields, moves: "" } : fields;
  }

  /** @param {ViewName} view @param {URLSearchParams} fields */
  #show(view, fields) {
    const [isOther, hadFocus] = [view !== this.#current, document.activeElement !== document.body];
    this.#current = view;
    for (const part of document.querySelectorAll("[data-views]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
    }
    for (const tab of byId("tabs").querySelectorAll("button"))
      tab.ariaCurrent = tab.value === view ? "page" : null;
    if (isOther) scrollTo(0, 0);
    this.#views[view].show(fields);
    const name = ["play", "solve"].includes(view)
      ? this.library.titleOf()
      : find("[aria-current=page]", HTMLElement).textContent;
    document.title = `${name} · Sokoban solver`;
    // The keys of a view act on its board.
    const board = document.querySelector("section:not([hidden]) .board");
    if (isOther && hadFocus && board instanceof SVGElement) board.focus({ preventScroll: true });
  }
}

async function startPage() {
  const packed = (/** @type {string} */ id) => unpack(byId(id).textContent ?? "");
  const [module] = await Promise.all([packed("module").then(WebAssembly.compile), records.load()]);
  const engine = new Engine(module);
  migrate(engine);
  const page = new Page(module, engine, await packed("graded"));
  await page.follow(Address.fields(), Address.isFromOutside());
  byId("starting").remove();
}

addEventListener("unhandledrejection", ({ reason }) =>
  toast(sentence(Failure.from(reason).message)),
);
startPage().catch((error) => {
  byId("starting").textContent = `The solver cannot start in this browser. ${error}`;
});
