/** Notices of what keeps the runs on screen from going on, or is missing from them. */

import { config } from "../config.mjs";
import { notify } from "../shell/notices.mjs";
import { say } from "../words.mjs";

/**
 * Call after each change.
 * @param {Session} session
 */
export function warn(session) {
  const { runs, run, cursor, aside } = session;
  const offline = runs.some(({ loader }) => loader.failures > 0);
  notify("offline", offline ? say("server.offline_run") : "");

  const why = runs.find(({ loader }) => loader.refusal)?.loader.refusal;
  notify("refused", why ? say("advice.refused", { why }) : "");

  const count = aside.works.length;
  notify("set-aside", count ? say("advice.set_aside", { count }) : "", {
    tone: "note",
    action: [say("advice.bring_back"), () => session.bringBack()],
    onDismiss: () => aside.keep([], []),
  });

  notify("no-points", run.hasPoints ? "" : say("advice.no_points"), { tone: "note" });

  const { high } = config.settings.stop;
  notify("limit", cursor >= high ? say("advice.last_epoch", { epoch: high }) : "", {
    tone: "note",
    action: [say("advice.restart"), () => session.restart()],
  });
}
