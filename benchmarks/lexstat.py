"""LingPy's LexStat-Infomap, the peer for cognate sets."""

import logging
import os
import random
from dataclasses import replace

import numpy as np

from cogsuite import CognateSets, Wordlist


def lexstat_infomap(wordlist: Wordlist) -> CognateSets:
    """With LingPy's default of 1,000 permutations, and the threshold of List et al. 2017."""
    os.environ["TQDM_DISABLE"] = "1"
    import lingpy

    logging.getLogger("lingpy").setLevel(logging.ERROR)
    random.seed(0)
    rows = {
        number: [f"L{language}", f"M{meaning}", segments.split()]
        for number, (language, meaning, segments) in enumerate(
            zip(wordlist.language, wordlist.meaning, wordlist.segments, strict=True), 1
        )
    }
    peer = lingpy.LexStat({0: ["doculect", "concept", "tokens"], **rows})
    peer.get_scorer(runs=1000)
    peer.cluster(method="lexstat", cluster_method="infomap", threshold=0.55, ref="found")
    labels = np.array([str(peer[number, "found"]) for number in rows], object)
    return replace(CognateSets.expert(wordlist), labels=labels, loan=np.zeros(len(labels), bool))
