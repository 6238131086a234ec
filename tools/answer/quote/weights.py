"""The fitted weights, which `python -m evals.fit` writes to weights.toml."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True, slots=True)
class Weights:
    """Each table is by the name of a function in features.py or confidence.py."""

    ranking: Mapping[str, float]  # a softmax over these says which clause decides
    right: Mapping[str, float]  # the log odds that the first provision shown is right
    silent: Mapping[str, float]  # the log odds that the documents do not say


@cache
def fitted_weights() -> Weights:
    return Weights(**tomllib.loads(FILE.read_text(encoding="utf-8")))


def in_order(table: Mapping[str, float], functions: Sequence[Callable[..., float]]) -> NDArray[np.float64]:
    return np.array([table[function.__name__] for function in functions])
