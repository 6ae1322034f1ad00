// Firefox by WebDriver BiDi, and WebKit by WebDriver. Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} go
 * @property {() => Promise<unknown>} reload
 * @property {(expression: string) => Promise<string>} read Its value as a string.
 * @property {(source: object) => Promise<unknown>} perform A source of WebDriver's actions.
 * @property {() => Promise<() => Promise<unknown>>} openTab Turns to a new tab, and gives the way back.
 */

/** @typedef {(use: (driver: Driver) => Promise<void>) => Promise<void>} Launch */

/** Tries until it does not throw. @template T @param {() => Promise<T>} attempt @returns {Promise<T>} */
export async function eventually(attempt) {
  for (
    const deadline = Date.now() + Number(process.env.PATIENCE ?? 90) * 1000;
    ;
    await sleep(100)
  ) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * Runs a program with a home folder of its own and a free port, and ends it with its children.
 * @param {(home: string, port: number) => string[]} command
 * @param {(port: number) => Promise<void>} use
 */
async function withProgram(command, use) {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = Object(listener.address());
  listener.close();
  const home = mkdtempSync(join(tmpdir(), "browser-"));
  const [program, ...args] = command(home, port);
  const env = { ...process.env, HOME: home, TMPDIR: home };
  const child = spawn(program, args, { env, detached: true, stdio: "ignore" });
  await once(child, "spawn");
  try {
    await use(port);
  } finally {
    process.kill(-Number(child.pid));
    await once(child, "exit");
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
}

/** @type {Launch} */
export const firefox = (use) =>
  withProgram(
    (home, port) => [
      process.env.FIREFOX ?? "firefox-esr",
      ...["--headless", "--profile", home, `--remote-debugging-port=${port}`],
    ],
    async (port) => {
      const socket = await eventually(async () => {
        const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
        await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
        return socket;
      });
      const waiting = new Map();
      socket.onmessage = ({ data }) => waiting.get(JSON.parse(data).id)?.(JSON.parse(data));
      /** @param {string} method @param {object} params */
      const send = async (method, params) => {
        socket.send(JSON.stringify({ id: waiting.size, method, params }));
        const { result, message } = await new Promise((take) => waiting.set(waiting.size, take));
        if (message || result.exceptionDetails)
          throw Error(message ?? result.exceptionDetails.text);
        return result;
      };
      await send("session.new", { capabilities: {} });
      let { context } = await send("browsingContext.create", { type: "tab" });
      await use({
        go: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
        reload: () => send("browsingContext.reload", { context, wait: "complete" }),
        read: async (script) => {
          const call = {
            expression: `String(${script})`,
            target: { context },
            awaitPromise: false,
          };
          return (await send("script.evaluate", call)).result.value;
        },
        perform: (source) => send("input.performActions", { context, actions: [source] }),
        openTab: async () => {
          const first = context;
          ({ context } = await send("browsingContext.create", { type: "tab" }));
          return () => {
            context = first;
            return send("browsingContext.activate", { context });
          };
        },
      }).finally(() => socket.close());
    },
  );

/** @type {Launch} */
export const webkit = (use) =>
  withProgram(
    (_, port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    async (port) => {
      let address = `http://127.0.0.1:${port}/session`;
      /** @param {string} path @param {object} [body] */
      const send = async (path, body) => {
        const request = body && { method: "POST", body: JSON.stringify(body) };
        const response = await fetch(address + path, request);
        const { value } = await response.json();
        if (!response.ok) throw Error(`${value.error}: ${value.message}`);
        return value;
      };
      address += `/${(await eventually(() => send("", { capabilities: {} }))).sessionId}`;
      await use({
        go: (url) => send("/url", { url }),
        reload: () => send("/refresh", {}),
        read: (script) => send("/execute/sync", { script: `return String(${script})`, args: [] }),
        perform: (source) => send("/actions", { actions: [source] }),
        openTab: async () => {
          const first = await send("/window");
          // A new tab would stay behind the first, and never be drawn.
          await send("/window", await send("/window/new", { type: "window" }));
          return () => send("/window", { handle: first });
        },
      });
    },
  );
