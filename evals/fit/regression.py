"""Two regressions with a ridge penalty, by Newton's method."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

RIDGE = 0.3
MOST_STEPS = 30
LONGEST_STEP = 2.0
CONVERGED = 0.01


def fit_softmax(groups: Sequence[tuple[Floats, Flags]], start: Floats | None = None) -> Floats:
    """Weights under which a softmax over each group's rows gives most to the rows that are flagged, taken together."""
    rows, flags = (np.concatenate(side) for side in zip(*groups, strict=True))
    sizes = np.array([len(own) for _, own in groups])
    starts = sizes.cumsum() - sizes

    def normalised(values: Floats) -> Floats:
        return values / np.add.reduceat(values, starts).repeat(sizes)

    weights = np.zeros(rows.shape[1]) if start is None else start.copy()
    for _ in range(MOST_STEPS):
        chances = normalised(np.exp(rows @ weights))
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        if _step(weights, rows.T @ (normalised(chances * flags) - chances), weighted.T @ rows - means.T @ means):
            break
    return weights


def fit_logistic(rows: Floats, flags: Flags) -> Floats:
    weights = np.zeros(rows.shape[1])
    for _ in range(MOST_STEPS):
        chances = logistic(rows @ weights)
        if _step(weights, rows.T @ (flags - chances), (rows.T * chances * (1 - chances)) @ rows):
            break
    return weights


def logistic(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances


def _step(weights: Floats, slope: Floats, curvature: Floats) -> bool:
    """Move the weights in place. True when they hardly move."""
    step = np.linalg.solve(curvature + RIDGE * np.eye(len(weights)), slope - RIDGE * weights)
    longest = float(np.abs(step).max())
    weights += step / max(1, longest / LONGEST_STEP)
    return longest < CONVERGED
