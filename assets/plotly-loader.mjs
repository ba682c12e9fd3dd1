/**
 * Fetches plotly.js, which is most of a first visit, once the panels have what they need.
 *
 * `dcc.Graph` awaits `window.Plotly` if it is set. Left alone, it would fetch the file at once and
 * give up after 30 seconds, which a hall's network can take.
 */

const RETRY_MS = 3000;

/** @type {(value?: unknown) => void} */
let arrived;
/** @type {any} */ (window).Plotly = new Promise((resolve) => {
  arrived = resolve;
});

export function loadPlotly() {
  const script = document.createElement("script");
  script.src = new URL("libraries/plotly/package_data/plotly.min.js", import.meta.url).href;
  script.onload = () => arrived();
  script.onerror = () => setTimeout(loadPlotly, RETRY_MS);
  document.head.append(script);
}
