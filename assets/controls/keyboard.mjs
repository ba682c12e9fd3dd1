/** The keys that work anywhere on the page. */

/**
 * @param {Session} session
 * @param {(by: number) => void} step what the arrow keys and a clicker turn
 */
export function bindKeyboard(session, step = (by) => session.step(by)) {
  // A button keeps the focus after a click, but Space should not press it again.
  let focusedByPointer = false;
  addEventListener("pointerdown", () => {
    focusedByPointer = true;
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") focusedByPointer = false;
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.defaultPrevented || event.altKey || target.closest("dialog")) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "z" && !target.matches("input:not([type=range])")) session.undo();
      return;
    }
    const takesArrows = target.matches("input, select, textarea");
    const takesSpace =
      target.matches("select, textarea, input:not([type=range])") ||
      (target.matches("button, a") && !focusedByPointer);

    if (event.key === " " && !takesSpace) session.toggle();
    else if (event.key === "PageDown" || (event.key === "ArrowRight" && !takesArrows)) step(1);
    else if (event.key === "PageUp" || (event.key === "ArrowLeft" && !takesArrows)) step(-1);
    else return;
    event.preventDefault();
  });
}
