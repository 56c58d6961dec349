import json

from cogsuite import Scoring, Training, learn, sweep


def test_a_stored_bigram_model_scores_as_it_did_when_learned(cog_demo, demo):
    cog_demo("learn", "demo", "--name", "m", "--bigrams", "--alphabet", "dolgopolsky")
    model = learn(Training.of(demo, "dolgopolsky", bigrams=True))
    stored = cog_demo.rows("evaluate", "demo", "--model", "m")[-4]["average_precision"]
    assert float(stored) == sweep(demo, [Scoring.of(model)]).summaries[0].mean


def test_a_result_records_what_made_it_and_a_rerun_replaces_it(cog_demo):
    cog_demo("learn", "demo", "--name", "m", "--learner", "pmi", "--pseudocount", "2")
    ((methods,),) = cog_demo.sql("SELECT methods FROM results WHERE name = 'm'")
    (method,) = json.loads(methods)
    assert (method["plugin"], method["options"]) == ("cogsuite", {"gaps": False, "pseudocount": 2})
    for _ in range(2):
        cog_demo("rank", "demo", "--model", "m", "--top", "1")
    assert cog_demo.sql("SELECT count(*) FROM rankings") == [(66,)]


def test_no_cognate_pairs_to_learn_from(cog, tmp_path):
    (tmp_path / "a.csv").write_text("DOCULECT,CONCEPT,FORM,COGID\nA,x,pa,1\nB,x,ki,2\n")
    cog("ingest", "a.csv")
    assert "no cognate pairs" in cog.error("learn", "a", "--name", "m")
