/** A sweep, or bias and variance, as a step's figure: the dialog stands open within the page. */

import { find, findAll } from "../shell/dom.mjs";
import { Sweep } from "../studies/sweep.mjs";
import { Variance } from "../studies/variance.mjs";

export class Batches {
  /**
   * @param {Session} session
   * @param {(run: Run) => void} openRun
   */
  constructor(session, openRun) {
    this.sweep = new Sweep(session, openRun);
    this.variance = new Variance(session);
  }

  /**
   * @param {any} step
   * @param {boolean} withheld until a prediction has been made
   */
  show({ figure, sweep }, withheld) {
    for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll(".lesson main > dialog"))) {
      if (dialog.id !== figure || withheld || dialog.matches(":modal")) dialog.close();
      dialog.open = dialog.id === figure && !withheld; // show() would take the focus
    }
    find("#withheld").hidden = !(withheld && ["sweep", "variance"].includes(figure));
    if (withheld) return;
    if (figure === "sweep") this.sweep.start(sweep);
    if (figure === "variance") this.variance.start();
  }

  /** Call on every frame. */
  tick() {
    this.sweep.tick();
    this.variance.tick();
  }
}
