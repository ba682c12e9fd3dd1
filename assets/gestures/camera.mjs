/** Zooming, panning and turning a panel, by mouse, touch and keyboard. */

import { find } from "../shell/dom.mjs";

const ZOOM_RANGE = [0.1, 40];
/** @type {Record<string, [number, number]>} Screen directions. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A wheel that has just scrolled the page may still be turning. */
const COAST_MS = 600;
let scrolledAt = -Infinity;
addEventListener("scroll", ({ timeStamp }) => {
  scrolledAt = timeStamp;
});

/**
 * The wheel is the page's where the page needs it: also to reach what lies below, unless there is
 * a zoom to undo first.
 * @param {WheelEvent} event
 * @param {Camera} camera
 */
function wheelScrolls({ deltaY, timeStamp }, camera) {
  if (window !== window.top || find(".page").offsetHeight > innerHeight) return true;
  const onward = document.documentElement.scrollHeight > innerHeight && deltaY > 0;
  return scrollY > 0 || timeStamp < scrolledAt + COAST_MS || (onward && camera.zoom < 1.001);
}

/** @param {Panel} panel */
export function bindGestures(panel) {
  const { canvas, camera } = panel;
  /** Pixels per unit right now; the view itself is renewed only once a frame. */
  const scale = () => (panel.view.scale / panel.view.zoom) * camera.zoom;
  const pan = (/** @type {number} */ across, /** @type {number} */ down) => {
    if (!scale()) return; // it has yet to be painted
    camera.x -= across / scale();
    camera.y += down / scale();
  };
  const zoom = (
    /** @type {number} */ factor,
    across = panel.width / 2,
    down = panel.height / 2,
  ) => {
    const [dx, dy] = [across - panel.width / 2, down - panel.height / 2];
    pan(-dx, -dy);
    camera.zoom = Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], camera.zoom * factor));
    pan(dx, dy);
  };

  const slide = (/** @type {number} */ across, /** @type {number} */ down) => {
    const [bearing, elevation] = camera.turn;
    if (panel.turnable)
      camera.turn = [
        (bearing + across / 2) % 360,
        Math.max(-90, Math.min(90, elevation + down / 2)),
      ];
    else pan(across, down);
  };

  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  canvas.addEventListener(
    "pointermove",
    ({ pointerId, offsetX: x, offsetY: y, defaultPrevented }) => {
      const before = pointers.get(pointerId);
      if (!before) return;
      const other = [...pointers.values()].find((position) => position !== before);
      pointers.set(pointerId, [x, y]);
      if (other) {
        const gap = (/** @type {number[]} */ [a, b]) => Math.hypot(a - other[0], b - other[1]) || 1;
        zoom(gap([x, y]) / gap(before), ...other);
      } else if (!defaultPrevented) {
        slide(x - before[0], y - before[1]);
      }
    },
  );
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
  const claimPinch = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && event.touches.length > 1) event.preventDefault();
  };
  canvas.addEventListener("touchmove", claimPinch, { passive: false });
  canvas.addEventListener("dblclick", () => camera.reset());

  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey && wheelScrolls(event, camera)) return;
    event.preventDefault();
    zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 250), event.offsetX, event.offsetY);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const arrow = event.shiftKey && ARROWS[event.key];
    if (arrow) slide(-30 * arrow[0], -30 * arrow[1]);
    else if (event.key === "+" || event.key === "=") zoom(1.25);
    else if (event.key === "-") zoom(0.8);
    else if (event.key === "0") camera.reset();
    else return;
    event.preventDefault();
  });
}
