"""The smallest network worth a picture, with every number of its forward and backward pass.

z = w·x + b      a = f(z)      p = v·a      L = (p − t)²
"""

import numpy as np

from .layered import ACTIVATIONS, Activation

GRAPH_ACTIVATIONS = ACTIVATIONS | {"step": Activation(lambda z: np.heaviside(z, 1), np.zeros_like)}
INPUT, TARGET = 2.0, 1.0
START = {"w": -0.5, "b": 0.5, "v": 1.0}
RATE = 0.25


def passes(w: float, b: float, v: float, activation: str) -> dict[str, float]:
    """Each node's value, and under ``d_<node>`` the derivative of L with respect to it."""
    forward, slope = GRAPH_ACTIVATIONS[activation]
    z = w * INPUT + b
    a = float(forward(np.array(z)))
    output = v * a
    values = {"x": INPUT, "t": TARGET, "w": w, "b": b, "v": v, "z": z, "a": a, "output": output}

    d_output = 2 * (output - TARGET)
    d_a = d_output * v
    steepness = float(slope(np.array(a)))
    d_z = d_a * steepness
    derivatives = {"d_output": d_output, "d_v": d_output * a, "d_a": d_a, "d_z": d_z}
    derivatives |= {"d_w": d_z * INPUT, "d_b": d_z}
    return values | derivatives | {"loss": (output - TARGET) ** 2, "slope": steepness}


def descend(activation: str, updates: int) -> list[dict[str, float]]:
    """The passes at the start, and after each update of gradient descent."""
    history = [passes(**START, activation=activation)]
    for _ in range(updates):
        moved = {name: history[-1][name] - RATE * history[-1][f"d_{name}"] for name in START}
        history.append(passes(**moved, activation=activation))
    return history
