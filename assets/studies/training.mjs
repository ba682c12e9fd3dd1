/** What the studies share: a batch of runs that trains while it is shown. */

import { Batch, keyOf } from "../run/batch.mjs";
import { page } from "../run/page.mjs";
import { textButton } from "../widgets/elements.mjs";
import { useFrames } from "../widgets/frames.mjs";
import { html, React, together, useDerived, useEffect, useSession } from "../widgets/react.mjs";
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

/** @param {{name: string, batch: Batch, ending: string}} properties `ending` is said once all are done */
export function BatchStatus({ name, batch, ending }) {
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
  );
}
