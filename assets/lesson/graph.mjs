/** A computational graph to step through, forwards and then backwards. `vfnn_core/model/graph.py` has the numbers. */

import { changed } from "../run/store.mjs";
import { textButton } from "../widgets/elements.mjs";
import { html, useDerived } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @typedef {Record<string, number>} Numbers */

/** Name, symbol, rule or key, grid column and row, and the stages at which its value and its derivative appear. */
const NODES = /** @type {const} */ ([
  ["w", "w", "graph.weight", 1, 1, 0, 8],
  ["x", "x", "graph.input", 1, 2, 0, null],
  ["b", "b", "graph.bias", 1, 3, 0, 8],
  ["z", "z", "w · x + b", 2, 2, 1, 7],
  ["a", "a", "f(z)", 3, 2, 2, 6],
  ["v", "v", "graph.weight", 3, 1, 0, 6],
  ["output", "p", "v · a", 4, 2, 3, 5],
  ["t", "t", "graph.target", 4, 3, 0, null],
  ["loss", "L", "(p − t)²", 5, 2, 4, null],
]);
const EDGES = [
  ["w", "z"],
  ["x", "z"],
  ["b", "z"],
  ["z", "a"],
  ["a", "output"],
  ["v", "output"],
  ["output", "loss"],
  ["t", "loss"],
];
const LAST_STAGE = 8;

const text = (/** @type {number} */ value) => `${Number(value.toFixed(3))}`.replace("-", "−");
const factor = (/** @type {number} */ value) => (value < 0 ? `(${text(value)})` : text(value));

/**
 * What happens at each stage.
 * @param {Numbers} n
 * @param {string} f the activation
 */
function story(n, f) {
  const and = say("graph.and");
  return [
    say("graph.start"),
    `z = w · x + b = ${factor(n.w)} · ${text(n.x)} + ${factor(n.b)} = ${text(n.z)}`,
    `a = ${f}(z) = ${f}(${text(n.z)}) = ${text(n.a)}`,
    `p = v · a = ${factor(n.v)} · ${factor(n.a)} = ${text(n.output)}`,
    `L = (p − t)² = (${text(n.output)} − ${text(n.t)})² = ${text(n.loss)}`,
    `∂L/∂p = 2 · (p − t) = ${text(n.d_output)}`,
    `∂L/∂a = ∂L/∂p · v = ${text(n.d_a)}\n${and}  ∂L/∂v = ∂L/∂p · a = ${text(n.d_v)}`,
    `∂L/∂z = ∂L/∂a · (${say("graph.slope", { f })}) = ${factor(n.d_a)} · ${text(n.slope)} = ${text(n.d_z)}`,
    `∂L/∂w = ∂L/∂z · x = ${text(n.d_w)}\n${and}  ∂L/∂b = ∂L/∂z = ${text(n.d_b)}`,
  ];
}

/** @param {{lesson: import("./lesson.mjs").Lesson}} properties */
export function Graph({ lesson }) {
  const place = useDerived(() => lesson.place);
  if (!place) return null;
  const [{ activation, history, rate }, { stage, update }] = [lesson.step.graph, place];
  const numbers = history[update];
  const nodes = NODES.map(([name, symbol, rule, column, row, known, derived]) =>
    html.div(
      {
        className: stage > 0 && (stage === known || stage === derived) ? "node current" : "node",
        style: { gridArea: `${row} / ${column}` },
      },
      html.small({}, known ? rule.replace("f(", `${activation}(`) : say(rule)),
      html.strong({}, `${symbol} = ${stage >= known ? text(numbers[name]) : "?"}`),
      html.span(
        { className: "derivative" },
        derived && stage >= derived && `∂L/∂${symbol} = ${text(numbers[`d_${name}`])}`,
      ),
    ),
  );
  const button = (
    /** @type {string} */ label,
    /** @type {boolean} */ disabled,
    /** @type {object} */ to,
  ) => {
    const onClick = () => {
      Object.assign(lesson.place ?? {}, to);
      changed();
    };
    return textButton(label, { disabled, onClick });
  };
  const direction =
    stage > 4 ? `${say("graph.backwards")}  ` : stage ? `${say("graph.forwards")}  ` : "";
  const learns = history.length > 1;
  return html.section(
    { id: "graph", "aria-label": say("graph.title") },
    html.div({ className: "nodes" }, edges(), ...nodes),
    html.p({ className: "story", role: "status" }, direction + story(numbers, activation)[stage]),
    html.div(
      { className: "options" },
      button(say("graph.back"), stage === 0, { stage: stage - 1 }),
      button(say("graph.next"), stage === LAST_STAGE, { stage: stage + 1 }),
      learns &&
        button(say("graph.update"), stage < LAST_STAGE || update === history.length - 1, {
          update: update + 1,
        }),
      learns && html.span({ className: "label" }, say("graph.updates", { updates: update, rate })),
    ),
  );
}

function edges() {
  const middle = (/** @type {string} */ name) => NODES.find(([each]) => each === name)?.slice(3, 5);
  const d = EDGES.map(([from, to]) => `M${middle(from)}L${middle(to)}`).join("");
  const frame = { viewBox: "0.5 0.5 5 3", preserveAspectRatio: "none", "aria-hidden": true };
  return html.svg(frame, html.path({ className: "edges", d }));
}
