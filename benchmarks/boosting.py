"""AdaBoost over models of one or two gaussians, as the dissertation proposes."""

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

from vfnn_core import VFNNClassifier, make_dataset

from .report import table

SEEDS, ROUNDS = range(10), 50


def _accuracies(name: str, gaussians: int, seed: int) -> list[float]:
    train, test = (make_dataset(name, random_state=seed, split=part) for part in ("train", "test"))
    weak = VFNNClassifier(gaussians, random_state=seed)
    alone = weak.fit(*train).score(*test)
    try:
        boosted = AdaBoostClassifier(weak, n_estimators=ROUNDS, random_state=seed).fit(*train)
    except ValueError as error:  # its first model may be no better than a coin
        print(f"{name}, {gaussians}, seed {seed}, counted as no gain: {error}")
        return [alone, alone]
    return [alone, boosted.score(*test)]


def main() -> None:
    rows = []
    for name in ("moons", "circles", "sin", "spiral"):
        for gaussians in (1, 2):
            alone, boosted = np.transpose([_accuracies(name, gaussians, seed) for seed in SEEDS])
            gains = f"{np.sum(boosted > alone)} of {len(SEEDS)}"
            rows.append([name, gaussians, f"{alone.mean():.3f}", f"{boosted.mean():.3f}", gains])
    table(["Data", "Gaussians", "Alone", "Boosted", "Seeds that gain"], rows)
