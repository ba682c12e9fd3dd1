/** The presets, each with a picture of where its runs end. */

import { config } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { paintVectorField } from "../draw/vector-field.mjs";
import { unpack } from "../run/api.mjs";
import { dataFrom } from "../run/data.mjs";
import { Picture } from "../widgets/frames.mjs";
import { h, html, React, together, useEffect, useState } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @typedef {{data: any, state: string}} End */

/** @type {Record<string, Painter>} */
const PAINTERS = {
  "input-space": paintInputSpace,
  "vector-field": paintVectorField,
  "transformed-space": paintThumbnail,
};

/** @param {{groups: Record<string, string[]>}} properties */
export function Gallery({ groups }) {
  const [ends, setEnds] = useState(/** @type {Record<string, {runs: End[]}>} */ ({}));
  useEffect(() => {
    // Without the network, the words alone still open the presets.
    import("./ends.mjs").then(
      (module) => setEnds(module.default),
      () => {},
    );
  }, []);
  const card = (/** @type {string} */ name) =>
    html.div(
      { className: "card" },
      html.span(
        { className: "pictures" },
        ...(ends[name]?.runs ?? []).map((end) => h(Ending, { name, end })),
      ),
      html.button(
        { "data-preset": name, "aria-describedby": `${name}-line` },
        say(`presets.${name}.title`),
      ),
      html.small({ id: `${name}-line` }, say(`presets.${name}.line`)),
    );
  const sections = Object.entries(groups).map(([subject, names]) =>
    html.section({}, html.h3({}, say(`gallery.subjects.${subject}`)), ...names.map(card)),
  );
  return together(...sections);
}

/** @param {{name: string, end: End}} properties */
function Ending({ name, end: { data, state } }) {
  const { picture = "input-space", opened } = config.presets[name];
  const scene = React.useMemo(
    () =>
      new Scene(dataFrom(data), unpack(state), {
        effort: 2,
      }),
    [state],
  );
  const paint = (/** @type {Panel} */ panel) => {
    const folds = picture === "transformed-space" && opened.display.folds;
    const box = picture === "transformed-space" ? transformedBox(scene, panel.camera) : scene.box;
    panel.painter = PAINTERS[picture];
    if (panel.inSight)
      panel.show(scene, box, { resting: false, flowTime: 1, overlay: "none", folds });
  };
  return h(Picture, { paint });
}
