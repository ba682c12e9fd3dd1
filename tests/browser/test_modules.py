"""The browser's modules, called directly in the real page."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.api.problem import Problem
from components.api.settings import Settings
from tests.helpers import page_run, unpack
from vfnn_core.model.elements import FIELDS
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.layered import ACTIVATIONS
from vfnn_core.model.network import Network

OPTIONS = [
    *({"integrator": name, "h": 0.4, "gamma": 0.6} for name in INTEGRATORS),
    {"extra": 1, "dataset": "circles", "steps": 1},
    {"extra": 1, "integrator": "rk4", "dataset": "spiral3", "optimizer": "momentum", "lr": 0.05},
    {"dataset": "pinwheel", "classes": 10},
    {},
    *({"elements": name} for name in FIELDS),
    {"knots": 3, "h": 0.4, "integrator": "rk4"},
    {"knots": 8, "elements": "vortex", "steps": 3},
    {"knots": 2, "elements": "all", "extra": 1, "integrator": "crank-nicolson", "dataset": "xor"},
    {"steps": 1, "dataset": "circles"},
    {"gaussians": 64, "steps": 8, "dataset": "xor"},
]


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/lessons")
        yield page


def call(page, module, body, argument=None):
    """Runs ``body`` with the module's exports as ``module``, and the argument as ``given``."""
    script = f"""async (given) => {{
        const main = document.querySelector("[src*='main.mjs']").src;
        const module = await import(new URL("{module}", main));
        {body}
    }}"""
    return page.evaluate(script, argument)


def test_the_forward_pass_equals_numpys(page):
    for settings in OPTIONS:
        problem = Problem(Settings(**settings))
        model, (X, _) = problem.model, problem.test
        state = unpack(page_run(150, **settings)["state"]).astype(float)
        moved, scores, folds, residual = call(
            page,
            "model/network.mjs",
            """const network = new module.Network(given.shape, Float32Array.from(given.state));
            const path = network.flow(Float64Array.from(given.points));
            const scores = network.scores(path.at(-1)).map((row) => [...row]);
            const {folds} = network.flowWithFolds(Float64Array.from(given.points));
            return [[...path.at(-1)], scores, [...folds], network.residual(path)];""",
            {
                "shape": problem.for_browser()["shape"],
                "state": state.tolist(),
                "points": X[:, :2].ravel().tolist(),
            },
        )
        network, parameters = Network(model), model.unpack(state)
        x = X.T.astype(float)
        assert_allclose(moved, network.flow(parameters, x).T.ravel(), atol=2e-5, err_msg=settings)
        assert_allclose(scores[-model.n_outputs :], network.outputs(parameters, x), atol=2e-4)
        determinants = np.linalg.det(network.jacobian(parameters, x).transpose(2, 0, 1))
        assert_allclose(np.negative(folds), determinants, atol=1e-3, rtol=1e-3)
        assert residual == pytest.approx(network.residual(parameters, x), abs=1e-4)


@pytest.mark.parametrize(
    ("settings", "folds"),
    [
        ({"dataset": "sin"}, False),
        ({"elements": "all", "knots": 3, "extra": 1, "integrator": "crank-nicolson"}, False),
        ({"dataset": "circles", "steps": 1}, True),
    ],
)
def test_a_smooth_flow_runs_back_to_its_start_and_a_folded_one_does_not(page, settings, folds):
    problem, frame = Problem(Settings(**settings)), page_run(300, **settings)
    model, X = problem.model, problem.train[0][:100].astype(float)
    network, parameters = Network(model), model.unpack(unpack(frame["state"]).astype(float))
    landed = network.flow(parameters, X.T)
    back = call(
        page,
        "model/backwards.mjs",
        """const {Network} = await import(new URL("model/network.mjs", main));
        const network = new Network(given.shape, Float32Array.from(given.state));
        return [...module.flowBack(network, Float64Array.from(given.landed)).at(-1)];""",
        {
            "shape": problem.for_browser()["shape"],
            "state": parameters.flat.tolist(),
            "landed": landed.T.ravel().tolist(),
        },
    )
    lost = np.linalg.norm(np.reshape(back, X.shape) - X, axis=1) > 1e-3
    assert (frame["folded"] > 0) == folds
    assert lost.mean() > 0.2 if folds else not lost.any()


def test_flow_time_follows_the_real_steps(page):
    positions = call(
        page,
        "model/network.mjs",
        """const path = [[0, 0], [2, 0], [2, 4]].map((point) => Float64Array.from(point));
        return [0, 0.25, 0.5, 0.75, 1].map((time) => [...module.positionsAt(path, time)]);""",
    )
    assert positions == [[0, 0], [1, 0], [2, 0], [2, 2], [2, 4]]


def test_outlines_enclose_the_exact_area_of_a_ring(page):
    loops = call(
        page,
        "draw/lattice.mjs",
        """const lattice = new module.Lattice({left: -3, right: 3, bottom: -3, top: 3}, 61, 61);
        const values = new Float64Array(61 * 61).map((_, i) =>
            0.5 - Math.abs(Math.hypot(lattice.points[2 * i], lattice.points[2 * i + 1]) - 1.5));
        return lattice.outline(values);""",
    )
    corners = [0.1 * np.transpose(loop) for loop in loops]
    areas = [(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 for x, y in corners]
    assert len(loops) == 2
    assert abs(sum(areas)) == pytest.approx(np.pi * (2**2 - 1**2), rel=0.003)


def test_history_stays_bounded_and_evenly_spread(page):
    epochs = call(
        page,
        "run/history.mjs",
        """const history = new module.History();
        for (let epoch = 0; epoch <= 20000; epoch++) {
            history.add({epoch, state: new Float32Array(67)});
            history.thin((held) => held > epoch - 30);
        }
        return history.frames.map((frame) => frame.epoch);""",
    )
    assert len(epochs) <= 1200
    assert epochs[0] == 0
    assert epochs[-30:] == list(range(19971, 20001))
    assert np.diff(epochs).max() < 100


def test_overlays_match_the_exact_values_for_one_gaussian(page):
    """K = (2, 0)·G at the point (0.5, 1), where G = exp(−1.25)."""
    values = call(
        page,
        "draw/overlays.mjs",
        """const {Network} = await import(new URL("model/network.mjs", main));
        const network = new Network(given, Float32Array.of(0, 0, 2, 0, 1, 0, 0));
        const derivatives = network.derivatives(Float64Array.of(0.5, 1));
        return ["speed", "divergence", "curl"].map(
            (name) => module.OVERLAYS[name](derivatives, 2));""",
        Problem(Settings(gaussians=1)).for_browser()["shape"],
    )
    assert_allclose(values, np.exp(-1.25) * np.array([2, -2, 4]), rtol=1e-6)


def test_the_earlier_models_forward_pass_equals_numpys(page):
    options = [{"model": "perceptron"}, {"model": "logistic", "dataset": "spiral3"}]
    options += [{"model": "polynomial", "degree": 7}, {"model": "mlp", "width": 2, "layers": 4}]
    options += [{"model": "mlp", "width": "5,3", "features": "y,xx,yy,xy,sinx,siny"}]
    options += [{"model": "mlp", "activation": name, "dataset": "pinwheel"} for name in ACTIVATIONS]
    for settings in options:
        problem = Problem(Settings(**settings, samples=40))
        model, X = problem.model, problem.test[0].astype(float)
        state = unpack(page_run(20, **settings, samples=40, lr=0.1)["state"]).astype(float)
        scores = call(
            page,
            "model/layered.mjs",
            """const state = Float32Array.from(given.state);
            const network = new module.LayeredNetwork(given.shape, state);
            const moved = network.flow(Float64Array.from(given.points)).at(-1);
            return network.scores(moved).map((row) => [...row]);""",
            {
                "shape": problem.for_browser()["shape"],
                "state": state.tolist(),
                "points": X.ravel().tolist(),
            },
        )
        expected = model.network().outputs(model.unpack(state), X.T)
        assert_allclose(scores[-len(expected) :], expected, atol=1e-9, err_msg=settings)


def test_three_units_lift_the_plane_and_a_flat_cut_gives_numpys_scores(page):
    settings = {"model": "mlp", "width": 3, "dataset": "spiral3", "samples": 40}
    problem, state = Problem(Settings(**settings)), unpack(page_run(20, **settings)["state"])
    model, X = problem.model, problem.test[0].astype(float)
    path, planes = call(
        page,
        "model/layered.mjs",
        """const network = new module.LayeredNetwork(given.shape, Float32Array.from(given.state));
        const path = network.flow(Float64Array.from(given.points));
        return [path.map((stop) => [...stop]), [0, 1, 2].map((label) => network.plane(label))];""",
        {
            "shape": problem.for_browser()["shape"],
            "state": state.tolist(),
            "points": X.ravel().tolist(),
        },
    )
    path, planes = np.reshape(path, (3, len(X), 3)), np.array(planes)
    assert_allclose(path[0], np.pad(X, [(0, 0), (0, 1)]))
    expected = model.network().outputs(model.unpack(state.astype(float)), X.T)
    assert_allclose(planes[:, :3] @ path[-1].T + planes[:, 3:], expected, atol=1e-9)


def test_zero_has_no_minus_sign(page):
    script = "return given.map((value) => module.fixed(value, 2));"
    assert call(page, "draw/numbers.mjs", script, [-0.004, -0.5]) == ["0.00", "\N{MINUS SIGN}0.50"]


@pytest.mark.parametrize("dataset", ["wave", "hills"])
@pytest.mark.parametrize("model", ["vfnn", "mlp", "polynomial", "exact"])
def test_a_regressions_predictions_have_the_servers_error(page, dataset, model):
    degree = 14 if dataset == "wave" else 4  # as many coefficients as points
    settings = Settings.usual("regress", dataset=dataset, model=model, samples=15, degree=degree)
    frame, problem = page_run(20, **settings.model_dump()), Problem(settings)
    predictions = call(
        page,
        "draw/scene.mjs",
        """const {dataFrom} = await import(new URL("run/data.mjs", main));
        const scene = new module.Scene(dataFrom(given.data), Float32Array.from(given.state));
        return [...scene.network.scores(scene.path.at(-1))[1]];""",
        {"data": problem.for_browser(), "state": unpack(frame["state"]).tolist()},
    )
    errors = np.subtract(predictions, [*problem.train[1], *problem.test[1]]) ** 2
    losses = [frame["train_loss"], frame["test_loss"]]
    assert [errors[:15].mean(), errors[15:].mean()] == pytest.approx(losses, rel=1e-3, abs=1e-6)


def test_a_stored_run_does_not_answer_for_another_draw_or_a_fold(page):
    found = call(
        page,
        "site/recordings.mjs",
        """const recordings = new module.Recordings([], {});
        return Promise.all(given.map(async (request) => {
            let looked = false;
            recordings.of = () => ((looked = true), []);
            const answer = recordings.answer({settings: {}, until: 0, ...request});
            return answer.then(() => looked);
        }));""",
        [{"draw": 0, "fold": 0}, {"draw": 1, "fold": 0}, {"draw": 0, "fold": 1}],
    )
    assert found == [True, False, False]
