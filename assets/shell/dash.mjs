/** Everything that talks to Dash's renderer. `server/dash_patches.py` is the server's half. */

/** @param {Promise<object>} layout */
export async function layOut(layout) {
  await appeared("#content");
  /** @type {any} */ (window).dash_clientside.set_props("content", { children: await layout });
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
