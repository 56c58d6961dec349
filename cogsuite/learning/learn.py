"""Run a learner on the training pairs, once or until their alignments settle."""

import logging
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.errors import CogError, counted, require_type
from cogsuite.learning.training import Training
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.runtime.threads import repeatable_products
from cogsuite.scoring.aligner import Alignments
from cogsuite.scoring.model import Model
from cogsuite.sounds.alphabets import Alphabet
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

DEFAULT_LEARNER = "pam"
MOST_ROUNDS = 30
_SETTLED = 0.001


def learn(training: Training | Wordlist, learner: Method | str = DEFAULT_LEARNER) -> Model:
    """Learn a model of sound change from a wordlist's coded words, or from a `Training`.

    The default learner is Delmestri and Cristianini's PAM-like one, which gives a family of
    matrices. Symbols that the training pairs lack get typical scores.

    >>> learn(words, "pam").at(3).matrix.score("t", "d")
    """
    if not isinstance(training, Training):
        require_type(training, Wordlist)
        training = Training.of(training)
    method = find("learner", learner)
    training.wordlist.require_languages(2, "learning")
    training.pairs  # noqa: B018  Having none is the data's fault, so find out before the plugin.
    with repeatable_products():
        learned = method(training)
    model = replace(Model.returned_by(method, learned), meanings=training.wordlist.meanings)
    if model.scorer:
        return model
    alphabet = Alphabet.named(model.alphabet.name).extended(model.alphabet.symbols)
    return replace(model, matrices={n: m.over(alphabet) for n, m in model.matrices.items()})


def realigned(training: Training, learner: Method | str = DEFAULT_LEARNER) -> Training:
    """Align the pairs with the matrix learned from them, again and again until they settle.

    They have settled when at most one pair in a thousand has columns that are new to it. Of a
    family, the lowest level with learned scores aligns, since it describes these very pairs.

    >>> learn(realigned(Training.of(words)))
    """
    earlier = [_fingerprints(training.alignments)]
    while len(earlier) <= MOST_ROUNDS:
        model = learn(training, learner)
        if model.scorer:
            raise CogError(f"{model.scorer} aligns the pairs for itself. Drop the realign option.")
        training = training.varied(model.matrices.get(1, model.matrix))
        now = _fingerprints(training.alignments)
        if (now != np.array(earlier)).all(axis=0).mean() <= _SETTLED:
            log.info(f"The alignments settled in {counted(len(earlier), 'round')}.")
            return training
        earlier.append(now)
    log.warning(f"The alignments were still changing after {MOST_ROUNDS} rounds.")
    return training


def _fingerprints(alignments: Alignments) -> Floats:
    """A number for each pair, which changes with the places that it matches."""
    marks = np.append(np.random.default_rng(0).integers(1, 2**20, len(alignments.words.codes)), 0)
    return np.bincount(alignments.pair, marks[alignments.columns].prod(axis=1)).astype(float)
