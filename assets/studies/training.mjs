/** What the studies share: a batch of runs that trains while it is shown. */

import { Batch, keyOf } from "../run/batch.mjs";
import { measuresOf } from "../run/history.mjs";
import { page } from "../run/page.mjs";
import { downloadRows, fileName } from "../shell/download.mjs";
import { textButton } from "../widgets/elements.mjs";
import { useFrames } from "../widgets/frames.mjs";
import {
  act,
  h,
  html,
  React,
  together,
  useDerived,
  useEffect,
  useSession,
} from "../widgets/react.mjs";
import { SavePicture } from "../widgets/snapshot.mjs";
import { say } from "../words.mjs";

/**
 * The widget is drawn again as the results arrive.
 * @param {(session: Session) => Run[]} runsOf
 */
export function useBatch(runsOf) {
  const key = useSession((session) => keyOf(runsOf(session)));
  const batch = React.useMemo(() => Batch.of(runsOf(/** @type {Session} */ (page.session))), [key]);
  useDerived(() => [batch.done, batch.cancelled]);
  useFrames(() => batch.tick());
  useEffect(() => () => batch.rest(), [batch]);
  return batch;
}

/**
 * A run's result, for a spreadsheet.
 * @param {Run} run
 * @param {Frame | null} frame
 */
export function figuresOf(run, frame) {
  const { epoch, field_size } = /** @type {Frame} */ (frame);
  const measures = measuresOf(/** @type {Frame} */ (frame), run.settings);
  return {
    epoch,
    diverged: run.diverged,
    ...Object.fromEntries(measures),
    size: Math.sqrt(field_size),
  };
}

/**
 * Once all are done, it says `ending`, and offers the figure as a picture and its `rows` as CSV.
 * @param {{name: string, batch: Batch, ending: string, rows: () => Record<string, unknown>[]}} properties
 */
export function BatchStatus({ name, batch, ending, rows }) {
  const problem = useDerived(() =>
    batch.training.some(({ loader }) => loader.failures)
      ? say("server.offline")
      : batch.training[0]?.loader.refusal,
  );
  const { runs, done, finished, cancelled } = batch;
  const progress = say(cancelled ? "batch.cancelled" : "batch.training", {
    done,
    total: runs.length,
  });
  return together(
    html.p({ id: `${name}-status`, role: "status" }, problem || (finished ? ending : progress)),
    textButton(say(cancelled ? "batch.continue" : "batch.cancel"), {
      hidden: finished,
      onClick: () => batch.toggle(),
    }),
    finished && h(SavePicture, { name }),
    finished &&
      textButton(say("batch.csv"), {
        onClick: act((session) => downloadRows(fileName(session, `-${name}.csv`), rows())),
      }),
  );
}
