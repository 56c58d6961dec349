"""Summarise a system's figures over the language pairs, and test one system against another."""

import math
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats


class Summary(NamedTuple):
    """The mean and spread of some figures.

    The spread is a sample's, so it is NaN for one figure.
    """

    mean: float
    standard_deviation: float
    variance: float
    median: float

    @classmethod
    def of(cls, figures: Floats) -> "Summary":
        variance = float(figures.var(ddof=1)) if len(figures) > 1 else math.nan
        return cls(float(figures.mean()), math.sqrt(variance), variance, float(np.median(figures)))


class TTest(NamedTuple):
    """`t` and `p_value` are NaN where there is one pair of figures, or no difference at all."""

    difference: float
    t: float
    p_value: float


def paired_t_test(better: Floats, worse: Floats) -> TTest:
    """Student's one-tailed paired test of whether the first figures are higher (thesis §5.1.10)."""
    from scipy.special import stdtr

    differences, size = better - worse, len(better)
    mean = differences.mean()
    with np.errstate(divide="ignore", invalid="ignore"):
        t = mean / np.sqrt(((differences - mean) ** 2).sum() / (size - 1) / size)
    return TTest(float(mean), float(t), float(stdtr(size - 1, -t)))
