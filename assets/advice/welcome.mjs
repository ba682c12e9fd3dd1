/** A plain visit: one sentence, the flow run without being asked, and what to do next. */

import { isReturn } from "../shell/address.mjs";
import { find, reducedMotion } from "../shell/dom.mjs";
import { html, register, useSession } from "../widgets/react.mjs";

/** By then the default run has parted the classes. */
const FIRST_EPOCH = 90;
/** How long the points wait where they start, and where they land. */
const HOLD_SECONDS = { start: 0.6, end: 2 };

/** @param {{children: import("react").ReactNode}} properties */
function WelcomeStrip({ children }) {
  const resting = useSession(
    ({ playing, epoch, settings }) => !playing && epoch >= Math.min(settings.stop, FIRST_EPOCH),
  );
  return html.div({ id: "welcome", className: resting ? "resting" : "" }, children);
}

export class Welcome {
  #touring = !reducedMotion.matches && !isReturn();
  /** @type {boolean | null} The flow is shown once while the run plays, and once when it rests. */
  #shownWhile = null;
  #inSight = false;
  #held = HOLD_SECONDS.end;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    register({ WelcomeStrip });
    const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#inSight = entries[entries.length - 1].intersectionRatio >= 0.6;
    };
    new IntersectionObserver(watch, { threshold: 0.6 }).observe(find("#transformed-space .views"));
    // Before the control itself acts, so that no link or picture catches the flow halfway.
    for (const type of ["click", "input", "keydown"])
      addEventListener(type, (event) => this.#stop(event), { capture: true });
    stage.session.addEventListener("change", (event) => this.#stop(event));
    addEventListener("pagehide", (event) => this.#stop(event), { capture: true });
  }

  /** @param {Event} event */
  #stop({ target }) {
    if (!this.#touring) return;
    this.#touring = false;
    if (target instanceof Element && target.closest("#transformed-space .legend")) return;
    Object.assign(this.stage.session.display, { flowing: false, flow: 1 });
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { session } = this.stage;
    const { display, playing, epoch } = session;
    if (!this.#touring || display.flowing || epoch < FIRST_EPOCH) return;
    this.#held += seconds;
    if (display.flow < 1) {
      display.flowing = this.#held > HOLD_SECONDS.start;
      if (display.flowing) this.#held = 0;
    } else if (this.#inSight && this.#held >= HOLD_SECONDS.end && this.#shownWhile !== playing) {
      [display.flow, this.#held, this.#shownWhile] = [0, 0, playing];
    }
  }
}
