// Steps that many tests begin with.

/** @import { Visitor } from "./browser.js" */

/** Opens the page, and pastes a level into it. @param {Visitor} visitor @param {string} level */
export async function pasteLevel(visitor, level) {
  await visitor.open();
  await visitor.paste(level);
  await visitor.sees(".status", "Ready to solve");
}

/** @param {Visitor} visitor @param {Record<string, string>} choices By the id of each list. */
export async function solveWith({ page }, choices) {
  await page.locator("#limits").evaluate((limits) => limits.setAttribute("open", ""));
  for (const [id, value] of Object.entries(choices)) await page.selectOption(`#${id}`, value);
  await page.click("#solve");
}

/** Opens the page, and plays the first level of a file. @param {Visitor} visitor @param {string} text */
export async function playFile(visitor, text) {
  await visitor.open();
  await visitor.openFile("mine.sok", text);
  await visitor.press("Play");
}
