"""Writers, by the names that `cog export --as` takes."""

from cogsuite.plugin import Methods, hookimpl
from cogsuite_datasets.writers.cldf.dictionary import cldf_dictionary
from cogsuite_datasets.writers.cldf.wordlist import cldf
from cogsuite_datasets.writers.dating import beast_xml
from cogsuite_datasets.writers.dictionary import dictionary, law_table
from cogsuite_datasets.writers.distances import distance_table, nexus_distances, phylip
from cogsuite_datasets.writers.lingpy import lingpy
from cogsuite_datasets.writers.models import matrix, model
from cogsuite_datasets.writers.nexus import beast, mrbayes, nexus
from cogsuite_datasets.writers.surveys import similarity
from cogsuite_datasets.writers.tables import csv_table, xlsx
from cogsuite_datasets.writers.trees import newick
from cogsuite_datasets.writers.wide import wide


@hookimpl
def cog_writers() -> Methods:
    return {
        "lingpy": lingpy,
        "cldf": cldf,
        "csv": csv_table,
        "xlsx": xlsx,
        "wide": wide,
        "nexus": nexus,
        "mrbayes": mrbayes,
        "beast": beast,
        "beast-xml": beast_xml,
        "phylip": phylip,
        "nexus-distances": nexus_distances,
        "distances": distance_table,
        "newick": newick,
        "similarity": similarity,
        "matrix": matrix,
        "model": model,
        "dictionary": dictionary,
        "cldf-dictionary": cldf_dictionary,
        "laws": law_table,
    }
