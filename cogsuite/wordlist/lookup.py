"""Find the word that a user names."""

import numpy as np

from cogsuite.arrays import Flags
from cogsuite.errors import CogError, listed, require_type, unknown_name
from cogsuite.wordlist.meanings import meanings_named
from cogsuite.wordlist.names import composed, matches
from cogsuite.wordlist.words import Wordlist


def find_word(wordlist: Wordlist, text: str, beside: int | None = None) -> int:
    """Find a word by its id, its form, `LANGUAGE:MEANING` or `LANGUAGE:FORM`, and return its row.

    If a row is given as `beside`, words with its meaning are preferred, and a language alone will
    do. A name that fits several words is refused, with the choices.

    >>> words.form[find_word(words, "German:two")]
    'zwei'
    """
    require_type(wordlist, Wordlist)
    require_type(text, str)
    if text not in wordlist.places:
        text = composed(text)
    if text in wordlist.places:
        return wordlist.places[text]
    fits = _fitting(wordlist, text)
    if beside is not None:
        near = wordlist.meaning == wordlist.meaning[beside]
        if not (fits & near).any() and matches(text, wordlist.languages, wordlist.aliases):
            fits = _of_language(wordlist, text, wordlist.meaning_names[beside])
        fits = fits & near if (fits & near).any() else fits
    rows = np.flatnonzero(fits).tolist()
    if not rows:
        raise CogError(
            f'no word "{text}" in {wordlist.name}. Name one by its id, its form, LANGUAGE:FORM or '
            "LANGUAGE:MEANING."
        )
    if rows[1:]:
        choices = listed(f"{wordlist.id[row]} for {cite_word(wordlist, row)}" for row in rows)
        raise CogError(f'"{text}" could be several words. Give an id: {choices}.')
    return int(rows[0])


def cite_word(wordlist: Wordlist, row: int) -> str:
    return f"{wordlist.language_names[row]} {wordlist.form[row]} ‘{wordlist.meaning_names[row]}’"


def _fitting(wordlist: Wordlist, text: str) -> Flags:
    exact: Flags = wordlist.form == text
    language, colon, name = text.partition(":")
    return _of_language(wordlist, language, name) if colon and not exact.any() else exact


def _of_language(wordlist: Wordlist, language: str, name: str) -> Flags:
    """A language's words with that meaning, or else with that form."""
    place = wordlist.language_place(language)
    own: Flags = wordlist.language == place
    meanings, forms = wordlist.meaning_names[own].tolist(), wordlist.form[own].tolist()
    meant = meanings_named(name, meanings)
    if meant and (name in meanings or name not in forms):
        own &= np.isin(wordlist.meaning_names, meant)
    elif written := matches(name, forms):
        own &= np.isin(wordlist.form, written)
    else:
        raise unknown_name("meaning or form", name, meanings + forms, wordlist.languages[place], ())
    return own
