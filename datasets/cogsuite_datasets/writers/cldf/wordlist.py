"""CLDF wordlists (Forkel et al. 2018).

Words that came from CLDF go back into their own dataset. It is read again, and a cell is written
only where the wordlist now says something else, so everything else comes out as it went in.
"""

import json
from pathlib import Path

from cogsuite.plugin import Source, Wordlist
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cldf.details import CREDITS, credits_in
from cogsuite_datasets.readers.cldf.tables import Dataset
from cogsuite_datasets.readers.cldf.terms import BIBLIOGRAPHY, TERMS
from cogsuite_datasets.readers.cldf.wordlist import contents_of
from cogsuite_datasets.writers.cldf.cognates import write_cognates
from cogsuite_datasets.writers.cldf.forms import Before, write_forms
from cogsuite_datasets.writers.cldf.keys import declare_keys, joined
from cogsuite_datasets.writers.cldf.loans import write_loans
from cogsuite_datasets.writers.columns import rows_of, write_rows


def cldf(words: Wordlist, path: Path) -> None:
    """A CLDF wordlist, as a folder or beside the metadata file that is named."""
    write_dataset(dataset_of(words)[0], path)


def write_dataset(dataset: Dataset, path: Path) -> None:
    metadata = path if path.suffix == ".json" else path / "cldf-metadata.json"
    metadata.parent.mkdir(exist_ok=True)
    for name, content in dataset.files.items():
        (metadata.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (metadata.parent / name).write_bytes(content)
    for table in dataset.tables:
        write_rows(metadata.parent / table.url, rows_of(table.cells))
        table.schema["columns"] = list(table.columns.values())
        table.about["dc:extent"] = len(table)
    described = {**dataset.about, "tables": [table.about for table in dataset.tables]}
    metadata.write_text(json.dumps(described, ensure_ascii=False, indent=2) + "\n", "utf-8")


def dataset_of(words: Wordlist) -> tuple[Dataset, list[int]]:
    """The words as a dataset, and the row of each in its table of forms."""
    dataset = joined([Dataset.unpacked(each) for each in words.metadata.archives])
    before = Before()
    if dataset.tables:
        before = Before.of(contents_of(dataset, Account(Source(Path()))), words.notation)
    rows = write_forms(dataset, words, before)
    write_cognates(dataset, words, rows, before)
    write_loans(dataset, words, rows)
    declare_keys(dataset)
    _describe(dataset, words)
    return dataset, rows


def _describe(dataset: Dataset, words: Wordlist) -> None:
    about = dataset.about
    for field, given in credits_in(dataset).items():
        if (text := getattr(words.metadata, field)) and text != given:
            about[CREDITS[field]] = text
    about["@context"] = ["http://www.w3.org/ns/csvw", {"@language": "en"}]
    about["dc:conformsTo"] = f"{TERMS}Wordlist"
    about["dc:title"] = about.get("dc:title") or words.name
    about["dialect"] = {"commentPrefix": None}
    if BIBLIOGRAPHY in dataset.files:
        about["dc:source"] = BIBLIOGRAPHY
