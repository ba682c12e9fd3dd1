/** Theme, presenting and enlarged panels: what changes the page and not the run. */

import { refreshTheme } from "../draw/theme.mjs";
import { page } from "../run/page.mjs";
import { keep, kept, withStorage } from "../run/storage.mjs";
import { find, onAction } from "./dom.mjs";

const root = document.documentElement;
const THEME_KEY = "vfnn-theme";
const PRESENT_KEY = "present";
export const EMBEDDED = /[?&]embed=(1|true|yes|on)(&|$)/i.test(location.search);
const KEPT_KEYS = [EMBEDDED && "embed=1", location.search.match(/(?<=[?&])lang=[\w-]+/i)?.[0]];
/** For links within the app, so that an embedded page stays so, and in its language. */
export const SAME_FRAME = KEPT_KEYS.filter(Boolean).join("&").replace(/^./, "?$&");

export function bindAppearance() {
  root.classList.toggle("embedded", EMBEDDED);
  bindTheme();
  bindPresenting();
  addEventListener("resize", refreshTheme); // the text size follows the window
  bindEnlarging();
}

function bindTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", refreshTheme);
  root.dataset.theme = withStorage(() => localStorage.getItem(THEME_KEY)) ?? "";
  onAction("theme", () => {
    const now = root.dataset.theme || (dark.matches ? "dark" : "light");
    root.dataset.theme = now === "dark" ? "light" : "dark";
    withStorage(() => localStorage.setItem(THEME_KEY, root.dataset.theme ?? ""));
    refreshTheme();
  });
}

function bindPresenting() {
  const present = (/** @type {boolean} */ on) => {
    find('[data-action="present"]').ariaPressed = `${root.classList.toggle("presenting", on)}`;
    refreshTheme();
  };
  // An embedded page has no button to turn it off.
  present(kept(PRESENT_KEY) === true && !EMBEDDED);
  onAction("present", () => {
    const on = !root.classList.contains("presenting");
    present(on);
    keep(PRESENT_KEY, on);
  });
}

function bindEnlarging() {
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !document.querySelector(":modal"))
      page.enlarged = "";
  });
  // The focus must not move out of sight, behind the enlarged panel.
  addEventListener("focusin", ({ target }) => {
    const beside = page.enlarged === "chart" ? ".toolbar, .compare-bar, .notice" : ".floating";
    if (target instanceof Element && !target.closest(`.enlarged, dialog, ${beside}`))
      page.enlarged = "";
  });
}
