"""What each piece of the future work of thesis §7.2 is worth, beside plain PAM."""

from collections.abc import Iterator
from dataclasses import dataclass

from cogsuite.evaluation.significance import paired_t_test
from cogsuite.evaluation.sweeps import sweep
from cogsuite.learning.learn import learn, realigned
from cogsuite.learning.training import Training
from cogsuite.runtime.progress import track
from cogsuite.scoring.model import Model
from cogsuite.scoring.scoring import Scoring, builtin_model
from cogsuite.trees.groups import Verdict
from cogsuite.workflows.reproduce.corpora import TESTED, Corpora
from cogsuite.workflows.reproduce.phylogeny import Recipe, against_groups
from cogsuite.workflows.reproduce.table import Cell, Table


@dataclass(frozen=True)
class _Variant:
    """Options of `cog learn`."""

    learner: str = "pam"
    bigrams: bool = False
    seed: str | None = None
    realign: bool = False

    def model(self, plain: Training) -> Model:
        seed = builtin_model(self.seed, plain.wordlist.notation).matrix if self.seed else None
        training = plain.varied(seed, self.bigrams)
        return learn(realigned(training, self.learner) if self.realign else training, self.learner)


_VARIANTS = {
    "PAM": _Variant(),
    "BLOSUM": _Variant("blosum"),
    "PAM, bigram seed": _Variant(seed="lim-bigrams"),
    "bigram PAM": _Variant(bigrams=True),
    "bigram BLOSUM": _Variant("blosum", bigrams=True),
    "PAM, realigned": _Variant(realign=True),
}


def future_table(corpora: Corpora, trainings: dict[str, Training], recipe: Recipe) -> Table:
    title = "The future work of §7.2, with sw and sim3; p is for a gain over PAM on 76 languages"
    return Table("future", title, list(_cells(corpora, trainings, recipe)))


def _cells(corpora: Corpora, trainings: dict[str, Training], recipe: Recipe) -> Iterator[Cell]:
    five = corpora.kessler.select(TESTED)
    plain = sweep(five, [Scoring.of(learn(trainings["76"]))]).precisions[0]

    def ranked(name: str, column: str, model: Model, test: bool) -> Iterator[Cell]:
        precisions = sweep(five, [Scoring.of(model)]).precisions[0]
        yield Cell(name, column, float(precisions.mean()))
        if test:
            yield Cell(name, "p_value", paired_t_test(precisions, plain).p_value)

    def grouped(name: str, models: list[Model], held_out: bool) -> Cell:
        comparison = against_groups(recipe.simple_tree(models, held_out))
        return Cell(name, "groups found", len(comparison.named(Verdict.FOUND)))

    for name, variant in track(_VARIANTS.items(), "Future work", len(_VARIANTS)):
        yield from ranked(name, "6 languages", variant.model(trainings["6"]), False)
        yield from ranked(name, "76 or more", variant.model(trainings["76"]), name != "PAM")
        yield grouped(name, [variant.model(half) for half in recipe.halves], True)
    if corpora.iecor:
        model = learn(corpora.iecor)
        yield from ranked("PAM, IE-CoR", "76 or more", model, True)
        yield grouped("PAM, IE-CoR", [model], False)
