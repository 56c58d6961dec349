-- The log of edits, lasting set ids, and the views of the analysis that they make.
-- The tables that an edit writes to are not compressed, as that would be done anew at each edit.

-- Edits belong to a dataset's name, and so outlive its words. `details` is JSON: the words, the
-- other words and the values. `of_sets` is false for an edit that changes words themselves.
CREATE TABLE cog_private.edits (
    number INTEGER NOT NULL,
    step INTEGER NOT NULL,
    dataset VARCHAR NOT NULL USING COMPRESSION uncompressed,
    action VARCHAR NOT NULL USING COMPRESSION uncompressed,
    of_sets BOOLEAN NOT NULL,
    details VARCHAR NOT NULL USING COMPRESSION uncompressed,
    created TIMESTAMP NOT NULL,
    author VARCHAR USING COMPRESSION uncompressed,
    note VARCHAR USING COMPRESSION uncompressed,
    undone TIMESTAMP
);

INSERT INTO cog_private.edits BY NAME
SELECT number, number AS step, dataset, verdict AS action,
    verdict NOT IN ('loan', 'inherited') AS of_sets, created,
    concat('[[', to_json(word)::VARCHAR, '],[', to_json(other)::VARCHAR, '],[]]') AS details
FROM cog_private.corrections;

DROP TABLE cog_private.corrections;

-- Each edited export as it was when it gave a step's edits, so that no cell is taken twice.
CREATE TABLE cog_private.files_read (
    dataset VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    step INTEGER NOT NULL,
    marks VARCHAR NOT NULL
);

-- For each series of ids, the last members of every set that ever had one, in JSON.
CREATE TABLE cog_private.set_ids (
    dataset VARCHAR NOT NULL USING COMPRESSION uncompressed,
    series VARCHAR NOT NULL USING COMPRESSION uncompressed,
    members VARCHAR NOT NULL USING COMPRESSION uncompressed
);

-- The sets of each dataset's latest clustering keep their numbers from here on.
INSERT INTO cog_private.set_ids
SELECT dataset, 'labels', json_group_object(found, members)
FROM (
    SELECT dataset, found, to_json(list(json_array(id, 0))) AS members
    FROM (SELECT dataset, max(result) AS result FROM cog_private.results WHERE kind = 'clustering' GROUP BY 1)
    JOIN cog_private.sets USING (result) JOIN cog_private.result_words USING (result, position)
    WHERE regexp_full_match(found, '[0-9]{1,9}') GROUP BY ALL
) GROUP BY dataset;

-- Words that were added or changed after their clustering, and placed one by one.
CREATE TABLE cog_private.placements (
    result INTEGER NOT NULL,
    id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    sounds VARCHAR NOT NULL USING COMPRESSION uncompressed,
    label VARCHAR NOT NULL USING COMPRESSION uncompressed,
    confidence DOUBLE NOT NULL USING COMPRESSION uncompressed
);

-- The clustering or completion that fills the gaps in a dataset's coding.
CREATE TABLE cog_private.layers (result INTEGER NOT NULL, proposal INTEGER);

-- The words that edits have changed, for a dataset's own analysis and for each clustering.
CREATE TABLE cog_private.edited_words (
    result INTEGER NOT NULL,
    word_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    removed BOOLEAN NOT NULL,
    language VARCHAR USING COMPRESSION uncompressed,
    meaning VARCHAR USING COMPRESSION uncompressed,
    form VARCHAR USING COMPRESSION uncompressed,
    segments VARCHAR USING COMPRESSION uncompressed,
    cognate_set VARCHAR USING COMPRESSION uncompressed,
    morpheme_sets VARCHAR USING COMPRESSION uncompressed,
    morpheme_roles VARCHAR USING COMPRESSION uncompressed,
    decided_by VARCHAR USING COMPRESSION uncompressed,
    confirmed BOOLEAN,
    confidence DOUBLE USING COMPRESSION uncompressed,
    loan BOOLEAN,
    donor VARCHAR USING COMPRESSION uncompressed,
    note VARCHAR USING COMPRESSION uncompressed,
    proto_form VARCHAR USING COMPRESSION uncompressed,
    corrected BOOLEAN
);

INSERT INTO cog_private.edited_words BY NAME
SELECT result, id AS word_id, false AS removed, language, meaning, form, label AS cognate_set,
    morpheme_sets, CASE WHEN corrected THEN 1 ELSE found_confidence END AS confidence, loan, corrected
FROM cog_private.sets JOIN cog_private.result_words USING (result, position)
WHERE corrected OR label IS DISTINCT FROM found;

ALTER TABLE cog_private.sets DROP COLUMN label;
ALTER TABLE cog_private.sets DROP COLUMN loan;
ALTER TABLE cog_private.sets DROP COLUMN corrected;
-- The word as it was clustered, and the same with the boundaries that were found.
ALTER TABLE cog_private.sets ADD COLUMN segments VARCHAR;
ALTER TABLE cog_private.sets ADD COLUMN morphemes VARCHAR;

-- `corrections` numbers the edits behind a result: all of them, or just those to words.
ALTER TABLE cog_private.results ADD COLUMN heeds_sets BOOLEAN DEFAULT true;
-- Edits are laid over a clustering of one dataset as they are made, so they never make it stale.
UPDATE cog_private.results SET corrections = NULL
WHERE kind = 'clustering' AND dataset IN (SELECT name FROM cog_private.datasets);

CREATE OR REPLACE VIEW results AS
SELECT result, kind, name, dataset, options, methods, version, created,
    EXISTS (
        FROM cog_private.origins o
        LEFT JOIN cog_private.datasets d ON d.name = o.dataset
        WHERE o.result = r.result AND o.fingerprint IS DISTINCT FROM d.fingerprint
    ) OR EXISTS (
        FROM cog_private.used_models u
        ANTI JOIN (
            FROM cog_private.models JOIN cog_private.results USING (result)
        ) m ON m.name = u.model AND m.fingerprint = u.fingerprint
        WHERE u.result = r.result AND u.stored
    ) OR coalesce(r.corrections != (
        SELECT coalesce(list(e.number ORDER BY e.number), [])
        FROM cog_private.edits e JOIN cog_private.origins o USING (dataset)
        WHERE o.result = r.result AND e.undone IS NULL AND (r.heeds_sets OR NOT e.of_sets)
    ), false) AS stale
FROM cog_private.results r
ORDER BY result;

COMMENT ON VIEW results IS 'A row per stored thing, datasets and models included, with what made it.';
COMMENT ON COLUMN results.result IS 'Its number, which rises with time.';
COMMENT ON COLUMN results.kind IS 'Such as dataset, model, ranking, clustering, alignment or tree.';
COMMENT ON COLUMN results.name IS 'Its name, unique within the kind.';
COMMENT ON COLUMN results.dataset IS 'The dataset that it was made from, or several joined by +.';
COMMENT ON COLUMN results.options IS 'The options of the command, as a JSON object.';
COMMENT ON COLUMN results.methods IS 'A JSON list of the methods used, each with its kind, name, plugin, version and options.';
COMMENT ON COLUMN results.version IS 'The version of cogsuite that made it.';
COMMENT ON COLUMN results.created IS 'When it was stored, in UTC.';
COMMENT ON COLUMN results.stale IS 'Whether its words, edits or stored model have since changed or gone.';

CREATE OR REPLACE VIEW clusters AS
WITH found AS (
    SELECT result, id AS word_id, language, meaning, form, found AS cognate_set, morpheme_sets,
        found_confidence AS confidence, found_loan AS loan, false AS corrected,
        coalesce(morphemes, segments) AS morphemes
    FROM cog_private.sets JOIN cog_private.result_words USING (result, position)
), layered AS (
    FROM found ANTI JOIN cog_private.edited_words USING (result, word_id)
    UNION ALL
    SELECT result, word_id, language, meaning, form, cognate_set, morpheme_sets, confidence, loan,
        corrected, segments
    FROM cog_private.edited_words WHERE NOT removed
)
SELECT r.name AS clustering, r.dataset, s.* EXCLUDE (result)
FROM layered s JOIN cog_private.results r USING (result)
WHERE r.kind = 'clustering';

COMMENT ON VIEW clusters IS 'A row per word of each clustering: the inferred cognate sets, with your edits.';
COMMENT ON COLUMN clusters.clustering IS 'The stored result.';
COMMENT ON COLUMN clusters.dataset IS 'The dataset that was clustered.';
COMMENT ON COLUMN clusters.word_id IS 'The id of the word.';
COMMENT ON COLUMN clusters.language IS 'The language of the word.';
COMMENT ON COLUMN clusters.meaning IS 'The meaning of the word.';
COMMENT ON COLUMN clusters.form IS 'The word as written.';
COMMENT ON COLUMN clusters.cognate_set IS 'The id of the set, which lasts while most of its members stay.';
COMMENT ON COLUMN clusters.morpheme_sets IS 'The set of each morpheme, space-separated; NULL unless morphemes were clustered.';
COMMENT ON COLUMN clusters.confidence IS 'The estimated chance that the word is in the right set; 1 if you corrected it.';
COMMENT ON COLUMN clusters.loan IS 'Whether the word counts as a loan.';
COMMENT ON COLUMN clusters.corrected IS 'Whether a correction of yours applies to it.';
COMMENT ON COLUMN clusters.morphemes IS 'The segments of the word, with + at each boundary that was marked or found.';

CREATE VIEW analysis AS
WITH datasets AS (
    SELECT result, name AS dataset, proposal
    FROM cog_private.results LEFT JOIN cog_private.layers USING (result) WHERE kind = 'dataset'
), proposed AS (
    FROM cog_private.sets JOIN cog_private.result_words USING (result, position)
), details AS (
    SELECT name AS dataset, unnest(json_keys(metadata, '$.sets')) AS cognate_set,
        unnest(json_extract(metadata, '$.sets.*')) ->> 'proto_form' AS proto_form
    FROM cog_private.datasets
), unedited AS (
    SELECT d.result, w.word_id, w.language, w.meaning, w.form,
        CASE WHEN s.morpheme_sets IS NULL THEN coalesce(p.morphemes, w.segments) ELSE w.segments END AS segments,
        coalesce(w.cognate_set, p.found) AS cognate_set,
        coalesce(s.morpheme_sets, p.morpheme_sets) AS morpheme_sets, s.morpheme_roles,
        CASE WHEN w.cognate_set IS NOT NULL THEN 'source' WHEN p.found IS NOT NULL THEN 'machine' END AS decided_by,
        false AS confirmed, CASE WHEN w.cognate_set IS NULL THEN p.found_confidence END AS confidence,
        w.loan, s.donor, w.comment AS note, t.proto_form
    FROM main.words w JOIN datasets d USING (dataset)
    JOIN cog_private.words s ON s.dataset = w.dataset AND s.id = w.word_id
    LEFT JOIN proposed p ON p.result = d.proposal AND p.id = w.word_id
    LEFT JOIN details t ON t.dataset = w.dataset AND t.cognate_set = w.cognate_set
), layered AS (
    FROM unedited ANTI JOIN cog_private.edited_words USING (result, word_id)
    UNION ALL BY NAME
    SELECT * EXCLUDE (removed, corrected) FROM cog_private.edited_words WHERE NOT removed
)
SELECT d.dataset, a.* EXCLUDE (result) FROM layered a JOIN datasets d USING (result);

COMMENT ON VIEW analysis IS 'A row per word as it stands: your edits, else the source''s coding, else the machine''s proposal.';
COMMENT ON COLUMN analysis.dataset IS 'The dataset that the word is in.';
COMMENT ON COLUMN analysis.word_id IS 'The id of the word.';
COMMENT ON COLUMN analysis.language IS 'The language of the word.';
COMMENT ON COLUMN analysis.meaning IS 'The meaning of the word.';
COMMENT ON COLUMN analysis.form IS 'The word as written.';
COMMENT ON COLUMN analysis.segments IS 'Its sounds or letters, space-separated, with + at each boundary.';
COMMENT ON COLUMN analysis.cognate_set IS 'The id of its set; NULL until a command has placed an uncoded word.';
COMMENT ON COLUMN analysis.morpheme_sets IS 'The set of each morpheme, space-separated, with 0 for none.';
COMMENT ON COLUMN analysis.morpheme_roles IS 'For each morpheme: root, affix or loan. NULL if all are roots.';
COMMENT ON COLUMN analysis.decided_by IS 'Who put the word in its set: user, source or machine.';
COMMENT ON COLUMN analysis.confirmed IS 'Whether you have confirmed its set.';
COMMENT ON COLUMN analysis.confidence IS 'The estimated chance that the machine''s set is right; NULL for the source''s.';
COMMENT ON COLUMN analysis.loan IS 'Whether the word is marked as a loan.';
COMMENT ON COLUMN analysis.donor IS 'The language that it was borrowed from, if known.';
COMMENT ON COLUMN analysis.note IS 'Your note on the word, or else the source''s.';
COMMENT ON COLUMN analysis.proto_form IS 'The proto-form that you have given to its set, or else the source''s.';

CREATE OR REPLACE VIEW corrections AS
SELECT number, dataset, details ->> '$[0][0][2]' AS meaning, details ->> '$[0][0][0]' AS word_id,
    details ->> '$[0][0][1]' AS language, details ->> '$[0][0][3]' AS form, action AS verdict,
    details ->> '$[1][0][0]' AS other_word_id, details ->> '$[1][0][1]' AS other_language,
    details ->> '$[1][0][3]' AS other_form, created, details ->> '$[2][0]' AS value, author, note,
    step, details
FROM cog_private.edits WHERE undone IS NULL
ORDER BY number;

COMMENT ON COLUMN corrections.number IS 'The number that cog judge --undo takes.';
COMMENT ON COLUMN corrections.dataset IS 'The dataset that it applies to.';
COMMENT ON COLUMN corrections.meaning IS 'The meaning of the word.';
COMMENT ON COLUMN corrections.word_id IS 'The id of the word, or the last that it had.';
COMMENT ON COLUMN corrections.language IS 'The language of the word.';
COMMENT ON COLUMN corrections.form IS 'The word as written.';
COMMENT ON COLUMN corrections.verdict IS 'What it does, such as with, move, apart, confirm, loan or form.';
COMMENT ON COLUMN corrections.other_word_id IS 'The id of the other word, if the verdict has one.';
COMMENT ON COLUMN corrections.other_language IS 'The language of the other word.';
COMMENT ON COLUMN corrections.other_form IS 'The other word as written.';
COMMENT ON COLUMN corrections.created IS 'When you made it, in UTC.';
COMMENT ON COLUMN corrections.value IS 'Its first value, such as the new form or the donor.';
COMMENT ON COLUMN corrections.author IS 'Who made it, if that was given.';
COMMENT ON COLUMN corrections.note IS 'The reason that was given for it, if any.';
COMMENT ON COLUMN corrections.step IS 'The number of the first of the edits that were made together with it.';
COMMENT ON COLUMN corrections.details IS 'All its words, other words and values, as JSON.';
COMMENT ON VIEW corrections IS 'A row per edit of yours that is in force. An edit of several words shows its first.';
