/** The second clock: how far the points have travelled through the field on screen. */

import { find, make, onAction, setFace, setText } from "../shell/dom.mjs";

/** @import { DisplayState } from "../run/display.mjs" */

const SECONDS = 3;

export class FlowTime {
  running = false;
  #input = make("input", { type: "range", id: "flow-time-input", max: 1, step: 0.01 });
  #button = find('[data-action="flow"]');
  #shown = -1;

  /** @param {DisplayState} display its `flow` goes from 0, the input space, to 1 */
  constructor(display) {
    this.display = display;
    find("#flow-time").append(this.#input);
    this.#input.addEventListener("input", () => {
      this.running = false;
      display.flow = this.#input.valueAsNumber;
    });
    onAction("flow", () => {
      this.running = !this.running;
      display.flow %= 1;
    });
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { display } = this;
    if (this.running) display.flow = Math.min(1, display.flow + seconds / SECONDS);
    this.running &&= display.flow < 1;
  }

  /** Brings the button and the slider up to date. */
  show() {
    const { display } = this;
    const [icon, label] = this.running ? ["pause", "Hold the flow"] : ["play", "Run the flow"];
    setFace(this.#button, icon, label);
    if (display.flow === this.#shown) return;
    this.#shown = this.#input.valueAsNumber = display.flow;
    this.#input.style.setProperty("--filled", `${display.flow}`);
    setText(find("#flow-time-value"), display.flow.toFixed(2));
  }
}
