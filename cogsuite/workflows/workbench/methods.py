"""The methods of a run, as a paragraph to paste into a paper, with its references."""

import platform
from collections.abc import Iterator
from importlib.metadata import version

import numpy as np

from cogsuite.cognates.sets import SetSource
from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import Action, Edit
from cogsuite.errors import counted
from cogsuite.evaluation.overlap import training_caveat
from cogsuite.workflows.results import Results
from cogsuite.workflows.sessions.proposals import ClusterRequest

# By the words that cite them.
_REFERENCES = {
    "Bagga and Baldwin 1998": "Bagga, A. and Baldwin, B. 1998. Entity-based cross-document "
    "coreferencing using the vector space model. Proceedings of COLING-ACL, 79–85.",
    "Delmestri (2011)": "Delmestri, A. 2011. Data driven models for language evolution. "
    "PhD thesis, University of Trento.",
    "Dunning 1993": "Dunning, T. 1993. Accurate methods for the statistics of surprise and "
    "coincidence. Computational Linguistics 19, 61–74.",
    "Felsenstein 1985": "Felsenstein, J. 1985. Confidence limits on phylogenies: an approach "
    "using the bootstrap. Evolution 39, 783–791.",
    "List and Prokić 2014": "List, J.-M. and Prokić, J. 2014. A benchmark database of phonetic "
    "alignments in historical linguistics and dialectology. Proceedings of LREC, 288–294.",
    "Mai, Sayyari and Mirarab 2017": "Mai, U., Sayyari, E. and Mirarab, S. 2017. Minimum variance "
    "rooting of phylogenetic trees and implications for species tree reconstruction. "
    "PLOS ONE 12, e0182238.",
    "Rissanen 1978": "Rissanen, J. 1978. Modeling by shortest data description. Automatica 14, "
    "465–471.",
    "Sankoff 1975": "Sankoff, D. 1975. Minimal mutation trees of sequences. SIAM Journal on "
    "Applied Mathematics 28, 35–42.",
    "Saitou and Nei 1987": "Saitou, N. and Nei, M. 1987. The neighbor-joining method: a new method "
    "for reconstructing phylogenetic trees. Molecular Biology and Evolution 4, 406–425.",
}


def paragraph(results: Results) -> str:
    return " ".join(
        [_data(results), *_sets(results), *_alignments(results), *_tree(results), *_laws(results)]
    )


def references(text: str) -> list[str]:
    """Return the full reference for each work that a text cites."""
    return [reference for citation, reference in _REFERENCES.items() if citation in text]


def caveat(results: Results) -> str | None:
    """What must be said beside the agreement, if the model was trained on the list."""
    proposals = results.session.proposals
    model = proposals.scoring(ClusterRequest.of(proposals.latest())).model
    return training_caveat(model, results.session.wordlist) if results.agreement else None


def edits_shown(results: Results) -> list[Edit]:
    """The edits that touch the selected languages. One that only confirms a set is among them."""
    session, words = results.session, results.analysis.wordlist
    edited, names = session.datasets.words, dict(session.whole.aliases)

    def selected(language: str) -> bool:
        return language in words.languages or names.get(language) in words.languages

    def touches(edit: Edit) -> bool:
        if edit.action in (Action.RENAME_LANGUAGE, Action.DESCRIBE):
            return selected(edit.values[0]) or selected(edit.values[1])
        if edit.action == Action.REMOVE:
            return selected(edit.words[0].word.language)
        members = (*edit.words, *edit.others) if edit.action == Action.MERGE else edit.words
        return not members or any(edited.id_of(each.word) in words.places for each in members)

    return list(filter(touches, session.log))


def _data(results: Results) -> str:
    words, credit = results.analysis.wordlist, results.made["dataset"].get("credit")
    credit = credit or words.metadata.citation
    notation = "spelling" if words.notation == "spelling" else words.notation.upper()
    return (
        f"We analysed {counted(len(words), 'word')} for {counted(len(words.meanings), 'meaning')} "
        f"in {counted(len(words.languages), 'language')}{f' (data: {credit})' if credit else ''}, "
        f"read as {notation}, with cogsuite {version('cogsuite')} (Python "
        f"{platform.python_version()}, NumPy {version('numpy')}, Numba {version('numba')}), "
        "which builds on Delmestri (2011)."
    )


def _sets(results: Results) -> Iterator[str]:
    analysis, how = results.analysis, results.made.get("clustering")
    guessed = int((~np.isnan(analysis.sets.confidence)).sum())
    if analysis.sets.source == SetSource.EXPERT:
        rest = f", but for {counted(guessed, 'word')} that it leaves uncoded" if guessed else ""
        yield f"The cognate sets are the source’s own{rest}."
    if how and (guessed or results.agreement):
        which = (
            "Those were placed"
            if analysis.sets.source == SetSource.EXPERT
            else "Sets were inferred"
        )
        scoring = f"the “{how['scoring'][0]}” scoring"
        if how["methods"][0]["name"] == "adaptive":
            scoring = (
                f"the “{how['scoring'][0]}” model, which estimates the probability that two words "
                "are cognate and adapts to the wordlist’s own sound correspondences,"
            )
        yield (
            f"{which if guessed else 'For comparison, sets were also inferred'} with {scoring} and "
            f"the “{how['clusterer']}” clusterer at a threshold of {how['threshold']}."
        )
    if results.agreement:
        yield "They were scored against the source’s sets by B-cubed F (Bagga and Baldwin 1998)."
        yield from filter(None, [caveat(results)])
    changes = [e for e in edits_shown(results) if e.action not in (Action.CONFIRM, Action.REOPEN)]
    if changes:
        yield f"The analysis was then changed by {counted(len(changes), 'manual edit')}."
    if confirmed := len(set(analysis.sets.labels[analysis.confirmed])):
        yield f"We checked and confirmed {counted(confirmed, 'set')}."


def _alignments(results: Results) -> Iterator[str]:
    analysis = results.analysis
    given = analysis.sets.source == SetSource.EXPERT and analysis.wordlist.alignment.any()
    yield (
        f"{'Where the source has no alignment, a' if given else 'Each'} set was aligned "
        "progressively, with scores learned from expert alignments (List and Prokić 2014)."
    )
    yield (
        "A sound correspondence was taken as regular if it recurred and was above chance by a "
        "likelihood-ratio test (Dunning 1993)."
    )
    if loans := int(analysis.sets.loan.sum()):
        also = " and the tree" if results.phylogeny else ""
        yield f"We left {counted(loans, 'marked loan')} out of the correspondences{also}."


def _tree(results: Results) -> Iterator[str]:
    if not (how := results.made.get("tree")):
        return
    known = ["the source’s sets"] * bool(how.get("coding"))
    known += ["our decisions"] * bool((results.analysis.decided_by == Decider.USER).any())
    guided = (
        f", which went by {' and '.join(known)} wherever those say what is cognate" if known else ""
    )
    scoring = ", ".join(how.get("scoring", ()))
    basis = f"the mean “{scoring}” score of their words for one meaning{guided}"
    if how.get("sets"):
        basis = "the share of meanings for which they have words in one cognate set"
    yield f"Distances between languages came from {basis}."
    method = next(each["name"] for each in how["methods"] if each["kind"] == "tree method")
    joining = (
        "neighbour joining (Saitou and Nei 1987)" if method == "nj" else f"the “{method}” method"
    )
    root = "where the distances to the tips vary least (Mai, Sayyari and Mirarab 2017)"
    root = f"on {', '.join(how['outgroup'])}" if how.get("outgroup") else root
    yield f"The tree was inferred by {joining} and rooted {root}."
    if how.get("bootstrap"):
        yield (
            f"Support is from {counted(how['bootstrap'], 'bootstrap replicate')} of the meanings "
            f"(Felsenstein 1985), with the seed {how['seed']}."
        )


def _laws(results: Results) -> Iterator[str]:
    if results.proto_forms:
        made = int((results.proto_forms["decided_by"] == Decider.MACHINE).sum())
        yield (
            f"For {counted(made, 'set')}, a proto-form was proposed automatically, column by "
            "column from the alignments of the inherited words."
        )
    if results.laws:
        yield (
            f"Ordered sound laws were inferred automatically from {results.laws.basis}, and kept "
            "if they shortened the description of the words (Rissanen 1978)."
        )
    if results.innovations:
        yield "Shared innovations were placed on the tree by parsimony (Sankoff 1975)."
