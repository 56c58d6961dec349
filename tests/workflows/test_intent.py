"""Whatever the user does, in whatever order, the analysis is what they last said."""

import copy
import csv
import itertools
import random
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from cogsuite import format_log, open_store, write
from cogsuite.workflows.files.additions import append_to
from cogsuite.workflows.files.imports import import_edits
from cogsuite.workflows.files.sources import ReadingOptions

FORMS = {"hand": "hand hant mano manu ruka", "dog": "dog hunt kane kani hund"}
picks = st.integers(0, 1000)


@dataclass
class Intent:
    """Each word's set is a token. `pairs` has what must hold through any rerun."""

    sets: dict = field(default_factory=dict)
    pairs: dict = field(default_factory=dict)
    links: dict = field(default_factory=dict)
    loans: set = field(default_factory=set)
    forms: dict = field(default_factory=dict)

    def mates(self, word):
        return {other for other, own in self.sets.items() if own == self.sets[word]}

    def put(self, words, token):
        self.sets |= dict.fromkeys(words, token)
        self.pairs = {pair: same for pair, same in self.pairs.items() if not pair & set(words)}

    def unlink(self, words):
        self.links = {w: own - set(words) for w, own in self.links.items() if w not in words}

    def insist(self, inside, outside=()):
        self.pairs |= {frozenset(pair): True for pair in itertools.combinations(inside, 2)}
        self.pairs |= {frozenset([a, b]): False for a in inside for b in outside if b not in inside}


def partition(labels):
    return {frozenset(w for w in labels if labels[w] == label) for label in labels.values()}


class Review(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.rows = [
            (language, meaning, form)
            for meaning, forms in FORMS.items()
            for language, form in zip("ABCDE", forms.split(), strict=True)
        ]
        self.library = open_store(self.path("cog.duckdb"))
        self.session = self.library.add("w", self.save("w.csv", self.rows))
        self.intent, self.history, self.future, self.appended = Intent(), [], [], 0
        self.rerun(0.5)

    def teardown(self):
        self.folder.cleanup()

    def path(self, name):
        return Path(self.folder.name, name)

    def save(self, name, rows, header=("language", "meaning", "form")):
        with self.path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return self.path(name)

    def labels(self):
        sets = self.session.analysis().sets
        return dict(zip(sets.wordlist.id, sets.labels, strict=True))

    def pick(self, *numbers):
        words = sorted(self.intent.sets)
        return [words[number % len(words)] for number in numbers]

    def remember(self):
        self.history.append(copy.deepcopy(self.intent))
        self.future.clear()

    def machine_changed(self):
        """The machine is free in all that the user has not decided."""
        self.session.refresh()
        for earlier in (*self.history, *self.future):
            earlier.sets = None
        self.intent.sets = self.labels()

    def expect_move(self, word, other):
        company = self.intent.mates(other) - {word}
        firm = all(self.intent.pairs.get(frozenset(p)) for p in itertools.combinations(company, 2))
        self.intent.unlink([word])
        self.intent.put([word], self.intent.sets[other])
        self.intent.insist([word, *company] if firm else [])

    @rule(a=picks, b=picks)
    def move(self, a, b):
        word, other = self.pick(a, b)
        if word != other:
            self.remember()
            self.session.apply(self.session.editor().move([word], other))
            self.expect_move(word, other)

    @rule(a=picks, b=picks)
    def link(self, a, b):
        word, other = self.pick(a, b)
        if word != other:
            self.remember()
            self.session.apply(self.session.editor().link(word, other))
            group = self.intent.links.get(word, {word}) | self.intent.links.get(other, {other})
            self.intent.links |= dict.fromkeys(group, group)
            self.intent.put(group, self.intent.sets[other])
            self.intent.insist(group)

    @rule(numbers=st.lists(picks, min_size=1, max_size=3))
    def split(self, numbers):
        self.remember()
        self.session.apply(self.session.editor().split(words := self.pick(*numbers)))
        self.intent.unlink(words)
        self.intent.put(words, self.session.log[-1].number)
        self.intent.insist(set(words), self.intent.sets)

    @rule(a=picks, b=picks)
    def merge(self, a, b):
        word, other = self.pick(a, b)
        if other not in self.intent.mates(word):
            self.remember()
            self.session.apply(self.session.editor().merge(word, other))
            words = self.intent.mates(word) | self.intent.mates(other)
            self.intent.put(words, self.intent.sets[other])
            self.intent.insist(words)

    @rule(a=picks)
    def confirm(self, a):
        self.remember()
        self.session.apply(self.session.editor().confirm(word := self.pick(a)[0]))
        words = self.session.whole
        meaning = words.meaning[words.places[word]]
        self.intent.insist(self.intent.mates(word), words.id[words.meaning == meaning])

    @rule(a=picks, loan=st.booleans())
    def mark(self, a, loan):
        self.remember()
        editor, (word,) = self.session.editor(), self.pick(a)
        self.session.apply(editor.loan(word) if loan else editor.inherited(word))
        self.intent.loans = self.intent.loans | {word} if loan else self.intent.loans - {word}

    @rule(a=picks, form=st.sampled_from(["mana", "kana", "zip"]))
    def respell(self, a, form):
        self.remember()
        self.session.apply(self.session.editor().form(word := self.pick(a)[0], form))
        self.intent.forms[word] = form
        self.machine_changed()

    @rule(a=picks, b=picks, name=st.sampled_from(["out.csv", "out.tsv"]))
    def edit_an_export(self, a, b, name):
        word, other = self.pick(a, b)
        if other in self.intent.mates(word) or len(self.intent.mates(other)) < 2:
            return
        self.remember()
        write(self.session.analysis().coded(aligned=False), self.path(name), replace=True)
        dialect, column = ("excel", "cognate_set") if name == "out.csv" else ("excel-tab", "COGID")
        with self.path(name).open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file, dialect)
        rows, place = {row[0]: row for row in rows}, header.index(column)
        sign = "-" * rows[word][place].startswith("-")
        rows[word][place] = sign + rows[other][place].lstrip("-")
        with self.path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, dialect).writerows([header, *rows.values()])
        imported = import_edits(self.session, self.path(name))
        assert len(imported.edits) == 1 and not imported.objections
        self.expect_move(word, other)

    @rule(threshold=st.sampled_from([0.2, 0.5, 0.99]))
    def rerun(self, threshold):
        self.threshold = threshold
        self.session.cluster(measure="nedit", threshold=threshold)
        self.session.commit()
        self.machine_changed()

    @rule(form=st.sampled_from(["hant", "kane"]))
    def append(self, form):
        self.appended += 1
        rows = [(f"New{self.appended}", meaning, form) for meaning in FORMS]
        append_to(self.library.store, str(self.save("more.csv", rows)), ReadingOptions(), "w")
        self.machine_changed()

    @rule(seed=picks)
    def replace_by_a_resorted_file(self, seed):
        random.Random(seed).shuffle(self.rows)
        self.library.add("w", self.save("w.csv", self.rows), replace=True)
        self.machine_changed()

    @rule()
    def reopen(self):
        self.session.commit()
        self.session = self.library.session("w")

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.session.undo()
        self.future.append(self.intent)
        self.intent = self.history.pop()
        self.intent.sets = self.intent.sets or self.labels()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.session.redo()
        self.history.append(self.intent)
        self.intent = self.future.pop()
        self.intent.sets = self.intent.sets or self.labels()

    @precondition(lambda self: self.session.log and not self.appended and not self.intent.forms)
    @rule()
    def replay_in_another_store(self):
        self.path("other.duckdb").unlink(missing_ok=True)
        other = open_store(self.path("other.duckdb"))
        other.add("w", self.path("w.csv"))
        self.path("log.csv").write_text(format_log(self.session.log), "utf-8")
        other.import_edits("w", self.path("log.csv"))
        sets = other.session("w").cluster(measure="nedit", threshold=self.threshold).sets
        ours = self.session.analysis().sets
        assert partition(dict(zip(sets.wordlist.form, sets.labels, strict=True))) == partition(
            dict(zip(ours.wordlist.form, ours.labels, strict=True))
        )

    @invariant()
    def is_what_the_user_last_said(self):
        labels, words = self.labels(), self.session.whole
        assert len(words) == len(self.rows) + len(FORMS) * self.appended
        assert partition(labels) == partition(self.intent.sets)
        for (a, b), same in self.intent.pairs.items():
            assert (labels[a] == labels[b]) == same, (a, b)
        assert set(words.id[words.loan]) == self.intent.loans
        assert all(words.form[words.places[w]] == form for w, form in self.intent.forms.items())


TestReview = Review.TestCase
# Shrinking a failure would take many minutes.
TestReview.settings = settings(max_examples=12, stateful_step_count=20, phases=[Phase.generate])


def test_the_machine_adds_no_word_to_a_set_that_the_user_has_parted_it_from():
    review = Review()
    review.respell(6, "kana")
    review.link(9, 4)
    review.confirm(0)
    review.split([4, 9])
    review.respell(4, "kana")
    review.append("hant")
    review.is_what_the_user_last_said()
    review.teardown()
