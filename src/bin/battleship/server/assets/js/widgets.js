/** Controls that every screen uses. */

import { fixture, html, say } from "./dom.js";
import { address } from "./navigation.js";
import { sentence } from "./words.js";

/** @import {Attributes, Child} from "./dom.js" */

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fixture("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (fixture("#toast").textContent = ""), 2500 + 40 * text.length);
}

/** @param {unknown} error */
export function describe(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {string} path
 */
export function linkButton(label, path, look = "") {
  return html("a", { class: `button ${look}`, href: address(path) }, label);
}

/**
 * For requests of which only the latest matters.
 * @param {AbortSignal} signal
 * @returns {() => AbortSignal} Gives the signal for a new request, and aborts the one before.
 */
export function latestOnly(signal) {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return AbortSignal.any([signal, latest.signal]);
  };
}

/** Work that ends sooner than this is never offered for cancelling, so that a double click doesn't. */
const PATIENCE = 400;

/** Work that a button starts, and that the same button cancels once it has taken a while. */
export class Cancellable {
  /** @type {?AbortController} */
  #running = null;
  isSlow = false;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} redraw Called when `isSlow` changes.
   */
  constructor(signal, redraw) {
    this.signal = signal;
    this.redraw = redraw;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async press(work) {
    if (this.#running) return this.isSlow ? this.cancel() : undefined;
    this.#running = new AbortController();
    const timer = setTimeout(() => this.#show(true), PATIENCE);
    try {
      await work(AbortSignal.any([this.signal, this.#running.signal]));
    } finally {
      clearTimeout(timer);
      this.#running = null;
      this.#show(false);
    }
  }

  cancel() {
    this.#running?.abort();
  }

  /** @param {boolean} isSlow */
  #show(isSlow) {
    this.isSlow = isSlow;
    this.redraw();
  }
}

/**
 * @param {string} label
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @param {AbortSignal} signal
 * @param {Attributes} attributes
 */
export function slowButton(label, work, signal, attributes = {}) {
  const task = new Cancellable(signal, () => {
    say(element, task.isSlow ? "Cancel" : label);
    element.ariaBusy = String(task.isSlow);
  });
  /** @type {HTMLButtonElement} */
  const element = button(label, () => task.press(work), attributes);
  return element;
}

/** @param {...Child} buttons */
export function buttonRow(...buttons) {
  return html("div", { class: "row even" }, ...buttons);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, label, control);
}

/**
 * @param {[string, string][]} options Each one's value and label.
 * @param {string} chosen
 */
export function select(options, chosen) {
  return html(
    "select",
    {},
    ...options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * Buttons of which one is pressed.
 * @template {string} T
 * @param {string} label
 * @param {[T, string][]} options Each one's value and label.
 * @param {(value: T) => void} onChange
 * @param {T} first The one that starts pressed.
 */
export function switcher(label, options, onChange, first = options[0][0]) {
  /** @type {HTMLButtonElement[]} */
  const buttons = options.map(([value, text]) => button(text, () => control.choose(value)));
  const control = {
    element: html("div", { class: "row even", role: "group", "aria-label": label }, ...buttons),
    buttons,
    value: first,
    /** @param {T} value */
    choose(value) {
      control.value = value;
      show();
      onChange(value);
    },
  };
  const show = () => buttons.forEach((it, index) => (it.ariaPressed = String(options[index][0] === control.value)));
  show();
  return control;
}

/**
 * A dialog that closes when `submit` succeeds, and shows the reason if it fails. `submit` is given a signal that
 * aborts when it closes.
 * @param {string} title
 * @param {Child} content
 * @param {string} verb
 * @param {(signal: AbortSignal) => unknown} submit
 * @param {AbortSignal} signal That of the screen or the stage that asks. The dialog goes with it.
 */
export function ask(title, content, verb, submit, signal) {
  const life = new AbortController();
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (confirm.ariaBusy) return;
    confirm.ariaBusy = "true";
    try {
      await submit(AbortSignal.any([signal, life.signal]));
      dialog.close();
    } catch (error) {
      problem.textContent = describe(error);
    }
    confirm.ariaBusy = null;
  };
  const confirm = html("button", { class: "primary" }, verb);
  // The dialog's own events come a moment later, when an answer may have got in first.
  const cancel = () => {
    life.abort();
    dialog.close();
  };
  const buttons = [button("Cancel", cancel), confirm];
  const form = html(
    "form",
    { class: "card", onsubmit },
    html("h1", {}, title),
    content,
    problem,
    html("div", { class: "row" }, ...buttons),
  );
  const onclose = () => {
    life.abort();
    dialog.remove();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { "aria-label": title, onclose, oncancel: () => life.abort() }, form);
  signal.addEventListener("abort", () => dialog.close(), { signal: life.signal });
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A link with a button that copies it.
 * @param {string} label
 * @param {string} url
 */
export function copyable(label, url) {
  const input = html("input", { type: "text", readonly: true, value: url, "aria-label": label });
  const copy = async () => {
    input.select();
    // Browsers keep the clipboard from pages served over plain HTTP to another computer.
    const isCopied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    toast(isCopied ? "Link copied." : "The link is selected: copy it from there.");
  };
  return html("div", { class: "row" }, input, button("Copy", copy));
}

/**
 * A screen with one thing to say.
 * @param {string} title
 * @param {...Child} children
 */
export function notice(title, ...children) {
  return html("section", { class: "card narrow" }, html("h1", {}, title), ...children);
}

/** The heading and the line below it, which screen readers follow. */
export function statusBar() {
  const title = html("h1");
  const detail = html("p");
  return { element: html("div", { class: "status", role: "status" }, title, detail), title, detail };
}

/**
 * Puts the focus where a keyboard would want to begin.
 * @param {Element} within
 */
export function focusStart(within) {
  const start = within.querySelector(".armed [tabindex='0'], .slot:enabled, .narrow .primary:enabled, [data-start]");
  if (start instanceof HTMLElement) start.focus({ preventScroll: true });
}

/**
 * The end of a game or a puzzle, and what to do next.
 * @param {boolean} isWin
 * @param {string} title
 * @param {string} words
 * @param {...Child} children
 */
export function finale(isWin, title, words, ...children) {
  const heading = html("div", {}, html("strong", {}, title), html("p", {}, words));
  const sparks = Array.from({ length: isWin ? 14 : 0 }, (_, index) => html("i", { "--index": index }));
  const confetti = html("span", { class: "confetti", "aria-hidden": "true" }, ...sparks);
  return html("section", { class: `card finale ${isWin ? "won" : ""}` }, confetti, heading, ...children);
}
