// Solves a level in a release's page, for `.ci/check-release`: node released-page.js FILE

import { pathToFileURL } from "node:url";
import { DEVICES, launch, Visitor } from "./browser.js";
import { ROOM } from "./levels.js";

const browser = await launch();
await Visitor.with(browser, DEVICES.desktop, async (visitor) => {
  await visitor.open(pathToFileURL(process.argv[2]).href);
  await visitor.paste(ROOM);
  await visitor.sees(".status", "Ready to solve");
  await visitor.page.click("#solve");
  await visitor.sees(".status", "Solved in 2 pushes");
}).finally(() => browser.close());
