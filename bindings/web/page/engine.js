/** @import { Answer, Fields, Name } from "./requests.js" */

/** Why the module gave no answer. */
export class Failure extends Error {
  /**
   * @param {"refusal" | "memory" | "bug"} kind After any but a refusal, its instance is unusable.
   * @param {string} message
   * @param {number | null} line Where the input is at fault.
   */
  constructor(kind, message, line = null) {
    super(message);
    this.kind = kind;
    this.line = line;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Failure ? error : new Failure("bug", `${error}`);
  }
}

/** The bytes that `cargo xtask web` has packed as gzip in Base64. @param {string} base64 */
export async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @typedef {{ memory: WebAssembly.Memory, inbox(length: number): number, answer(name: number, fields: number): void }} Exports */

/** An instance of the module, on this thread. `../src/wasm.rs` is its other side. */
export class Engine {
  /** Given each result that a better one may follow. @type {(progress: unknown) => void} */
  onprogress = () => {};
  /** @type {{ answer?: unknown, refusal?: { message: string, line: number }, panic?: string }} */
  #reply = {};
  #exports;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** @type {Record<string, (start: number, length: number) => unknown>} */
    const host = {
      now: () => performance.now(),
      send_json: (start, length) => {
        const message = JSON.parse(new TextDecoder().decode(this.#bytes(start, length)));
        if ("progress" in message) this.onprogress(message.progress);
        else this.#reply = message;
      },
      send_file: (start, length) => {
        this.#reply.answer = this.#bytes(start, length).slice();
      },
    };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
  }

  get bytesHeld() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * @template {Name} N
   * @param {N} name
   * @param {Fields<N>} fields
   * @param {Uint8Array} file
   * @returns {Answer<N>}
   */
  ask(name, fields, file = new Uint8Array()) {
    const [head, json] = [name, JSON.stringify(fields)].map((it) => new TextEncoder().encode(it));
    this.#reply = {};
    try {
      const length = head.length + json.length + file.length;
      const inbox = this.#bytes(this.#exports.inbox(length), length);
      inbox.set(head);
      inbox.set(json, head.length);
      inbox.set(file, head.length + json.length);
      this.#exports.answer(head.length, json.length);
    } catch (error) {
      const { panic } = this.#reply;
      if (!panic && error instanceof WebAssembly.RuntimeError && /unreachable/i.test(`${error}`)) {
        throw new Failure("memory", "The browser has no more memory to give.");
      }
      throw new Failure("bug", `This is a fault in the program: ${panic ?? error}`);
    }
    const { answer, refusal } = this.#reply;
    if (refusal) throw new Failure("refusal", refusal.message, refusal.line);
    return /** @type {Answer<N>} */ (answer);
  }

  /** @param {number} start @param {number} length */
  #bytes(start, length) {
    // An address past 2 GiB arrives as a negative number.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }
}
