/** Theme, presenting, enlarged panels and menus: what changes the page and not the run. */

import { refreshTheme } from "../draw/theme.mjs";
import { keep, kept, withStorage } from "../run/storage.mjs";
import { find, findAll, onAction } from "./dom.mjs";

const root = document.documentElement;
const THEME_KEY = "vfnn-theme";
const PRESENT_KEY = "present";
export const EMBEDDED = /[?&]embed=(1|true|yes|on)(&|$)/i.test(location.search);
/** For links within the app, so that an embedded page stays so. */
export const SAME_FRAME = EMBEDDED ? "?embed=1" : "";

export function bindAppearance() {
  root.classList.toggle("embedded", EMBEDDED);
  bindTheme();
  bindPresenting();
  addEventListener("resize", refreshTheme); // the text size follows the window
  bindEnlarging();
  onAction("close", (button) => button.closest("dialog")?.close());
  for (const menu of findAll(".menu")) bindMenu(menu);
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
  const enlarge = (/** @type {Element | null} */ chosen) => {
    for (const panel of findAll(".panel, .progress")) {
      const enlarged = panel.classList.toggle("enlarged", panel === chosen);
      find('[data-action="expand"]', panel).ariaPressed = `${enlarged}`;
    }
  };
  onAction("expand", (button) => enlarge(button.closest(":is(.panel, .progress):not(.enlarged)")));
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !document.querySelector(":modal")) enlarge(null);
  });
  // The focus must not move out of sight, behind the enlarged panel.
  addEventListener("focusin", ({ target }) => {
    const beside = document.querySelector(".progress.enlarged")
      ? ".toolbar, .compare-bar, .notice"
      : ".floating";
    if (target instanceof Element && !target.closest(`.enlarged, dialog, ${beside}`)) enlarge(null);
  });
  // A panel that a lesson's step has put away comes back at its usual size.
  new MutationObserver(() => {
    if (document.querySelector(".enlarged")?.closest("[hidden]")) enlarge(null);
  }).observe(root, { subtree: true, attributeFilter: ["hidden"] });
}

/** @param {HTMLElement} menu */
function bindMenu(menu) {
  const [button, sheet] = [find("button", menu), find(".sheet", menu)];
  const open = (/** @type {boolean} */ isOpen) => {
    button.ariaExpanded = `${isOpen}`;
    sheet.hidden = !isOpen;
  };
  button.addEventListener("click", () => open(Boolean(sheet.hidden)));
  // A tap also sends mousedown. A swipe does not, so the page can scroll under an open menu.
  for (const type of ["mousedown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) open(false);
    });
  }
  const leave = () => {
    open(false);
    button.focus();
  };
  // Before the command itself runs, so that a dialog that it opens hands the focus back here.
  sheet.addEventListener(
    "click",
    ({ target }) => /** @type {Element} */ (target).closest("button") && leave(),
    { capture: true },
  );
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || sheet.hidden) return;
    event.preventDefault();
    leave();
  });
}
