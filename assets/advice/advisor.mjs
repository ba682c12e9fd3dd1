/** Says what is wrong with a run, with a button for a cure that has been tried. */

import { config } from "../config.mjs";
import { equation, heldOutScore } from "../shell/format.mjs";
import { notify } from "../shell/notices.mjs";
import { letter, listed, say, sentences } from "../words.mjs";
import { Search } from "./cures.mjs";
import { faultOf } from "./diagnosis.mjs";

/** @typedef {(index: number, name: string) => boolean} Intended Whether a lesson or a preset chose a run's setting. */

/** @param {Settings} values */
const equations = (values) =>
  listed(Object.keys(values).map((name) => equation(config.settings[name], values[name])));

export class Advisor {
  /** @type {WeakMap<object, Record<string, Search>>} By a run's segments, which any change replaces, and the fault. */
  #searches = new WeakMap();
  /** @type {(Search | undefined)[]} For the runs on screen. */
  #current = [];
  /** @type {unknown[]} */
  #judged = [];

  /**
   * @param {Session} session
   * @param {Intended} intended
   */
  constructor(session, intended) {
    this.session = session;
    this.intended = intended;
  }

  /** Call on every frame. */
  tick() {
    for (const search of this.#current) search?.tick();
  }

  /** Call after each change. */
  update() {
    const { runs, epoch, measured } = this.session;
    const basis = [0, 1].flatMap((i) => [
      runs[i]?.segments,
      runs[i]?.divergedAt,
      runs[i]?.settings,
      epoch,
      measured,
    ]);
    if (basis.some((part, i) => part !== this.#judged[i])) {
      const searches = runs.map((run, i) =>
        run.hasPoints && measured ? this.#searchFor(i) : undefined,
      );
      for (const search of this.#current) if (!searches.includes(search)) search?.cancel();
      [this.#judged, this.#current] = [basis, searches];
    }
    for (const index of [0, 1]) this.#tell(index);
  }

  /** @param {number} index */
  #searchFor(index) {
    const { runs, epoch } = this.session;
    const run = runs[index];
    const fault = faultOf(run, epoch);
    if (!fault) return;
    const known = this.#searches.get(run.segments) ?? {};
    this.#searches.set(run.segments, known);
    // Nobody means a run to diverge, or its steps to be wrong.
    const always = fault.certain ? ["lr", "steps", "h", "integrator"] : [];
    const fixed = (/** @type {string} */ name) =>
      this.intended(index, name) && !always.includes(name);
    const key = `${fault.name} ${run.segmentAt(epoch).start}`;
    known[key] ??= new Search(run, epoch, fault, fixed);
    return known[key];
  }

  /** @param {number} index */
  #tell(index) {
    const [{ session }, search, key] = [this, this.#current[index], `advice ${index}`];
    if (!search || !(search.cure || search.fault.certain)) return notify(key, "");
    const { fault, cure, settings } = search;
    const text = sentences(
      session.comparing && say("advice.of_run", { run: letter(index) }),
      say(`advice.faults.${fault.name}`, { epoch: session.runs[index].divergedAt }),
      cure
        ? evidence(cure, settings, session.runs[index])
        : say(cure === null ? "advice.no_cure" : "advice.trying"),
    );
    if (!cure) return notify(key, text);
    const names = Object.keys(cure.changes);
    const apply = () => {
      const ofData = names.some((name) => config.settings[name].effect === "data");
      session.restart(cure.changes, ofData ? session.runs : [session.runs[index]]);
      session.play();
    };
    const label = names.length
      ? say("advice.restart_with", { changes: equations(cure.changes) })
      : say("advice.restart");
    notify(key, text, { action: [label, apply] });
  }
}

/**
 * @param {import("./cures.mjs").Cure} cure
 * @param {Settings} settings at the epoch of the fault
 * @param {Run} run
 */
function evidence({ changes, end, blames }, settings, { segments }) {
  const names = Object.keys(changes);
  const result = { epochs: end.epoch, score: heldOutScore(end) };
  const past = segments.some(({ state }) => state) ? "advice.edited" : "advice.past";
  if (!names.length) return sentences(say(past), say("advice.fresh_trial", result));
  const causes = equations(Object.fromEntries(names.map((name) => [name, settings[name]])));
  return sentences(
    blames && say("advice.cause", { causes, count: names.length }),
    say("advice.trial", { ...result, changes: equations(changes) }),
  );
}
