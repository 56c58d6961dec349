"""A small coded list, and the steps of editing it alone or with a colleague."""

from pathlib import Path

from tests.cli.test_judge_from import exported

WORDS = """ID,DOCULECT,CONCEPT,FORM,TOKENS,COGID,COGIDS,FAMILY
1,A,hand,hand,h a n d,1,1,West
2,B,hand,hant,h a n t,1,1,West
3,C,hand,mano,m a n o,2,2,South
4,A,dog,dog,d o k,3,3,West
5,B,dog,hunt,h u n t,4,5,West
6,C,dog,kane,k a n e,4,5,South
7,A,two,tu,t u,5,6,West
8,B,two,tsvai,ts v ai,5,6,West
9,C,two,due,d u e,5,6,South
"""


def read_back(cog, *options):
    return cog("judge", "w", "--from", "out.tsv", *options).stderr


def now(cog):
    return exported(cog, "w", name="now.tsv")


def send(sender, receiver):
    Path("log.csv").write_text(sender("judge", "w", "--list", "--format", "csv").stdout, "utf-8")
    return receiver("judge", "w", "--from", "log.csv").stderr


def names(cog, column="DOCULECT"):
    return {word: row[column] for word, row in now(cog).items()}


def proto_forms(cog):
    return dict(cog.sql("SELECT word_id, proto_form FROM analysis"))
