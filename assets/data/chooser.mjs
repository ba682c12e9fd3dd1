/** The dialog in which a table is chosen and previewed. The file is sent again for each choice. */

import { config } from "../config.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { find, findAll, make, onAction } from "../shell/dom.mjs";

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
    ["sheet", "label", "plot", "x", "y"].map((name) => [name, find(`#table-${name}`)]),
  );
  #boxes = ["text", "gaps"].map((name) =>
    find(`#table-${name}`).appendChild(make("input", { type: "checkbox", name, checked: true })),
  );
  /**
   * What the user has decided. The rest is the reader's guess.
   * @type {Record<string, string>}
   */
  #choices = {};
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

    for (const part of findAll("#table-choices, #table-preview"))
      part.addEventListener("change", ({ target }) => this.#choose(/** @type {any} */ (target)));
    onAction("use-table", () => this.#dialog.close("use"));
  }

  get #plot() {
    return this.allColumns ? "all" : this.#menus.plot.value;
  }

  /** @param {HTMLElement} changed a menu or a tick box */
  #choose(changed) {
    const { sheet, label, x, y } = this.#menus;
    const [choices, [encodes]] = [this.#choices, this.#boxes];
    if (changed === sheet) this.#choices = {};
    else if (changed === label) {
      choices.label = label.value;
      delete choices.x; // it frees a column, so the two are picked afresh
      delete choices.y;
    } else if (changed === x || changed === y) {
      const [ours, other] = changed === x ? [x, y] : [y, x];
      if (ours.value === other.value) other.value = ours.dataset.shown ?? ""; // they swap
      Object.assign(choices, { x: x.value, y: y.value });
    }
    const isText = (/** @type {number} */ place) =>
      ![...x.options].some(({ value }) => value === label.options[place].value);
    if (changed.dataset.place && changed.matches(":checked") && isText(+changed.dataset.place))
      encodes.checked = true;
    if (changed.dataset.place)
      choices.features = findAll("#table-preview :checked")
        .map((box) => box.dataset.place)
        .join();
    if (this.#choices.features && label.length)
      choices.features = choices.features
        .split(",")
        .filter((place) => +place !== label.selectedIndex && (encodes.checked || !isText(+place)))
        .join();
    if (sheet.value) this.#choices.sheet = sheet.value;
    this.#read();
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
    this.#choices = {};
    find("#table-preview").scrollLeft = 0;
    this.#show({});
    this.#read();
  }

  async #read() {
    const { name, bundled, file } = this.#source;
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#use.disabled = true;
    find("#table-report").replaceChildren(make("p", {}, `Reading “${name}”…`));
    const query = new URLSearchParams({ name, plot: this.#plot, ...this.#choices });
    if (bundled) query.set("bundled", bundled);
    for (const box of this.#boxes) query.set(box.name, `${box.checked}`);
    try {
      if (file && file.size > config.maxBytes) {
        const limit = `${config.maxBytes / 1e6} MB`;
        throw new Refusal(
          `It is larger than the limit of ${limit}. Use \`vfnn fit\` on the command line.`,
        );
      }
      this.#show(await ask(`table?${query}`, file ?? "{}", signal));
    } catch (error) {
      if (signal.aborted) return;
      this.#show({
        error: error instanceof Refusal ? error.message : "The server is not answering.",
      });
    }
  }

  /** @param {Record<string, any>} reply see `components/api/uploads.py` */
  #show({ columns = [], preview = [], numeric = [], features = [], label = "", ...reply }) {
    const { notes = [], sheets = [], data, rows, error } = reply;
    const { sheet, plot, x, y } = this.#menus;
    const pair = this.#plot === "columns";
    fill(sheet, sheets, reply.sheet);
    fill(this.#menus.label, columns, label);
    fill(x, numeric, features[0] ?? this.#choices.x);
    fill(y, numeric, features[1] ?? this.#choices.y);
    find("#table-choices").hidden = !columns.length && sheets.length < 2;
    /** @type {[HTMLElement[], unknown][]} */
    const needed = [
      [[sheet], sheets.length > 1],
      [[plot], label && !this.allColumns],
      [[x, y], pair && numeric.length],
      [this.#boxes, label && !pair],
    ];
    for (const [controls, shown] of needed)
      for (const { parentElement } of controls) if (parentElement) parentElement.hidden = !shown;
    const ticked = this.#choices.features?.split(",").map((place) => place && columns[+place]);
    const used = (!pair && ticked) || features;
    showPreview({ columns, preview, label, features: used }, Boolean(label) && !pair);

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
 * @param {{columns: string[], preview: string[][], label: string, features: string[]}} table
 * @param {boolean} ticks whether each column has a box that makes it a feature
 */
function showPreview({ columns, preview, label, features }, ticks) {
  const roles = columns.map((name) =>
    name === label ? "label" : features.includes(name) ? "used" : "unused",
  );
  const headings = columns.map((name, i) => {
    if (!ticks || name === label) return name;
    const box = make("input", { type: "checkbox", checked: roles[i] === "used" });
    box.dataset.place = `${i}`;
    return make("label", {}, box, name);
  });
  const rows = [headings, ...preview].map((cells, index) =>
    make(
      "tr",
      {},
      ...cells.map((cell, i) =>
        make(index ? "td" : "th", { className: `column-${roles[i]}` }, cell),
      ),
    ),
  );
  const focused = findAll("#table-preview input:focus")[0]?.dataset.place;
  find("#table-preview").replaceChildren(...(columns.length ? [make("table", {}, ...rows)] : []));
  findAll(`#table-preview [data-place="${focused}"]`)[0]?.focus();
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 * @param {string} chosen
 */
function fill(menu, names, chosen) {
  menu.replaceChildren(...names.map((name) => make("option", { value: name }, name)));
  menu.value = chosen;
  menu.dataset.shown = menu.value;
}
