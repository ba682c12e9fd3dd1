/** A button that opens a sheet beneath it. */

import { page } from "../run/page.mjs";
import { icon, textButton } from "./elements.mjs";
import { html, together, useDerived, useEffect, useRef, useState } from "./react.mjs";

/** @import { KeyboardEvent, MouseEvent, ReactNode } from "react" */

/**
 * @param {{name: string, label?: string, opener?: object, sheet?: string, children: ReactNode}} properties
 *   without a label, the button is a plus with the attributes in `opener`
 */
export function Menu({ name, label, opener, sheet = "sheet", children }) {
  const [open, setOpen] = useState(false);
  const hidden = useDerived(() => page.session?.display.frame.hide.includes(name));
  const menu = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    const listening = new AbortController();
    const closeOutside = (/** @type {Event} */ { target }) =>
      target instanceof Node && !menu.current?.contains(target) && setOpen(false);
    // A tap also sends mousedown. A swipe does not, so the page can scroll under an open menu.
    for (const type of ["mousedown", "focusin"]) addEventListener(type, closeOutside, listening);
    return () => listening.abort();
  }, []);

  const leave = () => {
    setOpen(false);
    menu.current?.querySelector("button")?.focus();
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !open) return;
    event.preventDefault();
    leave();
  };
  // Before the command itself runs, so that a dialog that it opens hands the focus back here.
  const onClickCapture = (/** @type {MouseEvent} */ { target }) =>
    /** @type {Element} */ (target).closest("button") && leave();
  const id = `${name}-sheet`;
  const toggle = { "aria-expanded": open, "aria-controls": id, onClick: () => setOpen(!open) };
  const face = label ? together(label, icon("chevron")) : icon("plus");
  return html.div(
    { className: "menu", ref: menu, hidden, onKeyDown, "data-control": name },
    textButton(face, { ...toggle, ...opener }),
    html.div({ id, className: sheet, hidden: !open, onClickCapture }, children),
  );
}
