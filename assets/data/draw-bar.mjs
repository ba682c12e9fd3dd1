/** The brushes and commands that stand above the panels while the user draws. */

import { markerUrl } from "../draw/markers.mjs";
import { theme } from "../draw/theme.mjs";
import { find } from "../shell/dom.mjs";
import { textButton } from "../widgets/elements.mjs";
import { html, together, useDerived, useEffect, useRef } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { ERASER, MOST_CLASSES, MOVER } from "./drawing.mjs";

/** @param {{drawing: import("./drawing.mjs").Drawing}} properties */
export function DrawBar({ drawing }) {
  const { open, tool, names, status, past, future } = useDerived(() => ({
    ...{ open: drawing.open, tool: drawing.tool, names: drawing.classes, status: drawing.status },
    ...{ past: drawing.undo.past.length > 0, future: drawing.undo.future.length > 0 },
    colors: drawing.open && theme().classes,
  }));
  const tools = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    if (!open) return;
    tools.current?.querySelector("button")?.focus();
    find("#easel").scrollIntoView({ block: "nearest" });
  }, [open]);
  const chip = (/** @type {number} */ value, /** @type {import("react").ReactNode} */ face) =>
    textButton(face, {
      key: value,
      "aria-pressed": value === tool,
      onClick: () => drawing.choose(value),
    });
  const chips = names.map((name, label) =>
    chip(label, together(html.img({ src: markerUrl(label), alt: "" }), name)),
  );
  if (!names.length) chips.push(chip(0, say("drawing.add")));
  else if (names.length < MOST_CLASSES) chips.push(chip(names.length, say("drawing.add_class")));
  return html.div(
    { id: "draw-bar", hidden: !open },
    html.div(
      { id: "draw-tools", role: "group", "aria-label": say("drawing.brush"), ref: tools },
      open && [...chips, chip(MOVER, say("drawing.move")), chip(ERASER, say("drawing.erase"))],
    ),
    html.p({ id: "draw-status" }, open && status),
    textButton(say("drawing.undo"), { disabled: !past, onClick: () => drawing.undo.move(false) }),
    textButton(say("drawing.redo"), { hidden: !future, onClick: () => drawing.undo.move(true) }),
    textButton(say("drawing.clear"), { onClick: () => drawing.clear() }),
    textButton(say("drawing.done"), {
      "data-action": "done-drawing",
      onClick: () => drawing.finish(),
    }),
  );
}
