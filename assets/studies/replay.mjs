/** Follows the trained field with other steps, and backwards, to show what a model owes to them. */

import { config } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { WayBack } from "../draw/way-back.mjs";
import { INTEGRATORS } from "../model/integrators.mjs";
import { page } from "../run/page.mjs";
import { reducedMotion } from "../shell/dom.mjs";
import { percent, valueText } from "../shell/format.mjs";
import { textButton } from "../widgets/elements.mjs";
import { Picture } from "../widgets/frames.mjs";
import { h, html, React, together, useSession, useState } from "../widgets/react.mjs";
import { SavePicture } from "../widgets/snapshot.mjs";
import { letter, say } from "../words.mjs";

const MOST_STEPS = 64;
const BACK_MS = 3000;

/**
 * The shape as trained, then finer ones. The flow's whole length, N·h, stays the same.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function variations(shape) {
  const finer = [1, 2, 4, 16].filter((factor) => factor * shape.steps <= MOST_STEPS);
  const others = Object.keys(INTEGRATORS).filter((name) => name !== shape.integrator);
  return [
    ...finer.map((factor) => ({ ...shape, steps: factor * shape.steps, h: shape.h / factor })),
    ...others.map((integrator) => ({ ...shape, integrator })),
  ];
}

export function Replay() {
  const shown = useSession(({ measured, comparing, runs, run }) => ({
    measured,
    note: say(comparing ? "replay.of_run" : "replay.note", { run: letter(runs.indexOf(run)) }),
  }));
  /** When the points set off backwards. */
  const [turnedAt, turn] = useState(/** @type {number | null} */ (null));
  const scenes = React.useMemo(() => {
    const { run, epoch } = /** @type {Session} */ (page.session);
    const [{ data }, frame] = [run, run.history.before(epoch)];
    if (!shown?.measured || !data || !frame || !("gaussians" in data.shape)) return [];
    return variations(data.shape).map(
      (shape) => new Scene({ ...data, shape }, frame.state, { effort: 3 }),
    );
  }, [shown?.measured]);
  const backwards = turnedAt !== null;
  return together(
    html.div(
      { className: "dialog-bar" },
      html.p({ id: "replay-run" }, shown?.note),
      textButton(say("replay.backwards"), {
        "aria-pressed": backwards,
        onClick: () => turn(backwards ? null : performance.now()),
      }),
      h(SavePicture, { name: "replay" }),
    ),
    html.div(
      { className: "strip" },
      ...scenes.map((scene, index) => h(Tile, { scene, index, turnedAt })),
    ),
    backwards && html.p({ id: "way-back" }, say("replay.way_back")),
  );
}

/**
 * Its figures are costly, so they are worked out as it is painted.
 * @param {{scene: Scene, index: number, turnedAt: number | null}} properties
 */
function Tile({ scene, index, turnedAt }) {
  const [accuracy, setAccuracy] = useState("");
  const [note, setNote] = useState("");
  const field = /** @type {Network} */ (scene.field);
  const paintInput = (/** @type {Panel} */ panel) => {
    Object.assign(panel, { painter: paintInputSpace }).show(scene, scene.box);
    setAccuracy(scene.part("accuracy", "", () => percent(scene.heldOutScore)));
  };
  const paintLanding = (/** @type {Panel} */ panel) => {
    const box = transformedBox(scene, panel.camera);
    if (turnedAt === null) {
      Object.assign(panel, { painter: paintThumbnail }).show(scene, box);
      const unsolved =
        scene.part("residual", "", () => field.residual(scene.path)) > config.residualLimit;
      return setNote(
        accuracy && say(unsolved ? "replay.unsolved" : "picture.held_out", { score: accuracy }),
      );
    }
    const back = scene.part("back", "", () => new WayBack(scene, field));
    const share = reducedMotion.matches ? 1 : Math.min(1, (performance.now() - turnedAt) / BACK_MS);
    panel.paint(box, [back, share], (pen) => back.draw(pen, share));
    setNote(share < 1 ? say("replay.returning") : back.summary);
  };
  const { steps: count, integrator } = field.shape;
  const steps = say("replay.steps", {
    count,
    integrator: valueText(config.settings.integrator, integrator),
  });
  const landing =
    turnedAt === null
      ? say("replay.described_transformed")
      : say("replay.described_back", { summary: note });
  return html.div(
    { className: note ? "done" : "" },
    h(Picture, { paint: paintInput, label: say("replay.described_input", { score: accuracy }) }),
    h(Picture, { paint: paintLanding, label: landing }),
    html.strong({}, index ? steps : say("replay.as_trained", { steps })),
    html.small({}, note),
  );
}
