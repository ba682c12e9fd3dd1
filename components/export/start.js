/**
 * Says why a page does not load, and offers to try again. `shell.py` writes it into every page, with its
 * words, since any file may fail to arrive. It keeps to the syntax of 2015, as `outdated.js` does.
 */
{
  // A host may answer for a folder without adding the slash. Relative addresses would then be one too high.
  const { pathname, search, hash } = location;
  if (!/(\/|\.html)$/.test(pathname))
    history.replaceState(history.state, "", `${pathname}/${search}${hash}`);

  const PATIENCE_MS = 10000;
  const words = WORDS;
  const root = document.documentElement;
  const [box, message, button] = ["div", "p", "button"].map((tag) => document.createElement(tag));
  box.lang = words.code;
  box.setAttribute("role", "alert");
  box.style.cssText = "padding: 16px 32px; font: 18px/1.4 system-ui, sans-serif";
  button.style.cssText = "margin-top: 12px; padding: 8px 16px; font: inherit; border: 1px solid";
  button.textContent = words.again;
  box.append(message, button);

  let [failed, timer, mistyped] = [false, 0, false];
  const started = () => root.matches(".loaded, .ready");
  const tell = (text) => {
    message.textContent = text;
    if (!document.querySelector(".outdated")) document.body.prepend(box);
  };

  // A reload alone would use the browser's copies again, with their wrong type.
  button.onclick = () => {
    const files = mistyped ? performance.getEntriesByType("resource") : [];
    const renew = ({ name }) => fetch(name, { cache: "reload" }).then((reply) => reply.blob());
    const reload = () => location.reload();
    Promise.all(files.map(renew)).then(reload, reload);
  };

  const checkType = ({ ok, headers }) => {
    mistyped = ok && !/script|html/.test(headers.get("Content-Type"));
    if (mistyped) tell(words.mistyped);
  };
  const onError = ({ target, filename }) => {
    // The browser's extensions report their errors here too.
    const ours = target === window ? !/extension:/.test(filename) : target.matches("script, link");
    if (started() || !ours) return;
    failed = true;
    if (!mistyped) tell(words.lost);
    if (target.type === "module") fetch(target.src).then(checkType, () => {});
  };
  addEventListener("error", onError, true);

  // What is only slow goes on loading, and the message goes when the next file arrives.
  const wait = () => {
    clearTimeout(timer);
    if (failed) return;
    box.remove();
    if (!started()) timer = setTimeout(() => failed || tell(words.stalled), PATIENCE_MS);
  };
  new PerformanceObserver(wait).observe({ entryTypes: ["resource"] });
  new MutationObserver(wait).observe(root, { attributeFilter: ["class"] });
  wait();
}
