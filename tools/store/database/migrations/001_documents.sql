-- Documents, and the sections and passages cut from them. Deleting a document deletes all that came from it.

-- A replaced document gets a new id, so a (document_id, ordinal) key never comes to mean other text.
CREATE TABLE gakju.documents (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection      text NOT NULL,
    doc_id          text NOT NULL,
    source          text NOT NULL,
    title           text NOT NULL,
    effective_date  date,
    page_labels     text[] NOT NULL,  -- the printed label of each page of a PDF, or NULL

    -- What decides whether a file has to be read again.
    origin          text,  -- the path it was read from; an upload has none
    content_hash    bytea NOT NULL,
    index_version   integer NOT NULL,
    read_options    jsonb NOT NULL,

    -- Summaries of its passages, which the planner reads for every question.
    page_count      integer NOT NULL,
    passage_count   integer NOT NULL,
    categories      text[] NOT NULL,
    entity_types    text[] NOT NULL,
    record_sources  text[] NOT NULL,

    created_at      timestamptz NOT NULL DEFAULT now(),
    updated_at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (collection, doc_id),
    UNIQUE (collection, source),
    UNIQUE (collection, origin)
);

CREATE TABLE gakju.originals (
    document_id  bigint PRIMARY KEY REFERENCES gakju.documents ON DELETE CASCADE,
    content      bytea NOT NULL
);
-- PDFs are compressed already.
ALTER TABLE gakju.originals ALTER content SET STORAGE EXTERNAL;

CREATE TABLE gakju.sections (
    document_id  bigint NOT NULL REFERENCES gakju.documents ON DELETE CASCADE,
    ordinal      integer NOT NULL,
    path         text[] NOT NULL,
    scope        text[] NOT NULL,
    kind         text NOT NULL,
    level_1      text NOT NULL,
    level_2      text NOT NULL,
    level_3      text NOT NULL,
    kwan         text NOT NULL,
    jo           text NOT NULL,
    page_start   integer NOT NULL,
    page_end     integer NOT NULL,
    text         text NOT NULL,
    lines        bytea NOT NULL,  -- packed by tools/store/packing.py
    figures      jsonb NOT NULL,
    has_table    boolean NOT NULL,
    PRIMARY KEY (document_id, ordinal)
);

CREATE TABLE gakju.passages (
    document_id         bigint NOT NULL REFERENCES gakju.documents ON DELETE CASCADE,
    ordinal             integer NOT NULL,
    chunk_id            text NOT NULL UNIQUE,
    collection          text NOT NULL,  -- its document's, so that a vector search needs no join
    source              text NOT NULL,  -- its document's, unless a record named its own
    record_id           text,
    section             integer,  -- an ordinal in gakju.sections
    path                text[] NOT NULL,
    page                integer,
    page_end            integer,
    lines               bytea NOT NULL,
    figure              jsonb,  -- the box to cut from the original to get its image

    category            text NOT NULL,
    page_content        text NOT NULL,
    translation_text    text NOT NULL,
    contextualize_text  text NOT NULL,
    caption             text NOT NULL,
    entity              jsonb,
    image_path          text NOT NULL,
    human_feedback      text NOT NULL,
    extra               jsonb NOT NULL,

    -- The model's reply is kept as it arrives, and copied to the columns above together with the keyword index.
    enrichment          jsonb,
    enriched            boolean NOT NULL DEFAULT false,

    -- A side with a hash and no embedding is waiting for one. The first embedding stored sets the columns' width.
    text_hash_ko        bytea,
    text_hash_en        bytea,
    embedding_ko        halfvec,
    embedding_en        halfvec,

    created_at          timestamptz NOT NULL DEFAULT now(),
    updated_at          timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (document_id, ordinal)
);

-- The model that made every vector in gakju.passages: one row, or none before the first embedding.
CREATE TABLE gakju.embedding_model (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    model     text NOT NULL,
    width     integer NOT NULL CHECK (width > 0)
);

CREATE TABLE gakju.embedding_cache (
    text_hash  bytea NOT NULL,
    model      text NOT NULL,
    embedding  halfvec NOT NULL,
    PRIMARY KEY (text_hash, model)
);
