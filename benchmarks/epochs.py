"""Times epochs for ``speed``, in a process that imports ``vfnn_core`` from any checkout.

Each line of input is a case. It answers with the processor's seconds for no epochs, and for all.
"""

import json
import sys
import time
import warnings
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from vfnn_core import VFNNClassifier

EPOCHS, RATE = 200, 0.1
Size = tuple[int, int, int, int]


def case(size: Size, options: dict[str, Any]) -> tuple[VFNNClassifier, Any, Any]:
    points, gaussians, dims, steps = size
    X = np.random.default_rng(0).normal(size=(points, dims)).astype("f4")
    X -= X.mean(axis=0)  # as ``fit`` does: the bias learns differently about another origin
    model = VFNNClassifier(gaussians, n_steps=steps, learning_rate=RATE, random_state=0, **options)
    return model.set_params(optimizer="gd"), X, (X[:, 0] * X[:, 1] > 0).astype(int)


def _seconds(model: VFNNClassifier, X: Any, y: Any, epochs: int) -> float:
    start = time.process_time()
    model.set_params(max_epochs=epochs).fit(X, y)
    return time.process_time() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    for line in sys.stdin:
        given = case(*json.loads(line))
        print(json.dumps([_seconds(*given, epochs) for epochs in (0, EPOCHS)]), flush=True)
