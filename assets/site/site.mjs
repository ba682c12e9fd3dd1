/** An exported site has no server. Requests are answered from its files where they can be, or else by its engine. */

import { config } from "../config.mjs";
import { ROOT, transport } from "../run/api.mjs";
import { writeQuery } from "../run/link.mjs";
import { Run } from "../run/run.mjs";
import { Engine } from "./engine.mjs";

/**
 * @typedef {object} Page See `components/export/site.py`.
 * @property {object} layout
 * @property {Record<string, any>} links what `link` answers, by query
 * @property {{match: Settings, state: string | null, file: string}[]} recordings
 * @property {Record<string, string>} tables the files of the bundled ones
 * @property {{folder: string, sizes: Record<string, number>, readers: string}} engine
 */

/** Stands for the site's path, which is known only here. */
const ROOT_MARK = "{vfnn-root}/";

/** @param {string} file */
async function load(file) {
  const response = await fetch(ROOT + file);
  if (!response.ok) throw new Error(`${file} gave error ${response.status}.`);
  return response;
}

/**
 * Returns the page's layout, what starts the engine, and what tells, once `config` is filled,
 * whether the page cannot move without it.
 * @param {string} file
 */
export async function openSite(file) {
  /** @type {Page} */
  const page = JSON.parse((await (await load(file)).text()).replaceAll(ROOT_MARK, ROOT));
  const engine = new Engine({
    ...page.engine,
    folder: location.origin + ROOT + page.engine.folder,
    readers: location.origin + ROOT + page.engine.readers,
  });
  const recorded = recorder(page);
  transport.ask = async (route, body, cancel) => {
    const { pathname, search, searchParams } = new URL(route, location.origin);
    const table = page.tables[searchParams.get("bundled") ?? ""];
    const ready =
      (pathname === "/link" && knownLink(page, search)) ||
      (pathname === "/train" && (await recorded(JSON.parse(`${body}`))));
    return ready || engine.ask(route, table ? await (await load(table)).blob() : body, cancel);
  };
  const waits = () => Boolean(page.links[""]) && !knownLink(page, location.search);
  return { layout: page.layout, start: () => engine.start(), waits };
}

/**
 * As it is written in a preset, or as the page spells it out in the address bar.
 * @param {Page} page
 * @param {string} query
 */
function knownLink({ links }, query) {
  const spelledOut = Object.values(links).find(
    ({ runs }) => writeQuery({ runs: runs.map(Run.from) }, null, {}) === query,
  );
  return links[query] ?? (spelledOut && { ...spelledOut, display: config.display });
}

/**
 * Answers a request to train from a recording, if that takes it any further.
 * @param {Page} page
 */
function recorder({ recordings }) {
  /** @type {Map<string, Promise<any>>} */
  const loaded = new Map();
  return async (/** @type {any} */ request) => {
    const { settings, checkpoint, until, at_least_every: widest = Infinity, draw } = request;
    const start = checkpoint?.epoch ?? 0;
    for (const { match, state, file } of draw ? [] : recordings) {
      const same = (/** @type {string} */ name) =>
        JSON.stringify(match[name]) === JSON.stringify(settings[name]);
      if (!Object.keys(match).every(same)) continue;
      if (state && !checkpoint) continue;
      if (!loaded.has(file))
        loaded.set(
          file,
          load(file)
            .then((response) => response.json())
            .catch(() => null),
        );
      const recording = await loaded.get(file);
      /** @type {any[]} */
      const frames =
        recording?.frames.filter(
          (/** @type {any} */ { epoch }) => epoch >= start && epoch <= until,
        ) ?? [];
      const begins =
        frames[0]?.epoch === start && (!checkpoint || frames[0].state === checkpoint.state);
      const dense = frames.every(({ epoch }, i) => !i || epoch - frames[i - 1].epoch <= widest);
      if (begins && dense && (frames.length > 1 || start === until))
        return { frames, diverged: false, data: request.with_data ? recording.data : undefined };
    }
  };
}
