/** Whether columns are shown from 0, as the server has them, or from 1, as most boards do. */

import { html } from "../dom.js";
import { showAgain } from "../navigation.js";
import { recall, remember } from "../storage.js";

export const firstColumn = () => recall("first-column", 0);

/**
 * The server's text with its cells and poses as they are shown.
 * @param {string} text
 * @param {string[]} names Any that may stand in it, which stay as they are.
 * @returns {string}
 */
export function shown(text, [name, ...others] = []) {
  if (name && /\d/.test(name))
    return text
      .split(name)
      .map((part) => shown(part, others))
      .join(name);
  if (others.length > 0) return shown(text, others);
  return text.replace(/\b([A-Z])(\d+)(?=[HVURDL]?\b)/g, (_, row, column) => row + (Number(column) + firstColumn()));
}

/** Every label changes with it, so it shows the screen afresh. */
export function numberingSwitch() {
  const onchange = () => {
    remember("first-column", 1 - firstColumn());
    showAgain();
  };
  const box = html("input", { type: "checkbox", checked: firstColumn() === 1, onchange });
  return html("label", { class: "note" }, box, " Number the columns from 1");
}
