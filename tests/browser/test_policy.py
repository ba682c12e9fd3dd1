"""Every page under the Content-Security-Policy.

The exports are tried in test_keeping.py, test_whole_model.py and test_lab.py, where a violation
would show in the console.
"""

from playwright.sync_api import expect

PAGES = {
    "?compare=1&epoch=3": ".comparing #chart .trace",  # the playground, with both runs
    "lab": "#lab-chart .xtick",
    "lessons": ".ready .contents",
    "lessons/neuron": "#input-space canvas[aria-label*=epoch]",
    "nowhere": ".ready #missing",
}
LISTEN = """window.violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));"""
INLINE_SCRIPT = """() => new Promise((resolve) => {
    addEventListener("securitypolicyviolation", resolve);
    const script = Object.assign(document.createElement("script"), {text: "window.ran = true"});
    document.body.append(script);
    if (window.ran) resolve();
})"""


def test_no_page_breaks_the_policy_sets_a_cookie_or_asks_another_origin(browser, server):
    with browser.new_context(reduced_motion="reduce") as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        context.add_init_script(LISTEN)
        page = context.new_page()
        for path, drawn in PAGES.items():
            page.goto(f"{server.url}/{path}")
            expect(page.locator(drawn).first).to_be_attached()
            assert page.evaluate("violations") == [], path
            page.evaluate(INLINE_SCRIPT)
            assert page.evaluate("violations") == ["inline"], "the policy is not in force"
        assert context.cookies() == []
        assert [url for url in requests if not url.startswith(f"{server.url}/")] == []
