/** Plotly draws the sweep's chart and the Lab's figures. It is large, so the first of them fetches it. */

const SCRIPT = new URL("../libraries/plotly/package_data/plotly.min.js", import.meta.url).href;
const RETRY_MS = 3000;

/** @typedef {{data: object[], layout: object}} Plot */

/** @type {Promise<any> | undefined} */
let library;
/** @type {WeakMap<HTMLElement, () => void>} Draws an element's latest figure. */
const latest = new WeakMap();
const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) latest.get(/** @type {HTMLElement} */ (target))?.();
});

/** @param {(Plotly: any) => void} arrived */
function load(arrived) {
  const script = document.createElement("script");
  script.src = SCRIPT;
  script.onload = () => arrived(/** @type {any} */ (window).Plotly);
  script.onerror = () => setTimeout(load, RETRY_MS, arrived);
  document.head.append(script);
}

/**
 * Draws a figure that fills an element, and again whenever that changes its size.
 * @param {HTMLElement} element
 * @param {Plot} figure
 * @param {(index: number) => void} [onClick] is given the index of a point
 */
export async function plot(element, { data, layout }, onClick) {
  library ??= new Promise(load);
  const draw = () => {
    const { clientWidth: width, clientHeight: height } = element;
    if (!width || !height) return;
    Plotly.react(element, data, { ...layout, width, height }, { displayModeBar: false });
    const graph = /** @type {any} */ (element);
    graph.removeAllListeners("plotly_click");
    graph.on("plotly_click", (/** @type {any} */ { points }) => onClick?.(points[0].pointIndex));
  };
  const Plotly = await library;
  latest.set(element, draw);
  // An element that is observed anew is reported at once, so this draws it.
  resizing.unobserve(element);
  resizing.observe(element);
}
