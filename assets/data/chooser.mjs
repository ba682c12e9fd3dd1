/** The dialog in which a table is chosen and previewed. The file is sent again for each choice. */

import { config } from "../config.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { find, make, onAction } from "../shell/dom.mjs";

/** A larger file takes seconds to read, so its first rows are shown meanwhile. */
const QUICK_BYTES = 1e6;

/** @type {Chooser | undefined} */
let chooser;

/**
 * Resolves to the playground's `OwnData` or, with `allColumns`, to the Lab's table; to null if the
 * dialog is closed.
 * @param {{allColumns?: boolean}} [options]
 * @returns {Promise<any>}
 */
export function chooseTable({ allColumns = false } = {}) {
  chooser ??= new Chooser(allColumns);
  return chooser.open();
}

class Chooser {
  /** @type {HTMLDialogElement} */
  #dialog = find("#table");
  /** @type {HTMLButtonElement} */
  #use = find('[data-action="use-table"]');
  /** @type {Record<string, HTMLSelectElement>} */
  #menus = Object.fromEntries(
    ["label", "plot", "x", "y"].map((name) => [name, find(`#table-${name}`)]),
  );
  /** @type {{name: string, bundled?: string, file?: File}} */
  #source = { name: "" };
  #request = new AbortController();
  /** @type {object | null} */
  #data = null;

  /** @param {boolean} allColumns */
  constructor(allColumns) {
    this.allColumns = allColumns;
    this.#use.disabled = true;
    const input = this.#dialog.appendChild(
      make("input", { type: "file", id: "table-file", hidden: true }),
    );
    const take = (/** @type {File | undefined} */ file) =>
      file && this.#start({ name: file.name, file });
    onAction("choose-table", () => input.click());
    input.addEventListener("change", () => {
      take(input.files?.[0]);
      input.value = ""; // or choosing the same file again would go unnoticed
    });
    this.#dialog.addEventListener("dragover", (event) => event.preventDefault());
    this.#dialog.addEventListener("drop", (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    });
    onAction("bundled", (button) =>
      this.#start({ name: button.textContent, bundled: button.getAttribute("value") ?? "" }),
    );

    const { label, x, y } = this.#menus;
    for (const menu of Object.values(this.#menus)) {
      // Another label changes which columns can be plotted, so those are picked afresh.
      const plotted = () => menu !== label && x.value && y.value && { x: x.value, y: y.value };
      menu.addEventListener("change", () =>
        this.#read({ ...(label.value && { label: label.value }), ...plotted() }),
      );
    }
    onAction("use-table", () => this.#dialog.close("use"));
  }

  open() {
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
    return new Promise((resolve) => {
      this.#dialog.onclose = () => resolve(this.#dialog.returnValue === "use" ? this.#data : null);
    });
  }

  /** @param {{name: string, bundled?: string, file?: File}} source */
  #start(source) {
    this.#source = source;
    this.#show({});
    this.#read({});
  }

  /** @param {Record<string, string>} choices */
  async #read(choices) {
    const { name, bundled, file } = this.#source;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#use.disabled = true;
    const say = (/** @type {string} */ text) =>
      find("#table-report").replaceChildren(make("p", {}, text));
    say(`Reading “${name}”…`);
    const plot = this.allColumns ? "all" : this.#menus.plot.value;
    const query = new URLSearchParams({ name, plot, ...choices, ...(bundled && { bundled }) });
    try {
      if (file && file.size > config.maxBytes) {
        const limit = `${config.maxBytes / 1e6} MB`;
        throw new Refusal(
          `It is larger than the limit of ${limit}. Use \`vfnn fit\` on the command line.`,
        );
      }
      if (file && file.size > QUICK_BYTES && !this.#menus.label.length) {
        this.#show(await ask("table-head", file, signal));
        say(`Reading the rest of “${name}”…`);
      }
      this.#show({ ...choices, ...(await ask(`table?${query}`, file ?? "{}", signal)) });
    } catch (error) {
      if (signal.aborted) return;
      this.#show({
        error: error instanceof Refusal ? error.message : "The server is not answering.",
      });
    }
  }

  /** @param {Record<string, any>} reply see `components/api/uploads.py` */
  #show({ columns = [], preview = [], numeric = [], features = [], label = "", ...reply }) {
    const { notes = [], data, rows, error } = reply;
    const { plot, x, y } = this.#menus;
    fill(this.#menus.label, columns, label);
    fill(x, numeric, features[0]);
    fill(y, numeric, features[1]);
    find("#table-choices").hidden = !columns.length;
    for (const menu of [plot, x, y]) {
      const unused =
        this.allColumns || !numeric.length || (menu !== plot && plot.value !== "columns");
      /** @type {HTMLElement} */ (menu.parentElement).hidden = unused;
    }

    const role = (/** @type {number} */ i) =>
      columns[i] === label ? "label" : features.includes(columns[i]) ? "used" : "unused";
    const row = (/** @type {string[]} */ cells, /** @type {number} */ index) => {
      const cell = (/** @type {string} */ text, /** @type {number} */ i) =>
        make(index ? "td" : "th", { className: `column-${role(i)}` }, text);
      return make("tr", {}, ...cells.map(cell));
    };
    const table = make("table", {}, ...[columns, ...preview].map(row));
    find("#table-preview").replaceChildren(...(columns.length ? [table] : []));

    const { name } = this.#source;
    const problem = error ? `“${name}” cannot be used as it is. ${error}` : "";
    const found = `: ${rows} rows; the classes are ${data?.classes.join(", ")}.`;
    const verdict = data
      ? make("p", {}, make("strong", {}, name), found)
      : make("p", { className: "problem" }, problem);
    const list = make("ul", {}, ...notes.map((/** @type {string} */ note) => make("li", {}, note)));
    find("#table-report").replaceChildren(verdict, list);
    this.#data = data ?? null;
    this.#use.disabled = !data;
  }
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 * @param {string} chosen
 */
function fill(menu, names, chosen) {
  menu.replaceChildren(...names.map((name) => make("option", { value: name }, name)));
  menu.value = chosen;
}
