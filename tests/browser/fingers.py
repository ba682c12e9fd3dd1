"""A phone, and real touches on it."""

import numpy as np

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# The page may still glide after the finger has left.
_AT_REST = """async () => {
    for (let still = 0, before; still < 4; before = scrollY) {
        await new Promise(requestAnimationFrame);
        still = scrollY === before ? still + 1 : 0;
    }
}"""


def swipe(page, *strokes, steps=6):
    """Each stroke is one finger's start, and how far it goes."""
    tools = page.context.new_cdp_session(page)

    def send(kind, share, fingers):
        places = [np.add(start, np.multiply(share, by)).tolist() for start, by in fingers]
        points = [{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(places)]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", 0, strokes)
    for share in np.linspace(0, 1, steps + 1)[1:]:
        send("touchMove", share, strokes)
    send("touchEnd", 1, [])
    tools.detach()
    page.evaluate(_AT_REST)


def spot(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2
