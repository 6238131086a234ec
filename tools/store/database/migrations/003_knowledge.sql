-- The knowledge graph. An edge belongs to the passage that states it, and goes when that passage does.

CREATE TABLE gakju.edges (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection    text NOT NULL,
    document_id   bigint,  -- an imported relation has no passage
    ordinal       integer,
    source        text NOT NULL,
    predicate     text NOT NULL,
    target        text NOT NULL,
    evidence      text NOT NULL,
    confidence    double precision NOT NULL CHECK (confidence BETWEEN 0 AND 1),
    origin        text NOT NULL CHECK (origin IN ('rule', 'unresolved', 'model', 'import')),
    source_key    text NOT NULL,  -- names as tools/text/names.py reduces them
    target_key    text NOT NULL,
    target_start  integer NOT NULL,  -- the edge leads to these ordinals of the same document; the end is left out
    target_end    integer NOT NULL,
    FOREIGN KEY (document_id, ordinal) REFERENCES gakju.passages ON DELETE CASCADE
);
CREATE INDEX ON gakju.edges (document_id, ordinal);
-- Hashed, because a name may be longer than a B-tree entry.
CREATE INDEX ON gakju.edges USING hash (source_key);
CREATE INDEX ON gakju.edges USING hash (target_key);

-- What a passage can mention: a section, a record or a document. Mentions are matched when they are followed, so they
-- hold across documents in whatever order those come and go.
CREATE TABLE gakju.titles (
    document_id    bigint NOT NULL REFERENCES gakju.documents ON DELETE CASCADE,
    name           text NOT NULL,
    label          text NOT NULL,
    passage_start  integer NOT NULL,
    passage_end    integer NOT NULL,
    kind           text NOT NULL CHECK (kind IN ('section', 'contract', 'whole'))
);
CREATE INDEX ON gakju.titles (document_id);

-- Passages that a model has read for relations, so that an interrupted run goes on where it stopped.
CREATE TABLE gakju.extracted_passages (
    document_id  bigint NOT NULL,
    ordinal      integer NOT NULL,
    ontology     text NOT NULL,  -- a digest of the rules it was read under
    PRIMARY KEY (document_id, ordinal),
    FOREIGN KEY (document_id, ordinal) REFERENCES gakju.passages ON DELETE CASCADE
);

CREATE TABLE gakju.ontology_rules (
    collection    text NOT NULL,
    subject_type  text NOT NULL,
    predicate     text NOT NULL,
    object_type   text NOT NULL,
    description   text NOT NULL,
    PRIMARY KEY (collection, subject_type, predicate, object_type)
);
