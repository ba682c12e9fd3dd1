/** A symbol or a term says what it means when it is pointed at, reached by keyboard or tapped. */

import { make } from "./dom.mjs";

const POINTING_MS = 350;
const GAP = 6;

/** For every element with `data-meaning`. */
export function bindTerms() {
  const tip = make("div", { id: "meaning", role: "tooltip", hidden: true });
  /** @type {HTMLElement | null} */
  let shown = null;
  let timer = 0;

  /** @param {HTMLElement | null} term */
  const show = (term) => {
    clearTimeout(timer);
    shown = term;
    tip.hidden = !term;
    if (!term) return;
    tip.textContent = term.dataset.meaning ?? "";
    term.closest("main")?.append(tip);
    const { left, top, bottom } = term.getBoundingClientRect();
    tip.style.left = "0"; // or the window's edge would narrow it
    const [width, height] = [tip.offsetWidth, tip.offsetHeight];
    const room = document.documentElement.clientWidth - width - GAP;
    tip.style.left = `${Math.max(GAP, Math.min(left, room))}px`;
    tip.style.top = `${top > height + 2 * GAP ? top - height - GAP : bottom + GAP}px`;
  };
  /** @param {Event} event */
  const termAt = ({ target }) =>
    /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (target).closest("[data-meaning]:not(.sheet *)")
    );

  addEventListener("pointerover", (event) => {
    const term = termAt(event);
    if (event.pointerType === "touch" || event.buttons || event.target === tip) return;
    if (term && term === shown) return;
    show(null);
    if (term) timer = setTimeout(show, POINTING_MS, term);
  });
  addEventListener("pointerdown", () => show(null));
  addEventListener("click", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("input, select, a"))) show(termAt(event));
  });
  addEventListener("focusin", (event) => {
    const focused = /** @type {Element} */ (event.target);
    if (focused.matches(":focus-visible")) show(termAt(event));
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  addEventListener("scroll", () => show(shown?.matches(":focus-visible") ? shown : null));
}
