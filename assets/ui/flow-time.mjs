/** The second clock: how far the points have travelled through the field on screen. */

import { find, make, onAction, setFace, setText } from "./dom.mjs";

const SECONDS = 3;

export class FlowTime {
  /** From 0, the input space, to 1, the transformed space. */
  value = 1;
  running = false;
  #input = make("input", { type: "range", id: "flow-time-input", max: 1, step: 0.01 });
  #button = find('[data-action="flow"]');

  constructor() {
    find("#flow-time").append(this.#input);
    this.#input.addEventListener("input", () => {
      this.running = false;
      this.set(this.#input.valueAsNumber);
    });
    onAction("flow", () => (this.running ? this.#stop() : this.run()));
    this.set(1);
  }

  run() {
    this.running = true;
    this.set(this.value % 1);
  }

  #stop() {
    this.running = false;
    this.set(this.value);
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (!this.running) return;
    const value = Math.min(1, this.value + seconds / SECONDS);
    this.running = value < 1;
    this.set(value);
  }

  /** @param {number} value */
  set(value) {
    this.value = value;
    this.#input.valueAsNumber = value;
    this.#input.style.setProperty("--filled", `${value}`);
    setText(find("#flow-time-value"), value.toFixed(2));
    setFace(
      this.#button,
      this.running ? "pause" : "play",
      this.running ? "Hold the flow" : "Run the flow",
    );
  }
}
