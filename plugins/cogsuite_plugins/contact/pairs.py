"""The chance that two morphemes of different families are one word."""

import numpy as np

from cogsuite.plugin import Contact, Floats, Ints, log_odds, logistic
from cogsuite_plugins.contact.adaptation import Adaptation, Sounds

# The model of cognacy's share in the log odds, and that of the model of copying.
_COGNACY, _COPYING = 2 / 3, 1 / 6
# Only the likeliest pairs are aligned. The rest are taken to have these log odds of being copies.
_MOST_ALIGNED, _UNLIKE = 300_000, -5.0
_FIRST_RATE, _ROUNDS = 0.1, 30
# Log odds are lowered by at most so much to agree with the rate.
_MOST_CORRECTION = 3.0


def chances_of_borrowing(contact: Contact, first: Ints, second: Ints) -> Floats:
    """Weigh two opinions, and correct them for how common copies seem to be (Saerens et al. 2002).

    The model of cognacy ranks pairs well. But it expects kinship, and accepts vague likenesses
    between strangers, so how many pairs are real is estimated without it.
    """
    if not len(first):
        return np.empty(0)
    morphemes, cognacy = contact.parts.morphemes, contact.parts.cognacy.pairs(first, second)
    best = np.argsort(-cognacy, kind="stable")[:_MOST_ALIGNED]
    source, target = np.append(first[best], second[best]), np.append(second[best], first[best])
    model = Adaptation(morphemes, Sounds.of(morphemes, contact.matrix), source, target, 0 * source)
    copying = np.full(len(first), _UNLIKE)
    copying[best] = (
        model.odds(np.zeros(len(source)), np.ones(len(morphemes))).reshape(2, -1).mean(0)
    )
    rate = _FIRST_RATE
    for _ in range(_ROUNDS):
        rate = float(logistic(copying + np.log(rate / (1 - rate))).mean().clip(1e-6, 0.9))
    odds = _COGNACY * log_odds(cognacy.astype(float)) + _COPYING * copying
    # The odds come down until either the mean chance or the share of likely pairs is that rate.
    excess = min(np.log(logistic(odds).mean() / rate), np.quantile(odds, 1 - rate))
    return logistic(odds - np.clip(excess, 0, _MOST_CORRECTION))
