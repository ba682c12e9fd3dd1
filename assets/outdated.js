/**
 * Tells a browser that is too old for the app so, in place of the page.
 * It is no module and keeps to the syntax of 2015, so that such a browser can run it.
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
  if (!able) {
    const message = document.createElement("p");
    message.className = "outdated";
    message.setAttribute("role", "alert");
    message.textContent =
      "This browser is too old for this page. Update it, or use another: " +
      "Chrome or Edge 120, Firefox 121, Safari 17.2, or any later version.";
    // Without a place to lay the page out, nothing else starts.
    const place = /** @type {HTMLElement} */ (document.getElementById("react-entry-point"));
    document.body.replaceChild(message, place);
  }
}
