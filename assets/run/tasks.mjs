/** What else changes with the task. */

import { allows, config, taskOf, tasksOf } from "../config.mjs";

/**
 * The new task's own defaults take the place of the old one's. The points stay, if it can use them.
 * @param {Settings} settings
 * @param {Settings} changes which name a task, or bring own points that imply one
 * @returns {Settings}
 */
export function changesOfTask(settings, changes) {
  const possible = changes.own ? tasksOf(changes.own) : [changes.task ?? settings.task];
  if (possible.includes(settings.task)) return {};
  const [[task], { own, dataset, noise }] = [possible, settings];
  const left = Object.keys(taskOf(settings).usual).map((name) => [name, config.usual[name]]);
  const stays = own ? tasksOf(own).includes(task) : allows("dataset", dataset, { task });
  return {
    ...Object.fromEntries(left),
    ...taskOf({ task }).usual,
    ...(stays ? { own, dataset, noise } : { own: null, noise: null }),
    task,
    flip: 0,
  };
}
