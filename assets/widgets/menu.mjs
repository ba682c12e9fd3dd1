/** A button that opens a sheet beneath it. */

import { icon, textButton } from "./elements.mjs";
import { html, together, useEffect, useRef, useState } from "./react.mjs";

/** @import { KeyboardEvent, MouseEvent, ReactNode } from "react" */

/** @param {{name: string, label: ReactNode, opener?: object, children: ReactNode}} properties `opener` has its button's attributes */
export function Menu({ name, label, opener, children }) {
  const [open, setOpen] = useState(false);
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
  const face = together(label, icon("chevron"));
  return html.div(
    { className: "menu", ref: menu, onKeyDown, "data-control": name },
    textButton(face, { ...toggle, ...opener }),
    html.div({ id, className: "sheet", hidden: !open, onClickCapture }, children),
  );
}
