/** Ties each control that Dash laid out to the session, through a native input. */

import { config, matters } from "../config.mjs";
import { find, findAll, make, onAction, setFace, setText } from "../shell/dom.mjs";
import { plain, valueText } from "../shell/format.mjs";
import { reply } from "../shell/notices.mjs";

/** @typedef {(element: HTMLElement, setting: Setting, set: (value: any) => void) => (value: any) => void} Widget
 * Fills a control's element, and returns the function that shows a value in it. */

/**
 * A slider over the setting's stops, which is how λ gets a log scale that includes 0.
 * @type {Widget}
 */
function slider(element, setting, set) {
  const { stops } = setting;
  const input = place(element, setting, make("input", { type: "range", max: stops.length - 1 }));
  input.addEventListener("input", () => set(stops[input.valueAsNumber]));
  return (value) => {
    const distances = stops.map((stop) => Math.abs(stop - value));
    input.valueAsNumber = distances.indexOf(Math.min(...distances));
    input.ariaValueText = valueText(setting, value);
    input.style.setProperty("--filled", `${input.valueAsNumber / (stops.length - 1)}`);
    setText(find(".value", element), valueText(setting, value));
  };
}

/** @type {Widget} */
function numberBox(element, setting, set) {
  const { low: min, high: max, blank } = setting;
  const step = setting.whole ? 1 : "any";
  const box = make("input", {
    type: "number",
    min,
    max,
    step,
    required: !blank,
    placeholder: blank,
  });
  const input = place(element, setting, box);
  let shown = "";
  input.addEventListener("change", () => {
    if (input.validity.valid) {
      set(input.value === "" ? null : input.valueAsNumber);
    } else {
      reply(`${setting.label} must be ${setting.expected}, so it stays at ${shown || blank}.`);
    }
    input.value = shown;
  });
  return (value) => {
    shown = value === null ? "" : plain(value);
    input.value = shown;
  };
}

/** @type {Widget} */
function dropdown(element, setting, set) {
  const options = setting.choices.map(([value, label]) => make("option", { value }, label));
  const select = place(element, setting, make("select", {}, ...options));
  select.addEventListener("change", () => set(select.value));
  return (value) => {
    select.value = value;
  };
}

/** @param {Setting} setting */
function widgetFor({ name, stops, choices }) {
  if (name === "dataset") return thumbnails;
  return choices.length ? dropdown : stops.length ? slider : numberBox;
}

/** @type {Widget} */
function thumbnails(element, _, set) {
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll(".thumbnail[value]", element);
  for (const button of buttons) button.addEventListener("click", () => set(button.value));
  return (value) => {
    for (const button of buttons) button.ariaPressed = `${button.value === value}`;
    element.dataset.own = `${value === "own"}`;
  };
}

/**
 * @template {HTMLElement} T
 * @param {HTMLElement} element
 * @param {Setting} setting
 * @param {T} input
 */
function place(element, { name }, input) {
  input.id = `${name}-input`;
  input.setAttribute("aria-describedby", `${name}-help`);
  return find(".slot", element).appendChild(input);
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {unknown} value
 */
function change(session, name, value) {
  reply("");
  const asked = { ...session.settings, [name]: value };
  if (value === session.settings[name] && session.side !== "both") return;
  // A rate that suits one optimiser wrecks another, so it follows unless it was chosen by hand.
  const { optimizer, lr } = session.settings;
  const follows = name === "optimizer" && lr === config.usualRates[optimizer];
  session.change({ [name]: value, ...(follows && { lr: config.usualRates[asked.optimizer] }) });
  session.dispatchEvent(new Event("control"));
  if (follows)
    reply(`The learning rate is now ${session.settings.lr}, which suits this optimiser.`, {
      tone: "note",
    });
  const { batch } = session.settings;
  if (batch !== asked.batch) {
    reply(`An epoch has at most ${config.maxBatches} batches, so the batch size is now ${batch}.`);
  }
}

/**
 * Returns the function that brings the controls up to date; call it on every frame.
 * @param {Session} session
 */
export function bindControls(session) {
  const updates = Object.values(config.settings).map((setting) => {
    const { name } = setting;
    const widget = widgetFor(setting);
    const element = find(`[data-control="${name}"]`);
    const show = widget(element, setting, (value) => change(session, name, value));
    /** @type {unknown} */
    let shown;
    return (/** @type {Settings} */ settings) => {
      if (settings[name] !== shown) show(settings[name]);
      shown = settings[name];
      element.classList.toggle("idle", !matters(name, settings));
    };
  });

  onAction("play", () => session.toggle());
  onAction("step", () => session.step(1));
  onAction("restart", () => session.restart());
  onAction("new-seed", () => session.newSeed());

  onAction("undo", () => session.undo.move(false));
  onAction("redo", () => session.undo.move(true));
  /** @type {[HTMLSelectElement, "overlay" | "chart"][]} */
  const menus = [
    [find("#overlay"), "overlay"],
    [find("#chart-metric"), "chart"],
  ];
  for (const [menu, name] of menus) {
    menu.addEventListener("change", () => Object.assign(session.display, { [name]: menu.value }));
  }

  const switches = /** @type {const} */ (["heldout", "folds"]).map((name) => {
    onAction(name, () => Object.assign(session.display, { [name]: !session.display[name] }));
    return { name, button: find(`[data-action="${name}"]`) };
  });

  const panels = find(".panels");
  const [undo, redo, play, step] = ["undo", "redo", "play", "step"].map((name) =>
    find(`[data-action="${name}"]`),
  );
  const dataName = find(".datasets .value");
  /** @type {HTMLInputElement} */
  const noise = find("#noise-input");
  /** @type {HTMLOptionElement} */
  const folded = find('#chart-metric [value="folded"]');
  const update = () => {
    const { settings, playing, runs } = session;
    for (const show of updates) show(settings);
    setFace(play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    const editable = `${!playing}`;
    if (panels.dataset.editable !== editable) panels.dataset.editable = editable;
    const foldless = runs.every((run) => run.settings.model !== "vfnn");
    if (folded.disabled !== foldless) folded.hidden = folded.disabled = foldless;
    if (foldless && session.display.chart === "folded") session.display.chart = "loss";
    undo.toggleAttribute("hidden", !session.undo.past.length);
    redo.toggleAttribute("hidden", !session.undo.future.length);
    for (const button of [play, step]) button.toggleAttribute("disabled", session.stuck);
    for (const [menu, name] of menus) {
      if (menu.value !== session.display[name]) menu.value = session.display[name];
    }
    for (const { name, button } of switches) {
      if (button.ariaPressed !== `${session.display[name]}`)
        button.ariaPressed = `${session.display[name]}`;
    }
    document.documentElement.classList.toggle("flips", settings.flip > 0);
    if (document.documentElement.classList.toggle("no-points", !session.run.hasPoints))
      findAll('.progress.enlarged [data-action="expand"]')[0]?.click(); // it hid the panels
    setText(dataName, settings.own?.name ?? settings.dataset);
    const usual = `${runs[0].data?.usualNoise ?? ""}`;
    if (noise.placeholder !== usual) noise.placeholder = usual;
  };
  session.addEventListener("change", update);
  return update;
}
