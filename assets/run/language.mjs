/** Which language the visitor wants. */

import { keep, kept, withStorage } from "./storage.mjs";

const KEY = "vfnn-language";
/** Among the wishes, it stands for the lesson's own. */
export const LESSONS = "*";

/** Another language takes a reload. What outlives the page need not end for that. */
export const switching = { now: false };
/** The language that the link asked for. Links that the page writes pass it on. */
export const linked = { language: "" };

/** In their order: the link's, the one last chosen in the menu, the lesson's, the browser's. */
export function wishes() {
  const entries = [...new URLSearchParams(location.search)];
  const given = entries.find(([key]) => key.toLowerCase() === "lang")?.[1];
  // The header's links are fixed, so the tab carries it from one page to the next.
  const carried = document.referrer.startsWith(`${location.origin}/`) ? kept("lang") : null;
  linked.language = (given ?? carried)?.match(/^[\w-]{2,20}$/)?.[0] ?? "";
  keep("lang", linked.language || null);
  const chosen = withStorage(() => localStorage.getItem(KEY)) ?? "";
  return [linked.language, chosen, LESSONS, ...navigator.languages].filter(Boolean);
}

/**
 * The first wish that can be met, as in `vfnn_core/words/languages.py`.
 * @param {string[]} wanted
 * @param {string[]} codes
 */
export function closest(wanted, codes) {
  for (const wish of wanted)
    for (const parts = wish.toLowerCase().split(/[-_]/); parts.length; parts.pop())
      if (codes.includes(parts.join("-"))) return parts.join("-");
  return "en";
}

/** @param {string} [code] for the address to name in place of any that it has */
export function rewriteAddress(code) {
  const others = location.search.split(/[?&]/).filter((part) => part && !/^lang=/i.test(part));
  const query = [...others, ...(code ? [`lang=${code}`] : [])].join("&");
  const address = location.pathname + (query && `?${query}`) + location.hash;
  history.replaceState(history.state, "", address);
}

/**
 * A reload brings back what was on screen.
 * @param {string} code
 */
export function switchTo(code) {
  const stored = withStorage(() => localStorage.setItem(KEY, code) ?? true);
  linked.language = linked.language || !stored ? code : "";
  rewriteAddress(linked.language);
  switching.now = true;
  location.reload();
}
