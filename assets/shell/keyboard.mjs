/** The keys that work anywhere on the page. */

import { find } from "./dom.mjs";

/**
 * @param {Session} session
 * @param {(by: number) => void} step what the arrow keys and a clicker turn
 */
export function bindKeyboard(session, step = (by) => session.step(by)) {
  // A button keeps the focus after a click, but Space should not press it again.
  let focusedBy = "";
  addEventListener("pointerdown", () => {
    focusedBy = "pointer";
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") focusedBy = "tab";
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.defaultPrevented || event.altKey || target.closest("dialog:modal, textarea")) return;
    // Once the explanation fills most of the window, the keys scroll it.
    if (find(".page").getBoundingClientRect().bottom < innerHeight / 2) return;
    if (event.ctrlKey || event.metaKey) {
      if (!target.matches("input:not([type=range])")) undoByKey(session.undo, event);
      return;
    }
    // A presenter's arrows go on past the slider that was last used, unless Tab led to it.
    const passed = focusedBy !== "tab" && target.matches(".presenting :is([type=range], select)");
    const takesArrows = target.matches("input, select") && !passed;
    const takesSpace =
      target.matches("select, input:not([type=range])") ||
      (target.matches("button, a") && focusedBy !== "pointer");

    if (event.key === " " && !takesSpace) session.toggle();
    else if (event.key === "PageDown" || (event.key === "ArrowRight" && !takesArrows)) step(1);
    else if (event.key === "PageUp" || (event.key === "ArrowLeft" && !takesArrows)) step(-1);
    else return;
    event.preventDefault();
  });
}

/**
 * Ctrl+Z undoes; Ctrl+Shift+Z and Ctrl+Y redo.
 * @param {import("../run/undo.mjs").Undo} undo
 * @param {KeyboardEvent} event
 */
export function undoByKey(undo, event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  undo.move(key === "y" || event.shiftKey);
}
