import { after, test } from "node:test";
import { DEVICES, launch, Visitor } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} name @param {(visitor: Visitor) => Promise<void>} visit */
export function onEachDevice(name, visit) {
  for (const [size, device] of Object.entries(DEVICES)) {
    test(`${name} (${size})`, () => Visitor.with(browser, device, visit));
  }
}

/** For what does not depend on the size. @param {keyof typeof DEVICES} size */
const on =
  (size) =>
  /** @param {string} name @param {(visitor: Visitor) => Promise<void>} visit */
  (name, visit) =>
    test(name, () => Visitor.with(browser, DEVICES[size], visit));

export const [onDesktop, onPhone] = [on("desktop"), on("phone")];
