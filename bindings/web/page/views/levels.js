import { Board } from "../../../../crates/sokoban-solver/src/draw/page/board.js";
import {
  byId,
  copyOf,
  counted,
  find,
  grouped,
  toast,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Replay } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { keptText, onClicks, showFault } from "../controls.js";
import { Failure } from "../engine.js";
import { GRADED, SINGLES } from "../library.js";
import { saveAllWork, saveSok } from "../share.js";
import { records } from "../storage/records.js";

/** @import { App, View } from "../app.js" */

/** Thumbnails are drawn in batches, as they come near the window. Every number of columns divides it. */
const BATCH = 60;
/** A collection is held whole, and on the page's own thread. */
const MOST_MEBIBYTES = 32;

/** Opening a file, and its levels as thumbnails. @implements {View} */
export class LevelsView {
  #app;
  #text = keptText("pasted");
  #sets = find("#sets", HTMLSelectElement);
  #encoding = find("#encoding", HTMLSelectElement);
  #refreshTimer = 0;
  #watcher = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) this.#fill(target);
        else if (!target.contains(document.activeElement)) target.replaceChildren();
      }
    },
    { rootMargin: "600px" },
  );

  /** Takes what is typed into the box, which may be moves or a link. @type {(text: string) => void} */
  ontext = () => {};
  keys = {
    n: () => this.#point(this.#app.library.index + 1),
    p: () => this.#point(this.#app.library.index - 1),
  };

  /** @param {App} app */
  constructor(app) {
    const { library } = app;
    this.#app = app;
    const [file, number] = ["#file", "#find-level"].map((id) => find(id, HTMLInputElement));
    file.addEventListener("change", async () => {
      await this.openFiles([...(file.files ?? [])]);
      file.value = "";
    });
    number.addEventListener("change", () => this.#point(number.valueAsNumber - 1));
    this.#sets.addEventListener("change", () => this.#change(library.choose(this.#sets.value)));
    this.#encoding.addEventListener("change", async () => {
      await library.reread(this.#encoding.value).finally(() => this.show());
      app.updateAddress();
    });
    records.addEventListener("change", () => {
      clearTimeout(this.#refreshTimer);
      if (!byId("levels").hidden) this.#refreshTimer = setTimeout(() => this.#refresh(), 200);
    });
    onClicks({
      "save-all": () => saveAllWork(app),
      "save-unsaved": () => saveAllWork(app),
      open: () => this.ontext(this.#text.value),
      "choose-file": () => file.click(),
      "save-set": () => saveSok(app, [...library.set.levels.keys()], library.set.title ?? "Levels"),
      "remove-set": () => this.#remove(),
    });
  }

  show() {
    const { set, index, encoding } = this.#app.library;
    records.load();
    this.#listSets();
    byId("remove-set").toggleAttribute("disabled", set.id === GRADED);
    byId("reading").hidden = !set.guess && !encoding;
    this.#encoding.options[0].text = set.guess ? `${set.guess}, by a guess` : "Guess it";
    this.#encoding.value = encoding;
    const faulty = set.levels.filter((level) => level.fault).length;
    const facts = [
      counted(set.levels.length, "level"),
      faulty && `${grouped(faulty)} not valid`,
      set.credit,
    ];
    byId("set-facts").textContent = facts.filter(Boolean).join(" · ");

    this.#watcher.disconnect();
    byId("thumbnails").replaceChildren();
    for (let first = 0; first < set.levels.length; first += BATCH) {
      const batch = byId("thumbnails").appendChild(document.createElement("div"));
      batch.dataset.first = `${first}`;
      batch.style.setProperty("--count", `${Math.min(BATCH, set.levels.length - first)}`);
      this.#watcher.observe(batch);
    }
    if (index > 0) this.#point(index);
  }

  fields() {
    return this.#app.library.fields();
  }

  /** @param {string} text */
  openText(text) {
    this.#text.value = text;
    // Text that opens is kept as a collection. Other text stays here, to be mended.
    if (this.#open(new TextEncoder().encode(text), "")) this.#text.value = "";
    this.#text.dispatchEvent(new Event("input"));
  }

  /** Each becomes a collection, up to the first that is refused. @param {File[]} files */
  async openFiles(files) {
    for (const file of files) {
      if (!this.#open(new Uint8Array(await file.arrayBuffer()), file.name)) return;
    }
  }

  /** @param {Uint8Array} bytes @param {string} name Empty for pasted text. */
  #open(bytes, name) {
    const app = this.#app;
    const source = name ? undefined : this.#text;
    try {
      if (bytes.length > MOST_MEBIBYTES << 20) {
        throw new Failure(
          "refusal",
          `the page opens ${MOST_MEBIBYTES} MiB at most, and the command line more`,
        );
      }
      app.library.add(bytes, name);
      const { guess } = app.library.set;
      if (guess) toast(`The file was read as ${guess}, by a guess. Levels offers other encodings.`);
      byId("open-fault").replaceChildren();
      app.visit(app.library.set.levels.length > 1 ? "levels" : "solve");
      return true;
    } catch (error) {
      app.visit("levels");
      scrollTo(0, 0);
      showFault("open-fault", error, source);
      return false;
    }
  }

  #remove() {
    const { library } = this.#app;
    const name = library.set.id === SINGLES ? library.titleOf() : library.set.title;
    const question = `Remove “${name}” from this browser? Your games and solutions stay.`;
    if (confirm(question)) this.#change(library.remove());
  }

  #listSets() {
    const { library } = this.#app;
    this.#sets.replaceChildren(...[...library.shelf()].map(([id, name]) => new Option(name, id)));
    this.#sets.value = library.set.id;
  }

  /** Shows what another tab has done. */
  #refresh() {
    this.#listSets();
    for (const card of byId("thumbnails").querySelectorAll("button")) this.#label(card);
  }

  /** @param {Promise<void>} change */
  async #change(change) {
    await change.finally(() => this.#app.visit("levels"));
    this.#sets.focus();
  }

  /** Makes a level the one in hand, and scrolls to it. @param {number} index */
  #point(index) {
    const { library } = this.#app;
    if (!library.set.levels[index]) return;
    library.index = index;
    this.#app.updateAddress();
    byId("thumbnails").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const batch = byId("thumbnails").children[Math.floor(index / BATCH)];
    this.#fill(batch);
    const card = find(`:scope > :nth-child(${(index % BATCH) + 1})`, HTMLElement, batch);
    card.ariaCurrent = "true";
    card.scrollIntoView({ block: "nearest" });
    card.focus();
  }

  /** @param {Element} batch */
  #fill(batch) {
    if (batch.childElementCount > 0) return;
    const first = Number(batch.getAttribute("data-first"));
    const levels = this.#app.library.set.levels.slice(first, first + BATCH);
    batch.append(...levels.map((_, offset) => this.#card(first + offset)));
  }

  /** @param {number} index */
  #card(index) {
    const { library } = this.#app;
    const card = find("button", HTMLButtonElement, copyOf("thumbnail"));
    const replay = new Replay(library.set.levels[index].board);
    new Board(find("svg", SVGSVGElement, card)).draw(replay);
    card.value = `${index}`;
    find("b", HTMLElement, card).textContent = library.titleOf(index);
    find("small", HTMLElement, card).textContent = [
      library.titleOf(index).endsWith(` ${index + 1}`) ? "" : `No. ${index + 1} · `,
      counted(replay.boxes.length, "box"),
    ].join("");
    this.#label(card);
    card.ariaCurrent = index === library.index ? "true" : null;
    card.addEventListener("click", () => {
      this.#app.visit("play", () => {
        library.index = index;
      });
    });
    return card;
  }

  /** Says how far the work on its level has come. @param {HTMLButtonElement} card */
  #label(card) {
    const [{ library }, index] = [this.#app, Number(card.value)];
    const invalid = { mark: "Not valid", best: null };
    const { mark, best } = library.set.levels[index].fault ? invalid : library.card(index);
    card.dataset.mark = find("em", HTMLElement, card).textContent = mark ?? "";
    const counts = best ? [counted(best.pushes, "push"), counted(best.moves, "move")] : [];
    const parts = counts.map((count) =>
      Object.assign(document.createElement("span"), { textContent: `${count} ` }),
    );
    find(".counts", HTMLElement, card).replaceChildren(...parts);
  }
}
