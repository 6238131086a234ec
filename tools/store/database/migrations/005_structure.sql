-- A document's structure as ingest understood it. tools/document/model.py describes the fields.
-- Documents stored before this have structure_version 0, until tools/ingest/upgrade.py has been through them.

ALTER TABLE gakju.documents
    ADD structure_version  integer NOT NULL DEFAULT 0,
    ADD doubtful_pages     jsonb NOT NULL DEFAULT '{}';  -- why a page may have been misread, by its number

ALTER TABLE gakju.sections
    ADD parent         integer,  -- an ordinal in gakju.sections
    ADD contract       integer,  -- an ordinal in gakju.contracts
    ADD name           text NOT NULL DEFAULT '',
    ADD label          text NOT NULL DEFAULT '',
    ADD number         text[],  -- its unit and its value
    ADD keys           text[] NOT NULL DEFAULT '{}',
    ADD role           text,
    ADD passage_start  integer NOT NULL DEFAULT 0,
    ADD passage_end    integer NOT NULL DEFAULT 0,
    ADD tables         jsonb NOT NULL DEFAULT '[]';

ALTER TABLE gakju.passages ADD clauses bytea NOT NULL DEFAULT '';  -- packed by tools/store/clauses.py

ALTER TABLE gakju.edges ADD to_table boolean NOT NULL DEFAULT false;

CREATE TABLE gakju.contracts (
    document_id    bigint NOT NULL REFERENCES gakju.documents ON DELETE CASCADE,
    ordinal        integer NOT NULL,
    name           text NOT NULL,
    kind           text NOT NULL,
    section_start  integer NOT NULL,
    section_end    integer NOT NULL,
    passage_start  integer NOT NULL,
    passage_end    integer NOT NULL,
    parent         integer,
    is_part        boolean NOT NULL,
    inherits       integer[] NOT NULL,
    carves_out     integer[] NOT NULL,
    PRIMARY KEY (document_id, ordinal)
);

CREATE TABLE gakju.cross_references (
    document_id   bigint NOT NULL REFERENCES gakju.documents ON DELETE CASCADE,
    ordinal       integer NOT NULL,
    section       integer NOT NULL,
    span_start    integer NOT NULL,
    span_end      integer NOT NULL,
    predicate     text NOT NULL,
    target        integer,
    target_start  integer NOT NULL,
    label         text NOT NULL,
    confidence    double precision NOT NULL,
    miss          text,
    to_table      boolean NOT NULL,
    PRIMARY KEY (document_id, section, ordinal)
);
