/** Links to what is on screen, for people and for other pages. */

import { fits, writeQuery } from "../run/link.mjs";
import { find, findAll, make, onAction, setText } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { copy } from "./clipboard.mjs";
import { saveRun } from "./files.mjs";

/** @param {string} query */
const address = (query) => new URL(query, location.href).href;

/**
 * @param {Session} session
 * @param {string} query
 */
function fitsOrOffersFile(session, query) {
  const possible = fits(query) && !session.settings.own;
  if (!possible) {
    const what = session.settings.own ? "Your own data is" : "This run holds";
    reply(`${what} too much to fit in a link. Send it as a file instead.`, {
      action: ["Save the file", () => saveRun(session)],
    });
  }
  return possible;
}

/** @param {Session} session */
export function bindSharing(session) {
  onAction("share", async () => {
    const { panels } = session.display.frame;
    const query = writeQuery(session, session.epoch, { ...session.display.describe(), panels });
    if (!fitsOrOffersFile(session, query)) return;
    const what = `link to this run at epoch ${session.epoch}`;
    const box = make("input", {
      type: "text",
      readOnly: true,
      value: address(query),
      ariaLabel: "Link",
    });
    const copied = await copy(box.value);
    reply(copied ? `Copied a ${what}.` : `Copy this ${what}:`, { tone: "note", extra: box });
    if (!copied) box.select();
  });
  bindEmbedding(session);
}

/** @param {Session} session */
function bindEmbedding(session) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#embed");
  /** @type {HTMLTextAreaElement} */
  const output = find("#embed-link");
  const tick = (/** @type {HTMLElement} */ label, /** @type {boolean} */ checked) =>
    label.appendChild(make("input", { type: "checkbox", checked }));
  const parts = findAll("[data-part]").map((label) => {
    const name = label.dataset.part ?? "";
    return { name, box: tick(label, name !== "more") };
  });
  const panels = findAll("[data-panel]").map((label) => {
    const name = label.dataset.panel ?? "";
    return { name, box: tick(label, session.display.frame.panels.includes(name)) };
  });
  const ticked = () => panels.filter(({ box }) => box.checked);
  const autoplay = tick(find("#embed-autoplay"), false);

  const query = () => {
    const hide = parts.filter(({ box }) => !box.checked).map(({ name }) => name);
    const frame = { embed: true, hide, panels: ticked().map(({ name }) => name) };
    const display = { ...session.display.describe(), ...frame };
    return writeQuery(session, autoplay.checked ? null : session.epoch, display);
  };
  const update = () => {
    for (const { box } of panels) box.disabled = box.checked && ticked().length === 1;
    output.value = address(query());
  };
  dialog.addEventListener("change", update);
  onAction("embed", () => {
    if (!fitsOrOffersFile(session, query())) return;
    update();
    dialog.showModal();
  });

  const iframe = () => {
    const size = { width: "100%", height: "640" };
    return make("iframe", { src: address(query()), title: "Vector Field Neural Network", ...size })
      .outerHTML;
  };
  for (const [action, text] of Object.entries({
    "copy-embed": () => address(query()),
    "copy-iframe": iframe,
  })) {
    const label = find(`[data-action="${action}"]`).textContent;
    onAction(action, async (button) => {
      output.value = text();
      output.select();
      setText(button, (await copy(output.value)) ? "Copied" : "Press Ctrl+C");
      setTimeout(() => setText(button, label), 2000);
    });
  }
}
