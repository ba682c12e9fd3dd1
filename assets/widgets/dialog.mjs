/** Dialogs. `page.dialog` says which is open, and a lesson may stand one within the page. */

import { page } from "../run/page.mjs";
import { flush } from "../run/store.mjs";
import { say } from "../words.mjs";
import { iconButton, textButton } from "./elements.mjs";
import { html, React, useDerived, useRef } from "./react.mjs";

/** @import { ReactNode } from "react" */

/** @param {string} name or nothing, to close the one that is open */
export function openDialog(name) {
  if (name && page.session?.playing) page.session.pause();
  page.dialog = name;
  flush();
}

/** @param {string} name */
function modeOf(name) {
  if (page.dialog === name) return "modal";
  return page.step?.figure === name && !page.withheld ? "inline" : "";
}

/** @param {{name: string, title: string, always?: boolean, children: ReactNode}} properties unless `always`, its content starts afresh each time */
export function Dialog({ name, title, always, children }) {
  const mode = useDerived(() => modeOf(name));
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  React.useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (element.current);
    dialog.close();
    if (mode === "modal") dialog.showModal();
    else dialog.open = mode === "inline"; // show() would take the focus
  }, [mode]);
  const onClose = () => page.dialog === name && !element.current?.open && openDialog("");
  return html.dialog(
    { id: name, "aria-label": title, ref: element, onClose },
    html.div(
      { className: "dialog-heading" },
      html.h2({}, title),
      iconButton("close", say("dialog.close"), {
        "data-action": "close",
        onClick: () => openDialog(""),
      }),
    ),
    (mode || always) && children,
  );
}

/** @param {{dialog: string, label: string, hint?: string}} properties */
export function Opener({ dialog, label, hint }) {
  return textButton(label, {
    title: hint,
    "data-action": dialog,
    onClick: () => openDialog(dialog),
  });
}
