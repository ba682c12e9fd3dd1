"""Whatever happens to the server, a run ends exactly where an undisturbed one does."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from scripts.harness import GUNICORN, ROOT, Server, free_port, wait_for_epoch
from tests.browser.actions import (
    button,
    expect_frame,
    expect_notice,
    lacking,
    number,
    saved,
    shared_link,
)
from tests.helpers import page_run

MAIN_CONF = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


@contextmanager
def nginx(folder, replicas):
    """The Compose file's nginx, with loopback addresses in place of Compose's."""
    program = shutil.which("nginx") or lacking("Install nginx, and put it on the PATH.")
    port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    [line] = [line for line in site.splitlines() if "app:8050" in line]
    lines = [line.replace("app:8050", f"127.0.0.1:{each.port}") for each in replicas]
    site = site.replace(line, "\n".join(lines)).replace("8080", f"127.0.0.1:{port}")
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN_CONF)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def expect_undisturbed(page, **settings):
    """After it has trained well past what it had buffered."""
    wait_past_the_buffer(page)
    button(page, "Pause").click()
    frame = page_run(int(number(page, "epoch")), **settings)
    expect_frame(page, frame)
    expect(page.locator("#notices")).to_be_empty()
    assert saved(page)["runs"][0]["frames"][-1]["state"] == frame["state"]


def wait_past_the_buffer(page):
    wait_for_epoch(page, number(page, "epoch") + 160)


def test_a_run_outlives_its_workers_and_then_the_whole_server(visit):
    with Server(GUNICORN, WEB_CONCURRENCY="2") as server:
        url = f"{server.url}/?batch=50&optimizer=adam&lr=0.01&stop=9000"
        page = visit(url=url, epoch=10, failing_requests=True, pictures=False)
        page.wait_for_selector("#chart .trace", state="attached")
        for worker in server.workers:
            worker.kill()
        wait_past_the_buffer(page)
        server.stop()
        expect_notice(page, "Reconnecting")
        server.start()
        expect_undisturbed(page, batch=50, optimizer="adam", lr=0.01)


def test_behind_nginx_under_a_prefix_a_run_outlives_a_replica(visit, tmp_path):
    """The console stays clean, so no request fails on the way."""
    options = {"VFNN_PREFIX": "/course/vfnn", "WEB_CONCURRENCY": "1"}
    with (
        Server(GUNICORN, **options) as one,
        Server(GUNICORN, **options) as other,
        nginx(tmp_path, [one, other]) as url,
    ):
        page = visit(url=f"{url}/course/vfnn?batch=50&stop=9000", epoch=10, pictures=False)
        page.wait_for_selector("#chart .trace", state="attached")
        one.stop()
        expect_undisturbed(page, batch=50)
        assert shared_link(page).startswith(f"{url}/course/vfnn/?")

        page.goto(f"{url}/course/vfnn/lessons")
        page.locator("main a").first.click()
        wait_for_epoch(page, 0)
        addresses = page.evaluate(
            """[...performance.getEntriesByType("resource").map((entry) => entry.name),
                ...[...document.links].map((link) => link.href)]"""
        )
        assert [each for each in addresses if not each.startswith(f"{url}/course/vfnn/")] == []


def test_a_busy_server_slows_the_page_which_says_so_and_recovers(visit):
    page = visit("epoch=5&stop=9000", epoch=5, failing_requests=True, pictures=False)
    refusals = []

    def refuse(route):
        refusals.append(route)
        route.fulfill(status=503, headers={"Retry-After": "1"}, json={"error": "busy"})

    page.route("**/api/train", refuse)
    button(page, "Play").click()
    expect_notice(page, "The server is busy")
    expect(page.locator("#notices")).not_to_contain_text("Reconnecting")
    page.unroute("**/api/train")
    assert refusals
    expect_undisturbed(page)
