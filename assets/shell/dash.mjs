/** Everything that talks to Dash's renderer. `server/dash_patches.py` is the server's half. */

const RETRY_MS = 3000;

/** @type {(value?: unknown) => void} */
let arrived;
// `dcc.Graph` awaits `window.Plotly` if it is set. Left alone, it would fetch the file at once and
// give up after 30 seconds, which a hall's network can take.
/** @type {any} */ (window).Plotly = new Promise((resolve) => {
  arrived = resolve;
});

/** plotly.js is most of a first visit, so call this once the panels have what they need. */
export function loadPlotly() {
  const script = document.createElement("script");
  script.src = new URL("../libraries/plotly/package_data/plotly.min.js", import.meta.url).href;
  script.onload = () => arrived();
  script.onerror = () => setTimeout(loadPlotly, RETRY_MS);
  document.head.append(script);
}

/**
 * @param {string} id
 * @param {object} properties
 */
export function setProps(id, properties) {
  /** @type {any} */ (window).dash_clientside.set_props(id, properties);
}

/** @param {Promise<object>} layout */
export async function layOut(layout) {
  await appeared("#content");
  setProps("content", { children: await layout });
  return appeared(".page");
}

/**
 * @param {string} selector
 * @returns {Promise<HTMLElement>}
 */
async function appeared(selector) {
  for (;;) {
    const element = /** @type {HTMLElement | null} */ (document.querySelector(selector));
    if (element) return element;
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document.body, { childList: true, subtree: true });
    });
  }
}
