// What the views are given, and what each of them is.

import type { Keys } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import type { Background } from "./background.js";
import type { Engine } from "./engine.js";
import type { Library } from "./library.js";

export type ViewName = "levels" | "play" | "solve" | "edit" | "one-box" | "skywars";

export interface App {
  /** For answers that take no search. */
  engine: Engine;
  library: Library;
  newBackground(): Background;
  /** Whether the fields that are being shown came from outside: from a link, or by pasting. */
  isFromLink: boolean;
  /** Makes `change` and shows a view, as a step that Back undoes. */
  visit(view: ViewName, change?: () => void): void;
  /** Shows what the fields of a link name, likewise. */
  open(fields: URLSearchParams): void;
  readonly view: ViewName;
  /** Says that the fields of the view have changed. */
  updateAddress(): void;
}

export interface View {
  keys: Keys;
  /** Shows what the fields of an address name, or else what it last showed. */
  show(fields: URLSearchParams): void;
  hide?(): void;
  /** All that someone else needs to see the same. */
  fields(): Record<string, string | number>;
  /** Takes text that was pasted or dropped. Without this, it is opened as levels. */
  take?(text: string): void;
}
