"""The plane on which a panel draws a space of any number of dimensions."""

from typing import NamedTuple

import numpy as np

from vfnn_core.arrays import Floats

from .subject import Subject


class Plane(NamedTuple):
    origin: Floats
    basis: Floats
    """(2, n), orthonormal. A space of one dimension leaves the second row zero."""
    labels: list[str]
    note: str = ""
    """What has been done to make it flat."""

    def project(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.basis.T

    def lift(self, flat: Floats) -> Floats:
        return self.origin + flat @ self.basis


def input_plane(subject: Subject, points: Floats) -> Plane:
    """The features themselves, or their first two principal components. ``points`` is (m, n)."""
    count, n_dims = len(subject.features), points.shape[1]
    if count <= 2:
        names = [name + " (preprocessed)" * subject.prepared for name in subject.features]
        labels = [*names, "extra dimension" if n_dims > 1 else ""][:2]
        return Plane(np.zeros(n_dims), np.eye(2, n_dims), labels)
    basis, shares = _principal_axes(points - points.mean(axis=0))
    labels = [f"principal component {i + 1} ({shares[i]:.0%} of the variance)" for i in (0, 1)]
    return Plane(points.mean(axis=0), basis[:2], labels, f"projected from {count} features")


def output_plane(subject: Subject, start: Floats, moved: Floats) -> Plane:
    """It holds the directions that tell the classes apart, so up to three are drawn exactly."""
    if (n_dims := moved.shape[1]) <= 2:
        return input_plane(subject, start)
    origin, weights = moved.mean(axis=0), subject.model.coef_.astype(float)
    note = f"projected from {n_dims} dimensions"
    if len(weights) > 1:
        labels = [f"direction {i} between the classes" for i in (1, 2)]
        return Plane(origin, _principal_axes(weights - weights.mean(axis=0))[0][:2], labels, note)
    along, *across = np.linalg.svd(weights).Vh
    widest = _principal_axes((moved - origin) @ np.transpose(across))[0][0] @ across
    basis = np.array([along * np.sign(along @ weights[0]), widest])
    return Plane(origin, basis, ["along w", "the widest direction across w"], note)


def _principal_axes(rows: Floats) -> tuple[Floats, Floats]:
    """The axes as rows, widest first, and each one's share. Their largest entries are positive."""
    variances, axes = np.linalg.eigh(rows.T @ rows)
    axes = axes.T[::-1]
    signs = np.sign(axes[np.arange(len(axes)), abs(axes).argmax(axis=1)])
    return axes * signs[:, None], abs(variances[::-1]) / (variances.sum() or 1)
