"""A video is whole, or the page says that it is not."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, expect_notice, from_file_menu

WATCH = """() => {
    const {captureStream} = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.captureStream = function () {
        window.filmed = this;
        return (window.stream = captureStream.call(this));
    };
    const {fillText} = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        if (this.canvas === window.filmed) window.caption = text;
        fillText.call(this, text, ...place);
    };
}"""
ONLY_WEBM = """async () => {
    const main = document.querySelector("script[type=module]").src;
    const {Tape} = await import(main.replace("/main.", "/export/tape.").split("?")[0]);
    Tape.type = "video/webm;codecs=vp8";
}"""
UNLIKE_THE_LAST_PICTURE = """async (data) => {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    const video = document.createElement("video");
    const greens = (source) => {
        const context = new OffscreenCanvas(filmed.width, filmed.height).getContext("2d");
        context.drawImage(source, 0, 0);
        return context.getImageData(0, 0, filmed.width, filmed.height).data.filter((_, i) => i % 4 === 1);
    };
    const [wanted, counts] = [greens(filmed), []];
    const sent = (event) => new Promise((resolve, reject) => {
        video.addEventListener(event, resolve);
        video.onerror = () => reject(new Error(video.error.message));
        setTimeout(() => reject(new Error(`no ${event}`)), 20_000);
    });
    video.src = URL.createObjectURL(new Blob([bytes]));
    await sent("loadeddata");
    for (const time of [0.001, 1e6]) {
        video.currentTime = time;
        await sent("seeked");
        counts.push(greens(video).filter((green, i) => Math.abs(green - wanted[i]) > 80).length);
    }
    return counts;
}"""  # noqa: E501


@pytest.mark.parametrize("kind", ["mp4", "webm"])  # Chrome before 126 records only WebM
def test_on_a_slow_processor_the_last_frame_is_the_last_epoch(visit, kind):
    page = visit("stop=40&epoch=20", epoch=20)
    page.set_default_timeout(90_000)
    page.evaluate(WATCH)
    if kind == "webm":
        page.evaluate(ONLY_WEBM)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    video = from_file_menu(page, "Record training").read_bytes()
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert (video[4:8] == b"ftyp") == (kind == "mp4")
    assert page.evaluate("caption").endswith("epoch 40")
    first, last = page.evaluate(UNLIKE_THE_LAST_PICTURE, base64.b64encode(video).decode())
    assert first > 1000
    assert last == 0


def test_a_recording_that_breaks_off_is_not_passed_off_as_whole(visit):
    page, downloads = visit("epoch=0"), []
    page.evaluate(WATCH)
    page.once("download", downloads.append)
    button(page, "File").click()
    button(page, "Record training").click()
    expect_notice(page, "Recording…")
    page.evaluate("stream.getTracks()[0].stop()")
    expect_notice(page, "The video failed")
    expect(button(page, "Stop and save")).to_be_hidden()
    assert downloads == []
