/** Early stopping: a button that goes to the lowest held-out loss, and the final test that follows. */

import { askPatiently, pack } from "../run/api.mjs";
import { find, findAll, onAction, setText } from "../shell/dom.mjs";
import { fourDigits, percent } from "../shell/format.mjs";
import { OFFLINE } from "../shell/notices.mjs";

/**
 * Returns the function that brings them up to date; call it on every frame.
 * @param {Session} session
 */
export function bindStopping(session) {
  const buttons = findAll('[data-action="stop-early"]');
  onAction("stop-early", (button) =>
    session.goTo(session.runs[buttons.indexOf(button)].bestEpoch ?? 0),
  );

  /** @type {unknown[]} The states that the final score on screen belongs to. */
  let tested = [];
  /** @type {Map<string, Set<string>>} By final draw, the states that have been scored on it. */
  const looks = new Map();
  const final = find('[data-action="final-test"]');
  const frames = () => session.runs.map((run) => run.history.before(session.epoch));
  const say = (/** @type {string} */ text) => setText(find("#final-score"), text);

  onAction("final-test", async () => {
    const [{ runs, epoch, comparing }, shown] = [session, frames()];
    const asked = shown.map((frame) => frame?.state);
    tested = asked;
    say("");
    const states = asked.flatMap((state) => (state ? pack(state) : []));
    const scores = await Promise.all(
      runs.map((run, i) => {
        const body = { settings: run.settingsAt(epoch), checkpoint: { epoch, state: states[i] } };
        return askPatiently("final", JSON.stringify(body), () => tested === asked && say(OFFLINE));
      }),
    );
    if (tested !== asked) return;
    const draw = `${runs[0].data?.points.subarray(-2)}`;
    const earlier = looks.get(draw) ?? new Set();
    looks.set(draw, earlier.add(`${states}`));
    const results = scores.map(
      ({ accuracy, loss }, i) =>
        `${comparing ? `${"AB"[i]} has ` : ""}${percent(accuracy)} right, loss ${fourDigits(loss)}`,
    );
    const caution =
      earlier.size > 1
        ? ` That is ${earlier.size} looks: choose by them, and they flatter too.`
        : "";
    say(
      `Final test at epoch ${epoch}, on ${scores[0].points} unused points: ${results.join("; ")}.${caution}`,
    );
  });

  return () => {
    buttons.forEach((button, index) => {
      const best = session.loading ? null : (session.runs[index]?.bestEpoch ?? null);
      button.toggleAttribute("hidden", best === null);
      setText(
        button,
        session.comparing ? `${"AB"[index]}: stop at ${best}` : `Stop early, at ${best}`,
      );
    });
    const { own } = session.settings;
    const hint = own ? "Your own data has no unused points" : "Score this epoch on unused points";
    if (final.title !== hint) final.title = hint;
    const waiting = final.classList.toggle("waiting", session.playing || session.loading);
    final.toggleAttribute("disabled", waiting || Boolean(own));
    if (tested.length && frames().some((frame, i) => frame?.state !== tested[i])) {
      tested = [];
      say("");
    }
  };
}
