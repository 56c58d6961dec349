"""The lists that the networks learn from. No row that a benchmark holds out is among them."""

import csv
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.corpus import DATA, transcribed
from cogsuite import Word, Wordlist
from cogsuite.wordlist.morphemes import split_morphemes

PROTO = "Proto"
REFLEXES = {
    "abrahammonpa": "Sino-Tibetan",
    "allenbai": "Sino-Tibetan",
    "backstromnorthernpakistan": "Sino-Tibetan",
    "castrosui": "Tai-Kadai",
    "davletshinaztecan": "Uto-Aztecan",
    "felekesemitic": "Semitic",
    "hantganbangime": "Dogon",
    "hattorijaponic": "Japonic",
    "listsamplesize": "Indo-European",
    "mannburmish": "Sino-Tibetan",
}
PROTO_FORMS = {
    "bai": "Sino-Tibetan",
    "burmish": "Sino-Tibetan",
    "lalo": "Sino-Tibetan",
    "purus": "Arawakan",
    "romance": "Indo-European",
    "panoan": "Pano-Tacanan",
}
_MORE = {
    "more/blumpanotacana.tsv": "Pano-Tacanan",
    "more/blustaustronesian.tsv": "Austronesian",
    "more/chaconbaniwa.tsv": "Arawakan",
    "more/chaconnorthwestarawakan.tsv": "Arawakan",
    "more/crossandean.tsv": "Quechuan",
    "more/dunnielex.tsv": "Indo-European",
    "more/gaotb.tsv": "Sino-Tibetan",
    "more/houchinese.tsv": "Sino-Tibetan",
    "more/leeainu.tsv": "Ainu",
    "more/leejaponic.tsv": "Japonic",
    "more/lieberherrkhobwa.tsv": "Sino-Tibetan",
    "more/starostinhmongmien.tsv": "Hmong-Mien",
    "more/starostinkaren.tsv": "Sino-Tibetan",
    "more/zhivlovobugrian.tsv": "Uralic",
    "cldf/constenlachibchan": "Chibchan",
    "cldf/dravlex": "Dravidian",
    "cldf/utoaztecan": "Uto-Aztecan",
    "cldf/walworthpolynesian": "Austronesian",
}
_MORPHEMES = {
    "partial/train/mixtecansubgrouping.tsv": "Mixtecan",
    "partial/train/liusinitic.tsv": "Sino-Tibetan",
}
# Old languages of IE-CoR that are ancestors of later ones, or very near to being so.
_ANCESTORS = {
    "Latin": "Catalan French Italian Ladin Portuguese Romanian Sardinian Spanish Friulian Walloon",
    "Old Church Slavonic": "Bulgarian Czech Polish Russian Serbo Slovak Slovene Sorbian Ukrainian",
    "Old Icelandic": "Danish Faroese Icelandic Norwegian Swedish Elfdalian",
    "Vedic: Early": "Assamese Bengali Bhojpuri Hindi Maithili Marathi Nepali Punjabi Palula",
    "Greek: Ancient": "Greek: Modern,Greek: Cypriot,Greek: Italiot,Greek: Pontic,Greek: Capp",
    "Old High German": "German Luxembourgish Dutch Flemish",
}


class Source(NamedTuple):
    """`load` gives words with their sets. Only an ancestor's words may be missing on purpose."""

    name: str
    family: str
    load: Callable[[], Wordlist]


def rows_of(path: str) -> list[dict[str, str]]:
    with (DATA / path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def wordlist_of(rows: list[dict[str, str]]) -> Wordlist:
    words = (
        Word(r["DOCULECT"], r["COGID"], r["TOKENS"], segments=r["TOKENS"], cognate_set=r["COGID"])
        for r in rows
    )
    return Wordlist.of(words, "ipa")


def sisters() -> Iterator[Source]:
    """Lists in which any language can be the target."""
    for name, family in REFLEXES.items():
        yield Source(name, family, functools.partial(_never_held_out, f"reflexes/{name}.tsv"))
    for name in ("bai", "burmish", "lalo", "romance"):
        load = functools.partial(_never_held_out, f"proto/{name}.tsv")
        yield Source(name, PROTO_FORMS[name], load)
    for path, family in _MORE.items():
        yield Source(path.replace("/", "-"), family, functools.partial(transcribed, path))
    for path, family in _MORPHEMES.items():
        yield Source(path.replace("/", "-"), family, functools.partial(_morphemes, path))


def ancestors() -> Iterator[Source]:
    """Lists with an ancestor, which is named `PROTO`."""
    for name, family in PROTO_FORMS.items():
        yield Source(name, family, functools.partial(_with_training_forms, name))
    for name, daughters in _ANCESTORS.items():
        starts = tuple(daughters.split("," if "," in daughters else " "))
        yield Source(name, "Indo-European", functools.partial(_group, "cldf/iecor", name, starts))
    load = functools.partial(_group, "cldf/walworthpolynesian", "Proto Polynesian", ("",))
    yield Source("polynesian", "Austronesian", load)


def _never_held_out(path: str) -> Wordlist:
    return wordlist_of([row for row in rows_of(path) if not row["HELD_OUT"]])


def _with_training_forms(name: str) -> Wordlist:
    """Every Panoan set is held out in some split, so the first split is used there."""
    hidden = (lambda splits: splits == "1") if name == "panoan" else bool
    rows = rows_of(f"proto/{name}.tsv")
    return wordlist_of([r for r in rows if r["DOCULECT"] != PROTO or not hidden(r["HELD_OUT"])])


def _morphemes(path: str) -> Wordlist:
    rows = [
        row | {"TOKENS": part, "COGID": f"{row['CONCEPT']} {label}"}
        for row in rows_of(path)
        for part, label in zip(split_morphemes(row["TOKENS"]), row["COGIDS"].split(), strict=False)
        if label != "0"
    ]
    return wordlist_of(rows)


def _group(path: str, ancestor: str, starts: tuple[str, ...]) -> Wordlist:
    wordlist = functools.cache(transcribed)(path)
    wanted = [name == ancestor or name.startswith(starts) for name in wordlist.languages]
    words = wordlist.take(np.array(wanted)[wordlist.language] & ~wordlist.loan).words()
    renamed = (w._replace(language=PROTO) if w.language == ancestor else w for w in words)
    return Wordlist.of(renamed, "ipa")
