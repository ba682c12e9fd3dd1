/** What surrounds the three canvases. The canvases are painted outside React; see `stage/`. */

import { markerUrl } from "../draw/markers.mjs";
import { theme } from "../draw/theme.mjs";
import { offered, page } from "../run/page.mjs";
import { hintsFor, wordsFor } from "./captions.mjs";
import { iconButton, select, term } from "./elements.mjs";
import { act, h, html, together, useDerived, useSession } from "./react.mjs";

/** @import { ReactNode } from "react" */

const PANELS = ["input-space", "vector-field", "transformed-space"];

/** @param {{children: ReactNode}} properties */
export function Panels({ children }) {
  const hidden = useDerived(() => page.step && page.step.figure !== "run") ?? false;
  const { busy, leaping, editable, wait } =
    useSession(({ loading, leaping, playing, target }) => ({
      busy: loading,
      leaping,
      editable: !playing,
      wait: loading && target && !playing ? `"Training to epoch ${target}…"` : '"Loading…"',
    })) ?? {};
  const style = /** @type {{}} */ ({ "--wait": wait });
  const labels = { "aria-label": "The model", "aria-busy": busy, "data-editable": editable };
  return html.section(
    { className: leaping ? "panels leaping" : "panels", hidden, style, ...labels },
    children,
  );
}

/** @param {{name: string, children: ReactNode}} properties */
export function Panel({ name, children }) {
  const [shown, enlarged] = useDerived(() => [offered("panels", name), page.enlarged === name]);
  const className = enlarged ? "panel enlarged" : "panel";
  return html.figure({ id: name, className, hidden: !shown }, children);
}

/** @param {{name: string, title: string, children: ReactNode}} properties `title` serves until a run is there */
export function PanelHeading({ name, title: usual, children }) {
  const place = PANELS.indexOf(name);
  const [title, caption] =
    useSession(({ runs }) => {
      const words = runs.flatMap(({ data }) => (data ? [wordsFor(data).slice(2 * place)] : []));
      return [0, 1].map((i) => [...new Set(words.map((each) => each[i]))].join(" | "));
    }) ?? [];
  const enlarge = h(Enlarge, { name, label: `Enlarge ${(title || usual).toLowerCase()}` });
  return html.figcaption(
    {},
    html.h2({}, html.span({ className: "number" }, place + 1), html.span({}, title || usual)),
    html.div({ className: "tools" }, children, enlarge),
    html.p({ className: "caption" }, caption || "\xa0"),
  );
}

/**
 * The button that lets a panel, or the chart, fill the page.
 * @param {{name: string, label: string}} properties
 */
export function Enlarge({ name, label }) {
  const pressed = useDerived(() => page.enlarged === name);
  const onClick = () => Object.assign(page, { enlarged: pressed ? "" : name });
  return iconButton("expand", label, { "data-action": "expand", "aria-pressed": pressed, onClick });
}

/** @param {{panel: string, run?: number, id?: string}} properties with a run, it is for the keyboard */
export function Hint({ panel, run, id }) {
  const hints = useSession(({ runs }) => {
    const data = runs[run ?? 0]?.data;
    return data && hintsFor(data)[panel];
  });
  if (run === undefined) return html.small({ className: "hint" }, hints?.[0]);
  return html.small({ id, className: "keys" }, hints?.[1]);
}

export function ClassLegend() {
  const keys = useSession(({ runs: [{ data }] }) =>
    data?.classes.flatMap((name, label) => {
      if (data.training && !data.labels.includes(label)) return [];
      const short = data.classes.length > 2 && name === `class ${label}` ? `${label}` : name;
      return { name, short, label, color: theme().classes[label] };
    }),
  );
  return html.span(
    { id: "class-legend" },
    ...(keys ?? []).map(({ name, short, label }) =>
      html.span(
        { className: "key", title: name },
        html.img({ src: markerUrl(label), alt: "" }),
        html.span({}, short),
      ),
    ),
  );
}

/**
 * A key of the legend that also shows or hides what it stands for.
 * @param {{name: "heldout" | "folds", kind: string, label: string, meaning: string}} properties
 */
export function Switch({ name, kind, label, meaning }) {
  const on = useSession(({ display }) => display[name]) ?? true;
  const onClick = act(({ display }) => Object.assign(display, { [name]: !on }));
  const labels = { "aria-pressed": on, "data-action": name, ...term(meaning) };
  return html.button(
    { className: `key key-${kind}`, onClick, ...labels },
    html.span({ className: `swatch ${kind}` }),
    html.span({}, label),
  );
}

export function UndoButtons() {
  const [past, future] =
    useSession(({ undo }) => [undo.past.length > 0, undo.future.length > 0]) ?? [];
  return together(
    iconButton("undo", "Undo", {
      title: "Undo the last change (Ctrl+Z)",
      "data-action": "undo",
      hidden: !past,
      onClick: act(({ undo }) => undo.move(false)),
    }),
    iconButton("undo", "Redo", {
      title: "Redo (Ctrl+Shift+Z)",
      "data-action": "redo",
      hidden: !future,
      onClick: act(({ undo }) => undo.move(true)),
    }),
  );
}

/** @param {{choices: [string, string][]}} properties */
export function OverlayMenu({ choices }) {
  const value = useSession(({ display }) => display.overlay) ?? "none";
  const hidden = useDerived(() => !offered("tools", "overlay"));
  const onChange = act(({ display }, menu) => {
    display.overlay = menu.value;
  });
  return select(choices, { id: "overlay", "aria-label": "Overlay", value, hidden, onChange });
}

/** @param {{name: string, children: ReactNode}} properties a button that a lesson may leave out */
export function Tool({ name, children }) {
  const hidden = useDerived(() => !offered("tools", name));
  return html.span({ className: "tool", hidden }, children);
}
