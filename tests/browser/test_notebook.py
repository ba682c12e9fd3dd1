"""The starter notebook in a real kernel, and what ``show`` puts in its cells."""

import os
import re
import socket
from urllib.parse import urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from scripts.harness import ROOT, plain_host, wait_for_epoch
from tests.browser.actions import button, expect_notice, number

MORE = """
vfnn_app.show(dataset="circles", epoch=5, height=500)
X, y = make_dataset("spiral3", 60)
vfnn_app.show(VFNNClassifier(4, max_epochs=1).fit(X, y), X, y)
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """Its folder and its outputs. It is told of a web proxy that never answers."""
    folder = tmp_path_factory.mktemp("notebook")
    notebook = nbformat.read(ROOT / "docs" / "starter.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(MORE))
    client = NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}})
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        env["http_proxy"] = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        with client.setup_kernel(env=env | {"PYTHONPATH": str(ROOT)}):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
            yield folder, [each for cell in notebook.cells for each in cell.get("outputs", ())]


def test_the_starter_runs(kernel):
    folder, outputs = kernel
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []
    assert sum("image/png" in each.get("data", ()) for each in outputs) == 4, "each is shown once"
    assert (folder / "overfitting.pdf").exists()


def forward(route):
    """As jupyter-server-proxy does."""
    prefix, port, rest = re.search(r"(/user/a/proxy/(\d+))(.*)", route.request.url).groups()
    headers = route.request.headers | {"x-forwarded-prefix": prefix}
    route.fulfill(response=route.fetch(url=f"http://127.0.0.1:{port}{rest}", headers=headers))


def open_cells(visit, folder, cells, proxy=None, **options):
    """Each cell's frame. Its page has Jupyter's address, and with ``proxy`` that answers there."""
    config = '<script id="jupyter-config-data" type="application/json">{"baseUrl": "/user/a/"}'
    (folder / "cells.html").write_text(f"{config}</script>{''.join(cells)}", "utf-8")
    with plain_host(folder) as jupyter:
        options |= {"viewport": {"width": 800, "height": 1900}, "reduced_motion": "reduce"}
        page = visit(url=jupyter.url, epoch=None, failing_requests=True, **options)
        if proxy:
            page.route("**/user/a/proxy/**", proxy)
        page.goto(f"{jupyter.url}/cells.html")
        for frame in (frames := page.main_frame.child_frames):
            wait_for_epoch(frame, 0)
            assert urlsplit(frame.url).path.startswith("/user/a/proxy/") == bool(proxy)
    return frames


def expect_to_outlive_a_reload(frame):
    accuracy = number(frame, "train-accuracy")
    with frame.expect_navigation(wait_until="domcontentloaded"):
        frame.evaluate("location.reload()")
    wait_for_epoch(frame, 0)
    assert number(frame, "train-accuracy") == accuracy
    assert "edit=" not in frame.url, "another tab would score these weights on other points"


def expect_to_play(moons):
    expect_notice(moons, "a fifth of the points is held out")
    expect_to_outlive_a_reload(moons)
    button(moons, "Play").click()
    wait_for_epoch(moons, 10)
    button(moons, "Pause").click()


def test_each_cell_has_its_own_playground_and_one_works_behind_jupyters_proxy(
    kernel, visit, tmp_path
):
    shown = (each.get("data", {}).get("text/html", "") for each in kernel[1])
    cells = [each for each in shown if "<iframe" in each]
    moons, circles, spiral = open_cells(visit, tmp_path, cells, pictures=False)
    wait_for_epoch(circles, 5)
    assert "dataset=circles" in circles.url
    assert number(moons, "train-accuracy") > 98 > number(spiral, "train-accuracy")
    expect_to_outlive_a_reload(spiral)
    expect_to_play(moons)

    [moons] = open_cells(visit, tmp_path, cells[:1], forward)
    expect_to_play(moons)
    moons.page.unroute_all(behavior="ignoreErrors")
