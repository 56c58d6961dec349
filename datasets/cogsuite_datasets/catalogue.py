"""Datasets known by name."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cogsuite.plugin import CogError, Wordlist, read_wordlist, unknown_name


@dataclass(frozen=True)
class Entry:
    """Files in a folder of a GitHub repository at a pinned commit, with their SHA-256 hashes.

    A hash is that of the file with LF for CRLF, as git may change line ends in a copy.
    The first file is the one to read. `folder` is where they lie under `$COG_DATA`.
    """

    credit: str
    folder: str
    url: str
    files: Mapping[str, str]
    options: Mapping[str, bool] = field(default_factory=dict)


DEMO = "demo"

_GITHUB = "https://raw.githubusercontent.com"
_CLDF = "cldf-metadata.json"
_DYEN = "iedata-with-intro.txt"
_KESSLER = (
    "Kessler 2001, CC BY 4.0",
    "kessler",
    f"{_GITHUB}/SequenceComparison/kesslersignificance/"
    "f5042544442d41949919b563e5a7b9b78660e5a9/raw/",
    {"comparanda.xml": "472b5ef68b2fdd22c2ed1767b4c76f21a3bde0e91bc73ce17215cf8f0a71fd50"},
)

CATALOGUE = {
    DEMO: Entry(
        "a demonstration list, written and model-labelled by a language model, not by experts",
        "demo",
        "",
        {"demo.tsv": ""},
    ),
    "dyen": Entry(
        "Dyen, Kruskal and Black 1992, by way of Lexibank, CC BY 4.0",
        "dyen",
        f"{_GITHUB}/lexibank/dyenindoeuropean/cd1ad5f8b20e2bf2acd4823cbb93a411809036e9/raw/",
        {_DYEN: "f998acfeb3c12e4b6ac03cb9e9b56f1d01710376b48e6e52537f12e9679e7fe9"},
    ),
    "kessler": Entry(*_KESSLER),
    "kessler-ipa": Entry(*_KESSLER, options={"phonetic": True}),
    "iecor": Entry(
        "IE-CoR: Heggarty, Anderson and Scarborough 2024, CC BY 4.0",
        "cldf/iecor",
        f"{_GITHUB}/lexibank/iecor/700b635a04786427b78841489c46eefbe2843509/cldf/",
        {
            _CLDF: "f527ca762ef17dfa9e139db470d519fc4c5999c59be594d0ac1d0106f0807cd9",
            "cognates.csv": "08473d6c668d266cb2477d2941a18563b219e8979d9b7e38a87b243b22a7fd34",
            "cognatesets.csv": "983e3bd5d1f1dc5b834d449a627b0cd7a0722946cf7915aa6c8522883d26d850",
            "forms.csv": "055ce127b4033d6b96f5589228bf9a63b20564a0c0d19e5b9e97fe80b1a77202",
            "languages.csv": "fe9669ee3535889612e64a2d57ce407a1dca488891abe26a31ba3871b956a33a",
            "loans.csv": "9ff104f0b5a2f6f9d65d2ed7c0e293aa09cdb70674a38b1a250c3340e0ba7c26",
            "parameters.csv": "7a337d989e8398238568925cd718862bf1ac84105761f82bd6e9c335a4a328cb",
        },
    ),
}


def read_dataset(name: str) -> Wordlist:
    """Read one of the catalogue's datasets, such as "demo", downloading it if need be.

    >>> read_dataset("demo").languages
    """
    if name not in CATALOGUE:
        raise unknown_name("dataset", str(name), CATALOGUE, "the catalogue")
    return read_wordlist(fetch(CATALOGUE[name]), "utf-8", None, None, **CATALOGUE[name].options)


def fetch(entry: Entry) -> Path:
    """Return the path of an entry's main file: in the package, under `$COG_DATA`, or downloaded."""
    main = next(iter(entry.files))
    if not entry.url:
        return Path(__file__).parent / entry.folder / main
    if local := os.environ.get("COG_DATA"):
        path = Path(local, entry.folder, main)
        if not path.is_file():
            raise CogError(f"$COG_DATA is set, but {path} is missing. Unset it to download.")
        return path
    return _download(entry) / main


def _download(entry: Entry) -> Path:
    import pooch

    cache = Path(os.environ.get("COG_CACHE") or pooch.os_cache("cogsuite"), entry.folder)
    pooch.get_logger().setLevel("WARNING")
    for name, digest in entry.files.items():
        path = cache / name
        if path.is_file() and hash_of(path) == digest:
            continue
        try:
            path.unlink(missing_ok=True)
            pooch.retrieve(entry.url + name, None, name, cache)
        except OSError as error:
            raise CogError(
                f"could not download {entry.url}{name} ({type(error).__name__}). Without a "
                f"network, set $COG_DATA to a folder that holds {entry.folder}/{name}."
            ) from None
        if hash_of(path) != digest:
            path.unlink()
            raise CogError(f"{entry.url}{name} does not match its known hash. Try again.")
    return cache


def hash_of(path: Path) -> str:
    """The SHA-256 hash of a file, which is the same whether its lines end in LF or CRLF."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
