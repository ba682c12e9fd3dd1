/** What the server tells the page about itself. Importing this waits until Dash has laid it out. */

import "./plotly-loader.mjs";
import { askPatiently, ROOT } from "./run/api.mjs";

/**
 * @typedef {object} Setting One row of the table in `components/settings.py`.
 * @property {string} name
 * @property {string} label
 * @property {string} symbol
 * @property {"data" | "model" | "live" | "clock"} effect
 * @property {"int" | "float" | "choice"} type
 * @property {number | string | null} default
 * @property {number} low
 * @property {number} high
 * @property {number[]} stops
 * @property {number[]} sweep
 * @property {[string, string][]} choices
 * @property {string[]} models
 * @property {string} blank
 * @property {string} expected
 */

/** @typedef {Record<string, any>} Settings A value for each row of the table. */

/**
 * @typedef {object} Display How runs are shown; see `components/display.py`.
 * @property {string} overlay
 * @property {string} chart
 * @property {number} flow
 * @property {number[]} view
 * @property {number[]} turn
 * @property {boolean} embed
 * @property {string[]} hide
 */

/**
 * @param {string} selector
 * @returns {Promise<HTMLElement>}
 */
function appeared(selector) {
  return new Promise((resolve) => {
    const look = () => {
      const element = /** @type {HTMLElement | null} */ (document.querySelector(selector));
      if (!element) return;
      observer.disconnect();
      resolve(element);
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true, subtree: true });
    look();
  });
}

const path = encodeURIComponent(location.pathname.slice(ROOT.length));
const [children] = await Promise.all([askPatiently(`page?path=${path}`), appeared("#content")]);
/** @type {any} */ (window).dash_clientside.set_props("content", { children });
export const page = await appeared(".page");

/**
 * @type {{page: string, root: string, settings: Record<string, Setting>, display: Display,
 *   presets: Record<string, {link: string, note: string}>,
 *   usualRates: Record<string, number>, formatVersion: number, maxBatches: number, maxBytes: number}}
 */
export const config = JSON.parse(page.dataset.config ?? "");

/**
 * Whether a setting makes any difference to a run.
 * @param {string} name
 * @param {Settings} settings
 */
export function matters(name, { model, dataset, own }) {
  const { models } = config.settings[name];
  if (name === "classes") return dataset === "pinwheel";
  if (name === "samples" || name === "noise") return !own;
  return !models.length || models.includes(model);
}
