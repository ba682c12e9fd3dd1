/** The buttons over a network's diagram: its units, its features, and each layer's + and −. */

import { asWidth, config, widthsOf } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { featureName, unitName, wiringOf } from "../draw/wiring.mjs";
import { hasCoefficients } from "../model/layered.mjs";
import { offered, page } from "../run/page.mjs";
import { reply } from "../shell/notices.mjs";
import { changeSetting } from "../widgets/changing.mjs";
import { act, html, useRoom, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { pointAt } from "./pointing.mjs";

/** @import { Unit } from "../draw/wiring.mjs" */

/**
 * In Compare, a diagram changes its own run.
 * @param {number} run
 * @param {string} name
 * @param {(settings: Settings) => unknown} next
 */
function changing(run, name, next) {
  return act((session) => {
    if (session.comparing) session.display.side = "ab"[run];
    const value = next(session.settings);
    if (value) changeSetting(session, name, value);
    else reply(say("diagram.one_feature"));
  });
}

/** @param {{run: number}} properties */
export function Units({ run }) {
  const [element, room] = useRoom();
  const shown = useSession(({ runs }) => {
    // While a changed network is on its way, the buttons stay, and keep the keyboard's focus.
    const shape = runs[run]?.pictured?.shape;
    if (
      !shape ||
      !("sizes" in shape) ||
      hasCoefficients(shape) ||
      runs[run].settings.model === "vfnn"
    )
      return null;
    const [spare, resizable] = ["features", "width"].map((name) => offered("controls", name));
    return { shape, spare, resizable, size: theme().size, pinned: page.pinned };
  });
  const frame = { className: "units", ref: element };
  if (!shown || !room.width) return html.div(frame);
  const { shape, spare, resizable, size, pinned } = shown;
  const { columns, spacing, switches } = wiringOf(shape, room, size, spare);

  const unitButton = (/** @type {Unit} */ { layer, index, feature, x, y, side }) => {
    const part = index < 0 ? null : { run, layer, index };
    const chosen = pinned?.run === run && pinned.layer === layer && pinned.index === index;
    const toggle = (/** @type {Settings} */ { features }) =>
      config.settings.features.choices
        .map(([name]) => name)
        .filter((name) => features.split(",").includes(name) !== (name === feature))
        .join();
    const pressing =
      feature && switches
        ? {
            "aria-label": say("diagram.input", { name: featureName(feature) }),
            "aria-pressed": index >= 0,
            onClick: changing(run, "features", toggle),
          }
        : {
            "aria-label": unitName(shape, { layer, index }),
            "aria-expanded": chosen,
            onClick: () => Object.assign(page, { pinned: chosen ? null : part }),
          };
    return html.button({
      key: `${layer} ${feature ?? index}`,
      "data-testid": part ? "unit" : undefined,
      style: { left: x - side / 2, top: y - side / 2, width: side, height: side },
      onPointerEnter: ({ pointerType }) => pointerType === "touch" || pointAt(part),
      onPointerLeave: () => pointAt(null),
      onFocus: ({ currentTarget }) => currentTarget.matches(":focus-visible") && pointAt(part),
      onBlur: () => pointAt(null),
      ...pressing,
    });
  };

  const resizers = (/** @type {number} */ layer, /** @type {number} */ x) => {
    const { low, high } = config.settings.width;
    const button = (/** @type {number} */ by) => {
      const resized = (/** @type {Settings} */ settings) =>
        asWidth(
          widthsOf(settings).map((width, k) =>
            Math.max(low, Math.min(high, width + (k + 1 === layer ? by : 0))),
          ),
        );
      const labels = {
        "aria-label": say(by > 0 ? "diagram.add" : "diagram.remove", { layer }),
        "aria-disabled": shape.sizes[layer] === (by > 0 ? high : low),
      };
      return html.button(
        { ...labels, onClick: changing(run, "width", resized) },
        by > 0 ? "+" : "−",
      );
    };
    const width = Math.min(spacing - 2, 48 * size);
    return html.div(
      { key: layer, className: "resizers", style: { left: x - width / 2, width } },
      button(-1),
      button(1),
    );
  };

  const onKeyDown = (/** @type {import("react").KeyboardEvent} */ { key }) =>
    key === "Escape" && Object.assign(page, { pinned: null, pointed: null });
  return html.div(
    { ...frame, onKeyDown },
    columns.flatMap(({ units }, layer) => [
      resizable && layer > 0 && layer < columns.length - 1 && resizers(layer, units[0].x),
      ...units.map(unitButton),
    ]),
  );
}
