// The part of the address after the `#`, which names what the page shows.

/** Browsers refuse more than about ten changes of the address a second. */
const MILLISECONDS_BETWEEN_CHANGES = 120;

export class Address {
  /** @type {() => Record<string, string | number>} */
  #describe;
  #timer = 0;
  #isStale = false;
  /** Whether the next write is a new entry of the history. */
  #isNewEntry = false;
  #isChanging = false;

  /**
   * @param {() => Record<string, string | number>} describe The fields for what is shown now.
   * @param {(fields: URLSearchParams) => void} show Called on Back, Forward and a typed address.
   */
  constructor(describe, show) {
    this.#describe = describe;
    addEventListener("popstate", () => {
      this.#isStale = this.#isNewEntry = false;
      show(Address.fields());
    });
  }

  static fields() {
    return new URLSearchParams(location.hash.slice(1));
  }

  /** Whether the address was followed or typed, and not written by the page. */
  static isFromOutside() {
    return history.state === null;
  }

  /** @param {Record<string, string | number>} fields */
  static hash(fields) {
    const pairs = Object.entries(fields).map(([name, value]) => [name, `${value}`]);
    return `#${new URLSearchParams(pairs.filter(([, value]) => value))}`;
  }

  /** Rewrites this entry of the history. */
  update() {
    this.#isStale = true;
    if (this.#timer || this.#isChanging) return;
    this.#write();
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (this.#isStale) this.update();
    }, MILLISECONDS_BETWEEN_CHANGES);
  }

  /** Makes a change that Back undoes. @param {() => void} change */
  visit(change) {
    if (this.#isStale) this.#write();
    this.#isChanging = true;
    try {
      change();
    } finally {
      this.#isChanging = false;
    }
    this.#isNewEntry = true;
    this.#write();
    if (this.#isStale) this.update();
  }

  /** Past its limit WebKit throws and Chromium does nothing. The address then stays stale. */
  #write() {
    const hash = Address.hash(this.#describe());
    try {
      history[this.#isNewEntry ? "pushState" : "replaceState"]("own", "", hash);
    } catch {
      this.#isStale = true;
      return;
    }
    this.#isStale = (location.hash || "#") !== hash;
    this.#isNewEntry &&= this.#isStale;
  }
}
