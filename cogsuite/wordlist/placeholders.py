"""Remarks that stand where a word is missing, such as "[Form not found]" and "see above"."""

import re
from collections import Counter
from collections.abc import Sequence

from cogsuite.wordlist.meanings import gist

# These can be words, but programs also write them for a missing one.
PROGRAM_MARKS = frozenset({"NA", "NaN", "NULL", "null", "None", "0"})
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!)|Err:5\d\d")

_THING = r"""(data | entry | (such\ )?(word|form|term|item) | equivalent | response | answer
    | record | info(rmation)? | cognate | reflex | translation | gloss)s?"""
_FOUND = r"""(found | attested | recorded | elicited | given | known | available | applicable | used
    | collected | heard | listed | provided | obtained | asked | present | reconstruct(ed|able)
    | in\ (the\ )?(source|(word\ ?)?list|data(base|set)?|dictionary|original|corpus|use))"""
_PLACEHOLDER = re.compile(
    rf"""(?ix) n/a | n\.\ ?[ad]\. | no[ _](known\ |native\ |specific\ )?{_THING}(\ .*)?
    | ({_THING}\ (is\ )?)? (not[ _](yet\ )?{_FOUND}(\ in\ .*)? | missing | unknown | lacking)
    | missing[ _]{_THING} | un(attested|recorded|available) | does(\ not|n't)\ exist
    | to\ be\ (checked|added|done|elicited) | ibid\. | same\ as\ .+ | cf\.\ .+
    | (see|cf|as)\ (also\ )?(above|below|note|previous|next|(no\.\ ?|\#)?\d+\w?|["'‘“].*)
    | nicht\ (belegt|bekannt|vorhanden|gefunden) | kein\ (wort|beleg) | keine\ (angaben?|daten)
    | siehe\ .+ | non\ (attesté|trouvé|disponible)e? | pas\ de\ (mot|donnée|terme)s?
    | voir\ ci-dess(us|ous) | sin\ datos? | no\ disponible | sem\ dados? | нет\ (данных|слова)"""
)
# Brackets may hold a transcription, but not one with such a word in it.
_IN_BRACKETS = re.compile(
    r"(?i)[\[<](gap|none|unclear|illegible|absent|blank|empty|(no|not|see|only|same) [ -~]+)[\]>]"
)
_ENCLOSING = "[](){}<>*-–—?!'\" "
# A remark is in the words of the compiler's language, and so has no phonetic letter or tone.
_PROSE = re.compile(r"[A-Za-zÀ-ÿА-я][a-zß-ÿа-я.']*( [A-Za-zÀ-ÿА-я.']+)*")
# One word often serves for several of these.
_PRONOUNS = {"i", "we", "you", "thou", "ye", "he", "she", "it", "they", "this", "that"}
_FEW, _MANY = 3, 6


def is_spreadsheet_error(text: str) -> bool:
    """Whether the text is what a spreadsheet leaves of a cell that it took for a formula."""
    return bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_placeholder(text: str) -> bool:
    """Whether the text is one of the usual remarks for a missing word, in brackets or not.

    >>> is_placeholder("[Form not found]"), is_placeholder("no")
    (True, False)
    """
    if _IN_BRACKETS.fullmatch(text):
        return True
    bare = text.strip(_ENCLOSING)
    return bool(_PLACEHOLDER.fullmatch(bare) or _PLACEHOLDER.fullmatch(bare.removesuffix(".")))


def recurring_phrases(
    cells: Sequence[str], languages: Sequence[str], meanings: Sequence[str]
) -> set[str]:
    """Find the remarks that give themselves away by standing for several unrelated meanings.

    A phrase that the languages agree on, or that is made of their other words, is a compound.
    A pointer such as "see hand" gives itself away by naming a meaning.
    """
    uses = Counter(cells)
    found = {c for c in uses if c[:4].lower() == "see "}
    if found:
        known = set(map(gist, set(meanings)))
        found = {cell for cell in found if gist(cell[4:]) in known}
    # Where most cells have square brackets, those hold transcriptions.
    unusual = 2 * sum(cell[:1] == "[" for cell in uses) < len(uses)
    places: dict[str, set[tuple[str, str]]] = {
        cell: set()
        for cell, count in uses.items()
        if count > 1 and (" " in cell or (unusual and cell[:1] == "["))
        if _PROSE.fullmatch(cell.strip(_ENCLOSING)) and re.search(r"\w{3}", cell)
    }
    if not places:
        return found
    for cell, language, meaning in zip(cells, languages, meanings, strict=True):
        if cell in places:
            places[cell].add((language, meaning))
    suspects = {
        c for c, own in places.items() if _is_scattered(own, unusual and c[0] == "[" and " " in c)
    }
    vocabulary = Counter(w for cell in (uses if suspects else ()) for w in set(cell.split()))
    return found | {
        cell
        for cell in suspects
        if cell[0] == "["
        or all(vocabulary[w] <= _sharing(w, suspects) for w in cell.split() if len(w) > 2)
    }


def _sharing(word: str, phrases: set[str]) -> int:
    return sum(word in phrase.split() for phrase in phrases)


def _is_scattered(places: set[tuple[str, str]], bracketed: bool) -> bool:
    """Whether a phrase's languages and meanings are those of gaps, and not those of a word."""
    languages = {language for language, _ in places}
    meanings = {meaning for _, meaning in places}
    unrelated = {gist(meaning) for meaning in meanings} - _PRONOUNS
    if bracketed or len(unrelated) >= _MANY:
        return len(unrelated) > 1
    agreed = len(languages) > 1 and 3 * len(places) > 2 * len(languages) * len(meanings)
    return len(unrelated) >= _FEW and not agreed
