/** What a picture says of its run, since it travels without the page. */

import { config, matters, regularizers } from "../config.mjs";
import { say } from "../words.mjs";
import { dataName, equation } from "./format.mjs";

/**
 * The data, the settings that the runs share, and both clocks.
 * @param {Session} session
 * @param {boolean} withClocks
 */
export function factsOf({ run, settings, differences, epoch, display }, withClocks = true) {
  const quiet = [...regularizers(), "flip"]; // named only when they are on
  if (settings.knots > 1) quiet.push("knots", "change");
  if (settings.model !== "vfnn") quiet.push("model");
  if (settings.features !== config.usual.features) quiet.push("features");
  if (settings.model === "mlp") quiet.push("activation");
  if (settings.optimizer !== "gd") quiet.push("optimizer");
  if (settings.elements !== "push") quiet.push("elements");
  if (settings.integrator !== "euler") quiet.push("integrator");
  const named = Object.keys(config.settings).filter(
    (name) =>
      (config.settings[name].place === "toolbar" ||
        name === "l2" ||
        (quiet.includes(name) && settings[name])) &&
      matters(name, settings) &&
      !differences.includes(name),
  );
  const equations = (/** @type {string[]} */ names) =>
    names.map((name) => equation(config.settings[name], settings[name]));
  const clocks = [
    run.hasPoints && say("picture.epoch", { epoch }),
    display.flow < 1 && say("picture.flow", { time: display.flow.toFixed(2) }),
  ];
  return [
    ...(run.hasPoints
      ? [dataName(settings), ...equations(named)]
      : equations(named.filter((name) => config.settings[name].effect === "model"))),
    ...clocks.flatMap((clock) => (withClocks && clock) || []),
  ];
}
