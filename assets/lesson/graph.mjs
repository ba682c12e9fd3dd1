/** A computational graph to step through, forwards and then backwards. `vfnn_core/model/graph.py` has the numbers. */

import { make, setText, textButton } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { drawing } from "./svg.mjs";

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

export class Graph {
  /**
   * @param {HTMLElement} element
   * @param {{activation: string, history: Numbers[], rate: number}} graph
   * @param {{stage: number, update: number}} place how far the reader has come; changed in place
   */
  constructor(element, { activation, history, rate }, place) {
    this.place = place;
    this.history = history;
    const nodes = NODES.map(([name, symbol, rule, column, row, known, derived]) => {
      const [value, slope] = [make("strong"), make("span", { className: "derivative" })];
      const heading = make("small", {}, known ? rule.replace("f(", `${activation}(`) : say(rule));
      const box = make("div", { className: "node" }, heading, value, slope);
      box.style.gridArea = `${row} / ${column}`;
      return { name, symbol, known, derived, box, value, slope };
    });
    const line = make("p", { className: "story", role: "status" });
    const counter = make("span", { className: "label" });
    const button = (/** @type {string} */ label, /** @type {() => void} */ act) =>
      textButton(label, () => {
        act();
        draw();
      });
    const back = button(say("graph.back"), () => place.stage--);
    const on = button(say("graph.next"), () => place.stage++);
    const learn = button(say("graph.update"), () => this.place.update++);
    learn.hidden = history.length === 1;

    const draw = () => {
      const [{ numbers }, { stage }] = [this, place];
      for (const { name, symbol, known, derived, box, value, slope } of nodes) {
        setText(value, `${symbol} = ${stage >= known ? text(numbers[name]) : "?"}`);
        setText(
          slope,
          derived && stage >= derived ? `∂L/∂${symbol} = ${text(numbers[`d_${name}`])}` : "",
        );
        box.classList.toggle("current", stage > 0 && (stage === known || stage === derived));
      }
      const direction =
        stage > 4 ? `${say("graph.backwards")}  ` : stage ? `${say("graph.forwards")}  ` : "";
      setText(line, direction + story(numbers, activation)[stage]);
      setText(
        counter,
        learn.hidden ? "" : say("graph.updates", { updates: this.place.update, rate }),
      );
      back.disabled = stage === 0;
      on.disabled = stage === LAST_STAGE;
      learn.disabled = stage < LAST_STAGE || this.place.update === history.length - 1;
    };
    const picture = make("div", { className: "nodes" }, edges(), ...nodes.map(({ box }) => box));
    const buttons = make("div", { className: "options" }, back, on, learn, counter);
    element.replaceChildren(picture, line, buttons);
    draw();
  }

  /** The numbers on screen. */
  get numbers() {
    return this.history[this.place.update];
  }
}

function edges() {
  const middle = (/** @type {string} */ name) => NODES.find(([each]) => each === name)?.slice(3, 5);
  const lines = EDGES.map(([from, to]) => `M${middle(from)}L${middle(to)}`);
  return drawing("0.5 0.5 5 3", { edges: lines.join("") });
}
