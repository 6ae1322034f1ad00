// What the user made, kept so that no tab can overwrite another's.
//
// A record never changes. A change is a new record under a new key, and the records that it
// replaces are removed only once it is stored. So tabs need no lock: at the worst two records stand
// side by side, and their reader takes both.
//
// A record goes to localStorage, which is written before a reload can come between. If that is
// full, it goes to IndexedDB.

import { Table } from "./database.js";
import { abandonWrite, showUnsaved, writeUntilTaken } from "./unsaved.js";

/** A key is this, the time, a random number and the record's group, with colons between. */
const RECORD_PREFIX = "sokoban-2:";

/** @typedef {{ key: string, value: string }} StoredRecord */

/** @param {string} key */
const groupOf = (key) => key.split(":").slice(3).join(":");

class Records extends EventTarget {
  /** The values by key, by group. @type {Map<string, Map<string, string>>} */
  #groups = new Map();
  /** Keys that a slow read must not bring back. @type {Set<string>} */
  #removed = new Set();
  /** For each record that is not stored yet, those that must stay until it is. @type {Map<string, string[]>} */
  #replacing = new Map();
  #overflow = new Table(RECORD_PREFIX, "records");
  /** The keys that may be in it. @type {Set<string>} */
  #overflowed = new Set();
  /** Tells other tabs of it, as the `storage` event does of localStorage. */
  #channel = new BroadcastChannel(RECORD_PREFIX);
  #lastTime = 0;

  constructor() {
    super();
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(RECORD_PREFIX)) this.#hear(key, newValue);
    });
    this.#channel.onmessage = ({ data: [key, value] }) => {
      this.#overflowed.add(key);
      this.#hear(key, value);
    };
    // A tab that was frozen has heard nothing, and WebKit gives a page from a file no channel.
    addEventListener("focus", () => this.load());
    document.addEventListener("visibilitychange", () => document.hidden || this.load());
  }

  /** Takes in all that the browser holds now. */
  async load() {
    const [keys, values] = await this.#overflow
      .use("readonly", (table) => [table.getAllKeys(), table.getAll()])
      .then((requests) => requests.map((request) => request.result))
      .catch(() => [[], []]);
    for (const [index, key] of keys.entries()) {
      this.#overflowed.add(key);
      this.#hear(key, values[index]);
    }
    for (const [key, value] of localEntries(RECORD_PREFIX)) this.#hear(key, value);
  }

  /** From the oldest. @param {string} group @returns {StoredRecord[]} */
  of(group) {
    const entries = [...(this.#groups.get(group) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
    return entries.map(([key, value]) => ({ key, value }));
  }

  /** The names of the groups that have records. */
  groups() {
    return [...this.#groups].flatMap(([group, values]) => (values.size > 0 ? [group] : []));
  }

  /**
   * @param {string} group
   * @param {string} value
   * @param {string[]} replaced The keys of records that it makes needless.
   */
  add(group, value, replaced = []) {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const [random] = crypto.getRandomValues(new Uint32Array(1));
    const key = `${RECORD_PREFIX}${this.#lastTime.toString(36)}:${random.toString(36)}:${group}`;
    this.#note(key, value);
    this.#replacing.set(key, this.#forget(replaced));
    const stored = writeUntilTaken(key, () => this.#write(key, value));
    return { key, stored };
  }

  /** @param {string[]} keys */
  remove(keys) {
    this.#erase(this.#forget(keys));
    showUnsaved();
  }

  /** @param {string} key @param {string} value */
  #write(key, value) {
    const settle = () => {
      this.#erase(this.#replacing.get(key) ?? []);
      this.#replacing.delete(key);
    };
    try {
      localStorage.setItem(key, value);
    } catch {
      this.#overflowed.add(key);
      const writing = this.#overflow.use("readwrite", (table) => table.put(value, key));
      return writing.then(() => {
        this.#channel.postMessage([key, value]);
        settle();
      });
    }
    settle();
    return undefined;
  }

  /** Takes records out of this tab's sight, and gives all the keys to erase for them. @param {string[]} keys */
  #forget(keys) {
    return keys.flatMap((key) => {
      const earlier = this.#replacing.get(key) ?? [];
      this.#replacing.delete(key);
      abandonWrite(key);
      this.#note(key, null);
      return [key, ...earlier];
    });
  }

  /** @param {string[]} keys */
  #erase(keys) {
    for (const key of keys) {
      removeLocal(key);
      if (!this.#overflowed.delete(key)) continue;
      this.#channel.postMessage([key, null]);
      // A record that stays is only one too many.
      this.#overflow.use("readwrite", (table) => table.delete(key)).catch(() => {});
    }
  }

  /** @param {string} key @param {string | null} value Null if it was removed. */
  #note(key, value) {
    const values = this.#groups.get(groupOf(key)) ?? new Map();
    this.#groups.set(groupOf(key), values);
    if (value === null) this.#removed.add(key);
    if (this.#removed.has(key)) values.delete(key);
    else values.set(key, value);
  }

  /** Of another tab's change. @param {string} key @param {string | null} value */
  #hear(key, value) {
    if (value !== null && this.#groups.get(groupOf(key))?.has(key)) return;
    this.#note(key, value);
    this.dispatchEvent(new Event("change"));
  }
}

/** None, if the browser forbids storage. @param {string} prefix @returns {[string, string][]} */
export function localEntries(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {string} key */
export function removeLocal(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Where storage is forbidden, there is nothing to remove.
  }
}

export const records = new Records();
