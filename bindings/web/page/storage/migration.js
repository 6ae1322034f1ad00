// Turns what the page of version 0.1.0 stored into records. Its files and settings stay as they are.

import { PREFERENCE_PREFIX, recall, remember } from "./preferences.js";
import { localEntries, records, removeLocal } from "./records.js";

/** @import { Engine } from "../engine.js" */

/** The view whose one draft each key held. @type {Map<string, string>} */
const OLD_DRAFTS = new Map([
  ["edit", "edit"],
  ["skywars", "skywars"],
  ["map-text", "one-box"],
]);

/**
 * An old entry is removed only once its records are stored, so this can be cut short and run again.
 * @param {Engine} engine
 */
export function migrate(engine) {
  if (`${recall("objective", "")}` === "any") remember("objective", "none");
  for (const [key, text] of localEntries(PREFERENCE_PREFIX)) {
    try {
      const made = recordsFor(engine, key.slice(PREFERENCE_PREFIX.length), JSON.parse(text));
      if (!made) continue;
      const writes = made.map(([group, value]) => {
        const same = records.of(group).filter((record) => record.value === value);
        const keys = same.map((record) => record.key);
        return records.add(group, value, keys).stored;
      });
      Promise.all(writes).then((stored) => stored.every(Boolean) && removeLocal(key));
    } catch {
      // What cannot be read is left where it is, and costs nothing else.
    }
  }
}

/**
 * @param {Engine} engine
 * @param {string} name
 * @param {{ moves: string, at: number } & (string | unknown[])} old
 * @returns {[group: string, value: string][] | undefined}
 */
function recordsFor(engine, name, old) {
  if (name.startsWith("work:")) {
    const board = name.slice("work:".length);
    const record = engine.ask("migrate", Object.assign({ board }, old));
    if (old.moves) remember(`place:${board}`, { moves: old.moves, at: old.at });
    return [[name, record]];
  }
  if (name === "shelf") return [...old].map((entry) => ["shelf", JSON.stringify(entry)]);
  if (!OLD_DRAFTS.has(name)) return undefined;
  const text = Array.isArray(old) ? old.join("\n") : old;
  return [[`drafts:${OLD_DRAFTS.get(name)}`, JSON.stringify({ id: "first", text })]];
}
