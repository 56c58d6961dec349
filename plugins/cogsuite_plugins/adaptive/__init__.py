"""The adaptive model: the probability that two words of one meaning are cognate.

A small neural network reads the columns of each pair's alignment. Its first probabilities show
which sounds correspond in each pair of languages, and which other words speak for a pair. Two more
rounds then judge again with that evidence. No label of the wordlist is read, unless the scorer is
`taught` some.

| Module | Holds |
|---|---|
| `scorer`, `learner`, `pretrained` | The hooks: to apply a model, train one and ship one |
| `reduplication`, `adaptation` | The words as they are compared, and the rounds on one wordlist |
| `candidates`, `pairs`, `hierarchy` | Which pairs are scored, and what stands in for the others |
| `lexicon`, `similarity`, `columns` | The features that need no earlier round |
| `odds`, `regularity`, `kinship`, `context` | The features that come from the round before |
| `lumping` | A last shift of all the odds, to suit the list as a whole |
| `network`, `parameters`, `augmentation` | The classifier, its storage and its training data |
| `finetuning`, `rescoring` | Learning from coded words, and scoring a retyped word |
"""

from cogsuite.plugin import Methods, hookimpl
from cogsuite_plugins.adaptive.learner import adaptive
from cogsuite_plugins.adaptive.pretrained import pretrained
from cogsuite_plugins.adaptive.scorer import adaptive_scorer


@hookimpl
def cog_learners() -> Methods:
    return {"adaptive": adaptive}


@hookimpl
def cog_scorers() -> Methods:
    return {"adaptive": adaptive_scorer}


@hookimpl
def cog_models() -> Methods:
    return {"pretrained": pretrained}
