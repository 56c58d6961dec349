"""Readers. They are tried in this order, after those of other plugins."""

from cogsuite.plugin import Methods, hookimpl
from cogsuite_datasets.readers.asjp import asjp
from cogsuite_datasets.readers.cldf.wordlist import cldf
from cogsuite_datasets.readers.dyen import dyen
from cogsuite_datasets.readers.kessler import kessler
from cogsuite_datasets.readers.msa import msa
from cogsuite_datasets.readers.table import table


@hookimpl(trylast=True)
def cog_readers() -> Methods:
    return {reader.__name__: reader for reader in (cldf, msa, dyen, kessler, asjp, table)}
