/** Everything that talks to Dash's renderer. `server/dash_patches.py` is the server's half. */

import { config } from "../config.mjs";

/**
 * Fills `config` in first, since the widgets take their words from it.
 * @param {Promise<any>} arriving the layout, whose first part is the page
 */
export async function layOut(arriving) {
  const [layout] = await Promise.all([arriving, appeared("#content")]);
  const { props } = layout.props["data-config"] ? layout : layout.props.children[0];
  Object.assign(config, JSON.parse(props["data-config"]));
  /** @type {any} */ (window).dash_clientside.set_props("content", { children: layout });
  await appeared(".page");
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
