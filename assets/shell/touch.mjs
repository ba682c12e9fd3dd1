/**
 * A vertical swipe scrolls, and does nothing else. The browser reports a finger's first moves, and
 * shifts a slider, before it knows that it will scroll. So on whatever has `touch-action: pan-y`,
 * these are held back until the finger has gone sideways, has been joined by another, or has lifted.
 */

/** Further than any browser lets a finger go before it decides whether to scroll. */
const SIDEWAYS_PIXELS = 16;
/** The page glides on after a swipe, until it has not moved for this long. */
const GLIDE_GAP_MS = 100;

/** @type {{x: number, y: number, stopsGlide: boolean, value: string, asked?: string} | null} */
let held = null;

/** The finger on the screen is known to drag, whichever way it goes. */
export function releaseTouch() {
  held = null;
}

export function bindTouch() {
  let glidesUntil = 0;
  /**
   * Gives a slider the value that was held back.
   * @param {Event} event
   */
  const release = ({ target }) => {
    const asked = held?.asked;
    releaseTouch();
    if (asked === undefined || !(target instanceof HTMLInputElement)) return;
    target.value = asked;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @type {{[Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void}} */
  const listeners = {
    pointerdown({ target, pointerType, isPrimary, timeStamp, clientX: x, clientY: y }) {
      const element = /** @type {HTMLInputElement} */ (target);
      const alone = pointerType === "touch" && isPrimary;
      const mayScroll = alone && getComputedStyle(element).touchAction === "pan-y";
      held = mayScroll ? { x, y, stopsGlide: timeStamp < glidesUntil, value: element.value } : null;
    },
    pointermove(event) {
      if (!held) return;
      const [across, down] = [event.clientX - held.x, event.clientY - held.y].map(Math.abs);
      if (across > Math.max(SIDEWAYS_PIXELS, down)) release(event);
      else event.stopPropagation();
    },
    input(event) {
      if (!held || !(event.target instanceof HTMLInputElement)) return;
      event.stopPropagation();
      held.asked = event.target.value;
      event.target.value = held.value;
    },
    scroll({ timeStamp }) {
      if (held || timeStamp < glidesUntil) glidesUntil = timeStamp + GLIDE_GAP_MS;
    },
    pointerup: (event) => held?.stopsGlide || release(event),
    // Once the page scrolls, the pointer is cancelled, and only these say that the finger has left.
    touchend: releaseTouch,
    touchcancel: releaseTouch,
  };
  for (const [type, listener] of Object.entries(listeners)) {
    addEventListener(type, /** @type {EventListener} */ (listener), { capture: true });
  }
}
