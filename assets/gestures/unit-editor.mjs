/** Under a network's diagram: the weight that is pointed at, and the chosen unit's numbers, to set by hand. */

import { fixed } from "../draw/numbers.mjs";
import { inputsOf, unitName } from "../draw/wiring.mjs";
import { offered, page } from "../run/page.mjs";
import { findAll } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { iconButton } from "../widgets/elements.mjs";
import { act, h, html, useEffect, useRef, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @import { Part } from "../run/page.mjs" */
/** @typedef {{name: string, at: number, unit: number, value: number, input?: number}} Entry `at` is its place in the state */

const LARGEST = 1000;

/**
 * A unit's bias and weights.
 * @param {Session} session
 * @param {Part | null} part
 */
function numbersOf({ runs, frames }, part) {
  const [shape, frame] = [part && runs[part.run]?.data?.shape, part && frames[part.run]];
  if (
    !part?.layer ||
    !frame ||
    !shape ||
    !("sizes" in shape) ||
    !(part.index < shape.sizes[part.layer])
  )
    return null;
  const { layer, index } = part;
  const [[weights], [biases], count] = [
    shape.layout[`weights${layer - 1}`],
    shape.layout[`biases${layer - 1}`],
    shape.sizes[layer - 1],
  ];
  const inputs =
    layer === 1
      ? inputsOf(shape)
      : Array.from({ length: count }, (_, i) => ({
          name: say("diagram.of_unit", { number: i + 1 }),
          unit: 1,
        }));
  const places = inputs.map(({ name, unit }, input) => ({
    name: say("diagram.weight", { from: name }),
    at: weights + index * count + input,
    unit,
    input,
  }));
  /** @type {Entry[]} */
  const entries = [{ name: say("diagram.bias"), at: biases + index, unit: 1 }, ...places].map(
    (each) => ({ ...each, value: Number((frame.state[each.at] / each.unit).toPrecision(3)) }),
  );
  return { title: unitName(shape, part), entries };
}

export function UnitEditor() {
  const { pointed, pinned, numbers, editable } =
    useSession((session) => ({
      pointed: page.pointed,
      pinned: page.pinned,
      numbers: [page.pinned, page.pointed].map((part) => numbersOf(session, part)),
      editable: offered("handles", "weights"),
    })) ?? {};
  const [chosen, hovered] = numbers ?? [];
  const group = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    if (!document.activeElement?.matches(".units *")) return;
    group.current?.scrollIntoView({ block: "nearest" });
    if (document.activeElement.matches(":focus-visible"))
      group.current?.querySelector("input")?.focus();
  }, [chosen?.title]);
  if (!chosen || !pinned) {
    const entry = hovered?.entries.find(({ input }) => input === pointed?.input);
    return (
      entry &&
      html.p(
        { className: "unit-editor" },
        html.strong({}, hovered?.title),
        `${entry.name} = ${fixed(entry.value, 2)}`,
      )
    );
  }
  const close = () => {
    findAll('.units [aria-expanded="true"]')[0]?.focus();
    page.pinned = null;
  };
  const boxes = chosen.entries.map((entry) =>
    h(NumberOfUnit, {
      key: entry.at,
      entry,
      run: pinned.run,
      editable,
      picked: entry.input !== undefined && entry.input === pinned.input,
    }),
  );
  return html.div(
    {
      className: "unit-editor",
      role: "group",
      ref: group,
      "aria-label": chosen.title,
      onKeyDown: ({ key }) => key === "Escape" && close(),
    },
    html.div({}, html.strong({}, chosen.title), boxes),
    iconButton("close", say("dialog.close"), { onClick: close }),
  );
}

/** @param {{entry: Entry, run: number, editable?: boolean, picked: boolean}} properties `picked` by a press on its line */
function NumberOfUnit({ entry: { name, at, unit, value }, run, editable, picked }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => {
    const input = /** @type {HTMLInputElement} */ (box.current);
    input.value = `${value}`;
    input.onchange = act((session) => {
      const [typed, frame] = [input.valueAsNumber, session.frames[run]];
      if (Math.abs(typed) <= LARGEST && frame && session.editable) {
        session.beginEdit();
        session.edit(session.runs[run], frame.state.with(at, typed * unit));
        return;
      }
      input.value = `${value}`;
      reply(
        session.editable
          ? say("diagram.out_of_range", { largest: LARGEST })
          : say("diagram.not_yet"),
      );
    });
  }, [value]);
  useEffect(() => {
    if (picked) box.current?.focus();
  }, [picked]);
  const onFocus = act((session) => editable && session.playing && session.pause());
  return html.label(
    {},
    name,
    html.input({ type: "number", step: "any", ref: box, readOnly: !editable, onFocus }),
  );
}
