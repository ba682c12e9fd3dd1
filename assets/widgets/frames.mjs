/** Work that a widget has on every frame, such as painting a canvas. */

import { Panel } from "../draw/panel.mjs";
import { Camera } from "../run/camera.mjs";
import { html, useEffect, useRef } from "./react.mjs";

/** What is not done by then waits for the next frame, so that the page keeps answering. */
const BUDGET_MS = 12;

/** @type {Set<{current: (seconds: number) => void}>} */
const jobs = new Set();

/** @param {number} seconds */
export function tickWidgets(seconds, budget = BUDGET_MS) {
  const end = performance.now() + budget;
  for (const job of [...jobs]) {
    job.current(seconds);
    jobs.delete(job);
    jobs.add(job); // so that the next frame starts with those that waited
    if (performance.now() > end) return;
  }
}

/** @param {(seconds: number) => void} work for as long as the widget is on the page */
export function useFrames(work) {
  const job = useRef(work);
  job.current = work;
  useEffect(() => {
    jobs.add(job);
    return () => void jobs.delete(job);
  }, []);
}

/**
 * A canvas. `paint` is called on every frame; the panel paints only when its picture has changed.
 * @param {{paint: (panel: Panel) => void, label?: string}} properties
 */
export function Picture({ paint, label }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const panel = useRef(/** @type {Panel | null} */ (null));
  useFrames(() => {
    panel.current ??= canvas.current && new Panel(canvas.current, () => {}, new Camera());
    if (panel.current) paint(panel.current);
  });
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return html.span({ className: "view" }, html.canvas({ ref: canvas, ...role }));
}
