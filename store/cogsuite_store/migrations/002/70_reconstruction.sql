CREATE TABLE cog_private.reconstruction (
    result INTEGER NOT NULL,
    cognate_set VARCHAR NOT NULL,
    meaning VARCHAR NOT NULL,
    unit VARCHAR NOT NULL,
    segments VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    sound_confidence VARCHAR NOT NULL,
    doubts VARCHAR NOT NULL,
    alternatives VARCHAR NOT NULL,
    decided_by VARCHAR NOT NULL,
    words INTEGER NOT NULL,
    alignment VARCHAR NOT NULL
);

CREATE TABLE cog_private.prediction (
    result INTEGER NOT NULL,
    cognate_set VARCHAR NOT NULL,
    meaning VARCHAR NOT NULL,
    unit VARCHAR NOT NULL,
    language VARCHAR NOT NULL,
    segments VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    sound_confidence VARCHAR NOT NULL,
    doubts VARCHAR NOT NULL,
    alternatives VARCHAR NOT NULL,
    correspondences VARCHAR NOT NULL,
    witnesses VARCHAR NOT NULL,
    word_id VARCHAR NOT NULL,
    attested_form VARCHAR NOT NULL,
    attested_meaning VARCHAR NOT NULL,
    distance DOUBLE NOT NULL
);

CREATE VIEW proto_forms AS
SELECT r.name, r.dataset, p.cognate_set, p.meaning, p.unit, p.segments, p.confidence,
    p.sound_confidence, p.doubts, p.alternatives, p.decided_by, p.words, p.alignment
FROM cog_private.reconstruction p JOIN cog_private.results r USING (result);

COMMENT ON VIEW proto_forms IS 'A row per cognate set of each reconstruction.';
COMMENT ON COLUMN proto_forms.name IS 'The stored result.';
COMMENT ON COLUMN proto_forms.dataset IS 'The dataset that was reconstructed.';
COMMENT ON COLUMN proto_forms.cognate_set IS 'The id of the set.';
COMMENT ON COLUMN proto_forms.meaning IS 'The commonest meaning of its words.';
COMMENT ON COLUMN proto_forms.unit IS 'What the set is of: word or morpheme.';
COMMENT ON COLUMN proto_forms.segments IS 'The proto-form, space-separated.';
COMMENT ON COLUMN proto_forms.confidence IS 'The chance that the whole form is right, which is 1 for a given form.';
COMMENT ON COLUMN proto_forms.sound_confidence IS 'The chance of each segment, space-separated.';
COMMENT ON COLUMN proto_forms.doubts IS 'The form with the rivals of its doubtful sounds, as in t a k|g u.';
COMMENT ON COLUMN proto_forms.alternatives IS 'The likeliest other forms, each with its chance.';
COMMENT ON COLUMN proto_forms.decided_by IS 'Whose form it is: user, source or machine.';
COMMENT ON COLUMN proto_forms.words IS 'How many inherited words of the daughters it rests on.';
COMMENT ON COLUMN proto_forms.alignment IS 'The form by the columns of those words, with - for no sound and a dot between sounds that share a column.';

CREATE VIEW predictions AS
SELECT r.name, r.dataset, p.cognate_set, p.meaning, p.unit, p.language, p.segments, p.confidence,
    p.sound_confidence, p.doubts, p.alternatives, p.correspondences, p.witnesses, p.word_id,
    p.attested_form, p.attested_meaning, p.distance
FROM cog_private.prediction p JOIN cog_private.results r USING (result);

COMMENT ON VIEW predictions IS 'A row per word that cog predict predicted.';
COMMENT ON COLUMN predictions.name IS 'The stored result.';
COMMENT ON COLUMN predictions.dataset IS 'The dataset that was learned from, and any other that was filled.';
COMMENT ON COLUMN predictions.cognate_set IS 'The id of the set.';
COMMENT ON COLUMN predictions.meaning IS 'The commonest meaning of its words.';
COMMENT ON COLUMN predictions.unit IS 'What the set is of: word or morpheme.';
COMMENT ON COLUMN predictions.language IS 'The language whose word is predicted.';
COMMENT ON COLUMN predictions.segments IS 'The predicted word, space-separated.';
COMMENT ON COLUMN predictions.confidence IS 'The chance that the whole word is right, if the language has a cognate at all.';
COMMENT ON COLUMN predictions.sound_confidence IS 'The chance of each segment, space-separated.';
COMMENT ON COLUMN predictions.doubts IS 'The word with the rivals of its doubtful sounds, as in t a k|g u.';
COMMENT ON COLUMN predictions.alternatives IS 'The likeliest other words, each with its chance.';
COMMENT ON COLUMN predictions.correspondences IS 'The strongest correspondence behind each sound, with how often it holds.';
COMMENT ON COLUMN predictions.witnesses IS 'Up to three words of the set.';
COMMENT ON COLUMN predictions.word_id IS 'The nearest word that the language has, or with --irregular its word in this set.';
COMMENT ON COLUMN predictions.attested_form IS 'The form of that word.';
COMMENT ON COLUMN predictions.attested_meaning IS 'The meaning of that word.';
COMMENT ON COLUMN predictions.distance IS 'Its edit distance from the prediction, over the longer length.';
