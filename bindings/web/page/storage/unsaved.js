// Writes that the browser has not taken yet. They are tried until it does, and the user is told
// for as long as it refuses.

import { byId } from "../../../../crates/sokoban-solver/src/draw/page/dom.js";

const RETRY_MILLISECONDS = 2000;

/** @type {Map<string, { hasFailed: boolean }>} */
const unsavedWrites = new Map();
let hasAskedToPersist = false;

/**
 * A write that returns no promise is done at once. Its promise gives false if it was abandoned.
 * @param {string} key
 * @param {() => Promise<unknown> | undefined} write
 */
export async function writeUntilTaken(key, write) {
  // Without this, a browser may clear the storage when its disk fills or after a week.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  const state = { hasFailed: false };
  unsavedWrites.set(key, state);
  while (unsavedWrites.get(key) === state) {
    try {
      const writing = write();
      if (writing) await writing;
      const isWanted = unsavedWrites.get(key) === state;
      if (isWanted) unsavedWrites.delete(key);
      showUnsaved();
      return isWanted;
    } catch {
      state.hasFailed = true;
      showUnsaved();
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
  return false;
}

/** @param {string} key */
export const abandonWrite = (key) => unsavedWrites.delete(key);

export function showUnsaved() {
  byId("unsaved").hidden = ![...unsavedWrites.values()].some((write) => write.hasFailed);
}

addEventListener("beforeunload", (event) => {
  if (unsavedWrites.size > 0) event.preventDefault();
});
