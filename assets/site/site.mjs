/** An exported site has no server. Requests are answered from its files where they can be, or else by its engine. */

import { config } from "../config.mjs";
import { pageAddress, Refusal, ROOT, transport } from "../run/api.mjs";
import { closest, LESSONS } from "../run/language.mjs";
import { say } from "../words.mjs";
import { download } from "./download.mjs";
import { Engine } from "./engine.mjs";
import { readStoredLink } from "./links.mjs";
import { Recordings } from "./recordings.mjs";

/**
 * @typedef {object} Page See `components/export/site.py`.
 * @property {object} layout
 * @property {import("./links.mjs").LinkFormat} links
 * @property {import("./recordings.mjs").Listing[]} recordings
 * @property {Settings} usual
 * @property {object} engineWords the sections of the catalogue that only Python reads
 * @property {Record<string, string>} tables the files of the bundled ones
 * @property {string} readers the file of the packages that read a table
 * @property {{folder: string, sizes: Record<string, number>}} [engine]
 */

/** Stands for the site's path, which is known only here. */
const ROOT_MARK = "{vfnn-root}/";

/**
 * Returns the page's layout, what starts the engine, and what tells, once `config` is filled,
 * whether the page cannot move without it.
 * @param {string} stem of the page's files, of which each language has one
 * @param {string[]} wishes
 */
export async function openSite(stem, wishes) {
  const { languages = "", lessonLanguage = "" } = document.documentElement.dataset;
  const wanted = wishes.map((each) => (each === LESSONS ? lessonLanguage : each));
  const page = await readPage(`${stem}.${closest(wanted, languages.split(" "))}.json`);
  if (!page.engine) {
    // A package whose lesson shows no run. Nothing waits for the answers.
    transport.ask = () => new Promise(() => {});
    return { layout: page.layout, start() {}, waits: () => false };
  }
  const folder = location.origin + ROOT + page.engine.folder;
  const engine = new Engine({ ...page.engine, folder }, page.engineWords);
  const recordings = new Recordings(page.recordings, page.usual);
  const stored = (/** @type {string} */ search) =>
    readStoredLink(search, page.links, (settings) => recordings.of(settings).length > 0);
  const readTable = tableReader(page, engine);

  transport.ask = async (route, body, cancel) => {
    document.documentElement.classList.add("loaded"); // ends the watch of `components/export/start.js`
    const { pathname, search } = new URL(route, location.origin);
    if (pathname === "/table") return readTable(route, body, cancel);
    const ready =
      (pathname === "/link" && stored(search)) ||
      (pathname === "/train" && (await recordings.answer(JSON.parse(`${body}`))));
    return ready || engine.ask({ route, body }, cancel);
  };
  const waits = () => config.page === "playground" && !stored(location.search);
  return { layout: page.layout, start: () => engine.start(), waits };
}

/**
 * The catalogue comes with it, so `components/export/start.js` reports a failure.
 * @param {string} file
 * @returns {Promise<Page>}
 */
async function readPage(file) {
  const text = await (await fetch(ROOT + file)).text();
  return JSON.parse(text.replaceAll(ROOT_MARK, ROOT), (key, value) =>
    key === "href" && value.startsWith(ROOT) ? pageAddress(value) : value,
  );
}

/**
 * The downloads are made here, so that training goes on meanwhile.
 * @param {Page} page
 * @param {Engine} engine
 * @returns {typeof transport.ask}
 */
function tableReader(page, engine) {
  /** @type {Promise<Blob> | undefined} */
  let readers;
  const load = async (/** @type {string} */ file) => new Blob([await download(ROOT + file)]);
  return async (route, given, cancel) => {
    const table = page.tables[new URL(route, location.origin).searchParams.get("bundled") ?? ""];
    readers ??= load(page.readers);
    const [packages, body] = await Promise.all([readers, table ? load(table) : given]).catch(
      ({ message }) => {
        readers = undefined;
        throw new Refusal(say("site.no_table", { why: message }));
      },
    );
    return engine.ask({ route, body, readers: packages }, cancel);
  };
}
