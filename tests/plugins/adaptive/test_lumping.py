"""The last shift of a list's odds."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from cogsuite import Scoring, builtin_model
from cogsuite.plugin import pairs_within
from cogsuite_plugins.adaptive.adaptation import Adaptation
from cogsuite_plugins.adaptive.lumping import best_shift, shift_for
from cogsuite_plugins.adaptive.parameters import lumping_of

MODEL = builtin_model("pretrained", "ipa")


@pytest.fixture(scope="module")
def pairs(demo):
    return Adaptation(demo, MODEL.matrix).pairs


@pytest.mark.parametrize("planted", [-1.0, 0.0, 0.7])
def test_the_shift_that_an_expert_wants_is_recovered(pairs, planted):
    rng = np.random.default_rng(0)
    chances = rng.uniform(0.01, 0.99, len(pairs))
    cognate = rng.random(len(pairs)) < expit(logit(chances) + planted)
    found = best_shift(pairs, chances, np.ones(len(pairs), bool), cognate)
    assert found == pytest.approx(planted, abs=0.1)


def test_an_old_family_is_lumped_more_than_dialects_or_strangers(pairs):
    rng = np.random.default_rng(0)

    def shift(share_of_cognates, their_log_odds):
        cognate = rng.random(len(pairs)) < share_of_cognates
        chances = expit(rng.normal(np.where(cognate, their_log_odds, -3), 1.2))
        return shift_for(pairs, chances, lumping_of(MODEL))

    assert shift(0.25, 1) > 0 > max(shift(0.8, 4), shift(0, 0))


def test_a_models_intercept_moves_all_the_log_odds(demo):
    def log_odds(intercept):
        parameters = {**MODEL.parameters, "lumping": np.array([intercept, 0, 0])}
        scorer = Scoring.of(replace(MODEL, parameters=parameters)).prepare(demo)
        return logit(scorer.pairs(*pairs_within(demo.meaning)))

    assert log_odds(-0.5) == pytest.approx(log_odds(0) - 0.5, abs=0.02)
