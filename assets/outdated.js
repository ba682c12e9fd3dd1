/**
 * Says why the app cannot start, in place of the page: the browser is too old, or a sandbox bars modules.
 * It is no module and keeps to the syntax of 2015, so that it runs even there.
 */
{
  const STYLES = [
    "selector(:has(a))", // Firefox 121
    "(mask: none)", // Chrome 120
    "(grid-template-rows: subgrid)",
  ];
  const able =
    "CSS" in window &&
    STYLES.every((style) => CSS.supports(style)) &&
    "reset" in CanvasRenderingContext2D.prototype; // Safari 17.2
  if (!able || self.origin === "null" || location.protocol === "file:") {
    const message = document.createElement("p");
    message.className = "outdated";
    message.setAttribute("role", "alert");
    message.textContent =
      location.protocol === "file:"
        ? "A browser does not run this page from a file. Put its folder on a web host, " +
          "or type “python -m http.server” in it."
        : able
          ? "This frame’s sandbox keeps the page from loading. " +
            'It needs sandbox="allow-scripts allow-same-origin".'
          : "This browser is too old for this page. Update it, or use another: " +
            "Chrome or Edge 120, Firefox 121, Safari 17.2, or any later version.";
    // Without a place to lay the page out, nothing else starts.
    const place = /** @type {HTMLElement} */ (document.getElementById("react-entry-point"));
    document.body.replaceChild(message, place);
  }
}
