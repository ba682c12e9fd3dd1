"""Pairs whose squared lengths have a small sum: a quick way towards optimal transport."""

import numpy as np

from ..arrays import Floats, Labels

_SLAB_ROUNDS, _THINNEST = 10, 8
_SWAP_ROUNDS = 30


def nearer_partners(noise: Floats, data: Floats, rng: np.random.Generator) -> Labels:
    """For each data point, its noise point. Both are (n, m).

    In the plane, slabs come within about an eighth of the optimum, where swaps give twice the
    sum. In more dimensions a slab's points are not near to a line, and swaps do better.
    """
    return (_by_slabs if len(data) <= 2 else _by_swaps)(noise, data, rng)


def _by_slabs(noise: Floats, data: Floats, rng: np.random.Generator) -> Labels:
    """On a line, the shortest pairs match the points in their order.

    So each round cuts the pairs into slabs, thinner each time, and matches each slab's points in
    their order along it. A slab keeps the result if that is shorter: if Σ x₀·x₁ has grown.

    A data point may be there several times. Its copies must come in the same order on every
    processor, so the data's sort is stable, and it avoids BLAS, which may round copies apart.
    """
    n_dims, count = data.shape
    partners, ranks = np.arange(count), np.arange(count)
    sizes = np.geomspace(max(count / 2, _THINNEST), _THINNEST, _SLAB_ROUNDS)
    for size in sizes.round(6).astype(int):
        across, along = rng.standard_normal((2, n_dims))
        if n_dims > 1:
            along -= across * (across @ along) / (across @ across)
        starts, slabs, better = noise.take(partners, axis=1), np.empty_like(ranks), partners.copy()
        slabs[np.argsort(across @ (starts + data))] = (ranks + rng.integers(size)) // size
        # One sort orders every slab, since the slabs are put far apart.
        of_data = np.argsort(1e6 * slabs + (along[:, None] * data).sum(axis=0), kind="stable")
        better[of_data] = partners[np.argsort(1e3 * slabs + along @ starts)]
        gains = np.bincount(slabs, ((noise.take(better, axis=1) - starts) * data).sum(axis=0))
        partners = np.where(gains[slabs] > 0, better, partners)
    return partners


def _by_swaps(noise: Floats, data: Floats, rng: np.random.Generator) -> Labels:
    """In each round the pairs meet at random, and swap partners if that is shorter.

    It is exactly where (x₀ − x₀′)·(x₁ − x₁′) < 0.
    """
    count = data.shape[1]
    partners = np.arange(count)
    for order in rng.permuted(np.tile(partners, (_SWAP_ROUNDS, 1)), axis=1):
        meeting = order[count % 2 :].reshape(2, -1)
        theirs = partners.take(meeting)
        starts, ends = noise.take(theirs, axis=1), data.take(meeting, axis=1)
        crossed = ((starts[:, 0] - starts[:, 1]) * (ends[:, 0] - ends[:, 1])).sum(axis=0) < 0
        partners[meeting] = np.where(crossed, theirs[::-1], theirs)
    return partners
