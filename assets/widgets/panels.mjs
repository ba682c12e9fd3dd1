/** What surrounds the three canvases. The canvases are painted outside React; see `stage/`. */

import { FEW_POINTS } from "../draw/generation.mjs";
import { markerUrl } from "../draw/markers.mjs";
import { theme } from "../draw/theme.mjs";
import { LEVELS } from "../model/regression.mjs";
import { offered, page } from "../run/page.mjs";
import { say, sentences } from "../words.mjs";
import { hasTwoPanels, hintsFor, inputCaptions, PANELS, wordsFor } from "./captions.mjs";
import { iconButton, select, term, textButton } from "./elements.mjs";
import { act, h, html, together, useDerived, useSession } from "./react.mjs";

/** @import { ReactNode } from "react" */

/** @param {{children: ReactNode}} properties */
export function Panels({ children }) {
  const hidden = useDerived(() => page.step && page.step.figure !== "run") ?? false;
  const { busy, leaping, editable, wait } =
    useSession(({ loading, leaping, playing, target }) => ({
      busy: loading,
      leaping,
      editable: !playing,
      wait: say(loading && target && !playing ? "panels.training" : "panels.loading", {
        epoch: target,
      }),
    })) ?? {};
  const style = /** @type {{}} */ ({ "--wait": JSON.stringify(wait) });
  const labels = {
    "aria-label": say("panels.label"),
    "aria-busy": busy,
    "data-editable": editable,
  };
  return together(
    !hidden && h(PanelTabs),
    html.section(
      { className: leaping ? "panels leaping" : "panels", hidden, style, ...labels },
      children,
    ),
  );
}

/** In these windows, two pictures for each panel would be too small to read. A phone's playground scrolls instead. */
const NARROW = {
  playground: matchMedia("(37.5em <= width < 75em)"),
  lesson: matchMedia("(width < 75em)"),
};

/** The panels that are offered, and those of them that show. */
function panelsShown() {
  const offers = PANELS.filter((name) => offered("panels", name));
  const wide = offers.includes("vector-field") && page.session?.runs.every(hasTwoPanels);
  const all = offers.filter((name) => !(wide && name === "transformed-space"));
  const narrow = NARROW[page.step ? "lesson" : "playground"].matches;
  const crowded = page.session?.comparing && narrow && offers.length > (page.step ? 1 : 2);
  const third = page.session?.run.samples || page.session?.showsLandscape; // it is what they are about
  const usual = all[third ? all.length - 1 : 0];
  return {
    all,
    shown: crowded ? [all.includes(page.chosenPanel) ? page.chosenPanel : usual] : all,
  };
}

function PanelTabs() {
  const { all, shown } = useDerived(panelsShown);
  const titles = useSession(({ run }) => run.pictured && wordsFor(run.pictured));
  const tabs = all.map((name) =>
    textButton(titles?.[2 * PANELS.indexOf(name)] ?? say(`panels.titles.${name}`), {
      "aria-pressed": shown.includes(name),
      onClick: () => Object.assign(page, { chosenPanel: name }),
    }),
  );
  const labels = { className: "panel-tabs", role: "group", "aria-label": say("panels.choose") };
  return shown.length < all.length && html.div(labels, ...tabs);
}

/** @param {{name: string, children: ReactNode}} properties */
export function Panel({ name, children }) {
  const [shown, enlarged] = useDerived(() => [
    panelsShown().shown.includes(name),
    page.enlarged === name,
  ]);
  const className = enlarged ? "panel enlarged" : "panel";
  return html.figure({ id: name, className, hidden: !shown }, children);
}

/** @param {{name: string, children: ReactNode}} properties */
export function PanelHeading({ name, children }) {
  const [place, usual] = [PANELS.indexOf(name), say(`panels.titles.${name}`)];
  const [title, caption] =
    useSession(({ runs }) => {
      const words = runs.flatMap(({ pictured }) =>
        pictured ? [wordsFor(pictured).slice(2 * place)] : [],
      );
      return [0, 1].map((i) => [...new Set(words.map((each) => each[i]))].join(" | "));
    }) ?? [];
  // Room for each, or pointing at a unit would move it from under the pointer.
  const [atRest, pointing] =
    useSession(({ runs: [{ pictured }] }) =>
      place || !pictured || pictured.generating ? [] : inputCaptions(pictured),
    ) ?? [];
  const room = { "data-at-rest": atRest, "data-pointing": pointing };
  const first = useDerived(() => panelsShown().shown[0] === name);
  const enlarge = h(Enlarge, {
    name,
    label: say("panels.enlarge", { panel: (title || usual).toLowerCase() }),
  });
  return html.figcaption(
    {},
    html.h2({}, html.span({ className: "number" }, place + 1), html.span({}, title || usual)),
    html.div({ className: "tools" }, children, first && h(ResetView), enlarge),
    html.p({ className: "caption", ...room }, html.span({}, caption || "\xa0")),
  );
}

function ResetView() {
  const moved = useSession(({ display }) => display.moved);
  const onClick = act(({ display }) => display.cameras.map((camera) => camera.reset()));
  return textButton(say("panels.reset_view"), {
    "data-action": "reset-view",
    hidden: !moved,
    onClick,
  });
}

/**
 * The button that lets a panel, or the chart, fill the page.
 * @param {{name: string, label: string}} properties
 */
export function Enlarge({ name, label }) {
  const pressed = useDerived(() => page.enlarged === name);
  const onClick = () => Object.assign(page, { enlarged: pressed ? "" : name });
  return iconButton("expand", label, { "data-action": "expand", "aria-pressed": pressed, onClick });
}

/** @param {{panel: string, run?: number, id?: string}} properties with a run, it is for the keyboard */
export function Hint({ panel, run, id }) {
  const hints = useSession(({ runs }) => {
    const data = runs[run ?? 0]?.data;
    return data && hintsFor(data)[panel];
  });
  if (run === undefined) return html.small({ className: "hint" }, hints?.[0]);
  return html.small({ id, className: "keys" }, hints?.[1]);
}

/** @param {{id?: string}} properties */
export function ClassLegend({ id = "class-legend" }) {
  const keys = useSession(({ runs: [{ pictured: data }], display }) =>
    data?.generating
      ? (id === "sample-legend" && display.density ? [] : ["real", "sample", "copy"])
          .slice(0, data.training > FEW_POINTS || !data.training ? 2 : 3)
          .map((kind, label) => {
            const name = say(`legend.${kind}`);
            return { name, short: name, label, color: theme().classes[label] };
          })
      : data?.numeric
        ? ["low", "high"].map((end, i) => {
            const name = say(`regression.${end}`);
            return {
              name,
              short: name,
              label: LEVELS.first + i * (LEVELS.count - 1),
              color: theme().classes[i],
            };
          })
        : data?.classes.flatMap((name, label) => {
            if (data.training && !data.labels.includes(label)) return [];
            const short =
              data.classes.length > 2 && name === say("own.class", { label }) ? `${label}` : name;
            return { name, short, label, color: theme().classes[label] };
          }),
  );
  return html.span(
    { id },
    ...(keys ?? []).map(({ name, short, label }) =>
      html.span(
        { className: "key", title: name },
        html.img({ src: markerUrl(label), alt: "" }),
        html.span({}, short),
      ),
    ),
  );
}

/** @type {Record<string, string>} */
const SYMBOLS = { center: "μ", vector: "½V", source: "a", vortex: "c", arrow: "K" };

/** @param {{kind: string}} properties */
export function Key({ kind }) {
  const [label, symbol] = [say(`legend.${kind}`), SYMBOLS[kind]];
  const labels = {
    className: `key key-${kind}`,
    "data-name": sentences(label, symbol),
    ...term(kind),
  };
  const parts = [
    html.span({ className: `swatch ${kind}` }),
    html.span(
      {},
      label,
      symbol && together(` ${symbol.slice(0, -1)}`, html.var({}, symbol.at(-1))),
      kind === "flowline" && html.span({ className: "snapshot" }, say("legend.snapshot")),
    ),
  ];
  return html.span(labels, ...parts);
}

export function UndoButtons() {
  const [past, future] =
    useSession(({ undo }) => [undo.past.length > 0, undo.future.length > 0]) ?? [];
  return together(
    iconButton("undo", say("undo.undo"), {
      title: say("undo.undo_hint"),
      "data-action": "undo",
      hidden: !past,
      onClick: act(({ undo }) => undo.move(false)),
    }),
    iconButton("undo", say("undo.redo"), {
      title: say("undo.redo_hint"),
      "data-action": "redo",
      hidden: !future,
      onClick: act(({ undo }) => undo.move(true)),
    }),
  );
}

/** @param {{choices: string[], labelled?: boolean}} properties */
export function OverlayMenu({ choices, labelled }) {
  const value = useSession(({ display }) => display.overlay) ?? "none";
  const hidden = useDerived(() => !offered("tools", "overlay"));
  const onChange = act(({ display }, menu) => {
    display.overlay = menu.value;
  });
  const menu = select(
    choices.map((name) => [name, say(`overlay.names.${name}`)]),
    { id: "overlay", "aria-label": say("overlay.label"), value, hidden, onChange },
  );
  return labelled
    ? html.label(
        { className: "control overlay" },
        html.span({ className: "label" }, say("overlay.label")),
        html.div({ className: "slot" }, menu),
      )
    : menu;
}

/** @param {{name: string, children: ReactNode}} properties a button that a lesson may leave out */
export function Tool({ name, children }) {
  const hidden = useDerived(() => !offered("tools", name));
  return html.span({ className: "tool", hidden }, children);
}
