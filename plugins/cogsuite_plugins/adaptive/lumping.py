"""How readily a doubtful pair should count as cognate in a given wordlist.

The networks judge as for an average list. Two traits of a list's probabilities show how it differs
from that, and all its log odds are then shifted by a linear regression on them.

- Clarity. Among close dialects nearly all cognates are plain to see, so two words that are only
  somewhat alike are seldom cognate. In an old family, the same likeness says more.
- Clutter. If far more pairs lie a little below an even chance than a little above, then most of the
  doubtful pairs are alike by accident. That is so where words are short or languages unrelated.
"""

from collections.abc import Sequence

import numpy as np

from cogsuite.plugin import Flags, Floats, log_odds
from cogsuite_plugins.adaptive.pairs import Pairs

# About the mean log odds of the likely cognates in the training lists.
_USUAL_CLARITY = 2.55
# A short list shows little, so the usual traits count as this many pairs. The usual clarity also
# counts as this share of all pairs, or a few look-alikes would pass for an old family.
_PRIOR_PAIRS, _PRIOR_SHARE = 20, 0.02
_BELOW_EVEN, _ABOVE_EVEN = (0.2, 0.4), (0.6, 0.8)
# Slopes need several datasets, so they are shrunk towards 0 by ridge regression.
_RIDGE = 0.3
# A greater shift gains almost nothing on the training lists, and parts some plain cognates.
_GREATEST_SHIFT = 1.2
# Only pairs between these probabilities show where a linguist draws the line.
_DOUBTFUL = 0.12, 0.88
_NEWTON_STEPS = 6


def traits_of(pairs: Pairs, chances: Floats) -> Floats:
    """Return a 1 for the intercept, then the list's clarity and its clutter, as log odds."""
    # The pairs with a witness are a fair sample.
    fair = chances[pairs.witness.take(pairs.first) | pairs.witness.take(pairs.second)]
    likely = log_odds(fair[fair > 0.5]) - _USUAL_CLARITY
    clarity = likely.sum(dtype=float) / (len(likely) + _PRIOR_PAIRS + _PRIOR_SHARE * len(fair))
    below, above = (_between(fair, *ends).sum() for ends in (_BELOW_EVEN, _ABOVE_EVEN))
    return np.array([1, clarity, np.log((below + _PRIOR_PAIRS) / (above + _PRIOR_PAIRS))])


def shift_for(pairs: Pairs, chances: Floats, coefficients: Floats) -> float:
    """How much to add to the log odds of this list."""
    shift = coefficients @ traits_of(pairs, chances)
    return float(np.clip(shift, -_GREATEST_SHIFT, _GREATEST_SHIFT))


def fitted_coefficients(traits: Sequence[Floats], shifts: Sequence[float]) -> Floats:
    """Regress the `best_shift` of some coded lists on their traits."""
    table = np.array(traits)
    return np.linalg.solve(table.T @ table + np.diag([0, _RIDGE, _RIDGE]), table.T @ shifts)


def shifted(chances: Floats, shift: float) -> Floats:
    """Add the same amount to the log odds of all the probabilities."""
    raised = chances * np.float32(np.exp(shift))
    result: Floats = raised / (raised + (1 - chances))
    return result


def best_shift(pairs: Pairs, chances: Floats, judged: Flags, cognate: Flags) -> float:
    """The shift under which the experts' answers are likeliest, if every word counts alike."""
    own = judged & _between(chances, *_DOUBTFUL)
    weights, shift = pairs.weights(chances)[own], 0.0
    for _ in range(_NEWTON_STEPS):
        expected = shifted(chances[own], shift)
        # The two last terms are those of a standard normal prior.
        gradient = weights @ (cognate[own] - expected) - shift
        shift += float(gradient / (weights @ (expected * (1 - expected)) + 1))
    return shift


def _between(chances: Floats, low: float, high: float) -> Flags:
    return (chances > low) & (chances < high)
