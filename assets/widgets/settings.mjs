/** The control of each row in the table of settings. */

import { allows, config, highest, matters, regularizers, taskOf } from "../config.mjs";
import { offered, page } from "../run/page.mjs";
import { dataName, equation, isSwitch, plain, valueText } from "../shell/format.mjs";
import { reply } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { changeSetting } from "./changing.mjs";
import { icon, range, select } from "./elements.mjs";
import { Menu } from "./menu.mjs";
import { act, h, html, together, useEffect, useRef, useSession } from "./react.mjs";

/** @import { ReactNode } from "react" */

/**
 * One that stands `beside` the panels shows its help. A regularizer is there and in the toolbar too.
 * @param {{name: string, part?: string, beside?: boolean, menu?: ReactNode, children?: ReactNode}} properties
 */
export function Control({ name, part = name, beside, menu, children }) {
  const shown = useSession(({ settings, runs }) => ({
    value: settings[name],
    idle: !matters(name, settings) || taskOf(settings).choices[name]?.length === 1,
    hidden: !offered("controls", beside && regularizers().includes(name) ? "l2" : part),
    high: highest(name, settings),
    choices: config.settings[name].choices.filter(([choice]) => allows(name, choice, settings)),
    blank: name === "noise" ? runs[0].data?.usualNoise : undefined,
  }));
  if (!shown) return null;
  const { value, idle, hidden, blank, high, choices } = shown;
  const row = config.settings[name];
  const setting = { ...row, choices, stops: row.stops.filter((stop) => stop <= high) };
  const Input = inputOf(setting);
  const id = beside && regularizers().includes(name) ? `${name}-beside` : name;
  const labels = { id: `${id}-input`, "aria-describedby": `${id}-help` };
  const symbol = setting.symbol && together(" ", html.var({}, setting.symbol));
  const className = `control${menu ? " penalty" : ""}${idle ? " idle" : ""}`;
  return html.div(
    { className, hidden, "data-control": name, "data-meaning": setting.help },
    html.label({ htmlFor: labels.id, className: "label" }, setting.label, symbol),
    menu,
    html.span({ className: "value" }, Input === Slider && valueText(setting, value)),
    html.div({ className: "slot" }, h(Input, { setting, value, labels, blank })),
    children,
    name === "lr" && h(RateNow),
    html.small({ id: labels["aria-describedby"], className: "help" }, setting.help),
  );
}

/** @param {Setting} setting */
function inputOf(setting) {
  if (setting.choices.length) return Dropdown;
  if (setting.stops.length) return Slider;
  return isSwitch(setting) ? Tick : NumberBox;
}

/** What a schedule has left of the learning rate. */
function RateNow() {
  const rate = useSession(({ settings, frames, runs, run }) => {
    const share = frames[runs.indexOf(run)]?.rate_share ?? 1;
    return share < 1 && plain(Number((share * settings.lr).toPrecision(2)));
  });
  return rate && html.span({ className: "aside" }, say("toolbar.rate_now", { rate }));
}

/** @param {Input} properties */
function Tick({ setting: { name }, value, labels }) {
  const onChange = act((session) => changeSetting(session, name, 1 - value));
  return html.input({ type: "checkbox", ...labels, checked: Boolean(value), onChange });
}

/** @typedef {{setting: Setting, value: any, labels: object, blank?: number}} Input */

/**
 * It moves over the setting's stops, which is how λ gets a log scale that includes 0.
 * @param {Input} properties
 */
function Slider({ setting, value, labels }) {
  const { name, stops } = setting;
  const distances = stops.map((stop) => Math.abs(stop - Number.parseFloat(value)));
  const [place, max] = [distances.indexOf(Math.min(...distances)), stops.length - 1];
  const move = act((session, input) => changeSetting(session, name, stops[input.valueAsNumber]));
  const text = { "aria-valuetext": valueText(setting, value) };
  // React's onChange skips an input whose value a script has set, as assistive tools do.
  return range(place / max, {
    ...labels,
    ...text,
    max,
    value: place,
    onInput: move,
  });
}

/** @param {Input} properties */
function Dropdown({ setting: { name, choices }, value, labels }) {
  const onChange = act((session, menu) => changeSetting(session, name, menu.value));
  return select(choices, { ...labels, value, onChange });
}

/**
 * What is typed counts once it is entered, which only the browser's own change event tells.
 * @param {Input} properties
 */
function NumberBox({ setting, value, labels, blank }) {
  const { name, label, low: min, high: max, whole, expected } = setting;
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const text = value === null ? "" : plain(value);
  useEffect(() => {
    const input = /** @type {HTMLInputElement} */ (box.current);
    input.value = text;
    input.onchange = () => {
      const [typed, { valid }] = [input.value === "" ? null : input.valueAsNumber, input.validity];
      input.value = text;
      if (!valid)
        reply(
          say("toolbar.out_of_range", {
            setting: label,
            expected,
            value: text || setting.blankLabel,
          }),
        );
      else if (page.session) changeSetting(page.session, name, typed);
    };
  }, [text]);
  const limits = { min, max, step: whole ? 1 : "any", required: !setting.blank };
  const placeholder = `${blank ?? setting.blankLabel}`;
  return html.input({ type: "number", ref: box, placeholder, ...labels, ...limits });
}

/**
 * One slider serves every regularizer. Its menu chooses which, and the others that are on are named.
 */
export function Regularizer() {
  const shown = useSession(({ display, settings }) => {
    const names = regularizers().filter((name) => matters(name, settings));
    return {
      name: names.includes(display.regularizer) ? display.regularizer : regularizers()[0],
      values: names.map((name) => ({ name, value: settings[name] })),
    };
  });
  if (!shown) return null;
  const { name, values } = shown;
  const choices = values.map(({ name, value }) => {
    const { label, symbol } = config.settings[name];
    return /** @type {[string, string]} */ ([
      name,
      `${label} ${symbol}: ${value ? plain(value) : say("toolbar.off")}`,
    ]);
  });
  const onChange = act(({ display }, menu) => {
    display.regularizer = menu.value;
  });
  const menu = html.span(
    { id: "penalty-menu" },
    icon("chevron"),
    select(choices, {
      id: "regularizer",
      "aria-label": say("toolbar.regularizer"),
      value: name,
      onChange,
    }),
  );
  const others = values
    .filter((each) => each.value && each.name !== name)
    .map((each) => equation(config.settings[each.name], each.value));
  const below =
    others.length > 0 &&
    html.span(
      { id: "penalty-also", className: "aside" },
      say("toolbar.also", { others: others.join(", ") }),
    );
  return h(Control, { name, part: "l2", menu }, below);
}

/** @param {{name: string, children: ReactNode}} properties */
export function Thumbnail({ name, children }) {
  const [pressed, allowed] =
    useSession(({ settings }) => [settings.dataset === name, allows("dataset", name, settings)]) ??
    [];
  const onClick = act((session) => changeSetting(session, "dataset", name));
  return html.button(
    { value: name, onClick, hidden: !allowed, "aria-pressed": pressed },
    html.span({ className: "thumbnail" }, children),
    dataName({ dataset: name }),
  );
}

/** @param {{children: ReactNode}} properties */
export function DataMenu({ children }) {
  const { name, hidden } =
    useSession(({ settings, run }) => ({
      name: run.hasPoints ? dataName(settings) : say("toolbar.no_data"),
      hidden: !offered("controls", "dataset"),
    })) ?? {};
  const { label } = config.settings.dataset;
  const opener = { id: "data-menu", "aria-label": `${label}: ${name}` };
  return html.div(
    { className: "datasets", hidden, "data-control": "dataset" },
    html.label({ className: "label", htmlFor: opener.id }, label),
    h(Menu, { name: "data", label: html.span({ className: "value" }, name), opener, children }),
  );
}
