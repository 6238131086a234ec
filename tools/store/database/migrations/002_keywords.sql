-- The BM25 index. tools/store/postings.py describes the packed columns.

CREATE TABLE gakju.keyword_indexes (
    document_id  bigint PRIMARY KEY REFERENCES gakju.documents ON DELETE CASCADE,
    version      uuid NOT NULL DEFAULT gen_random_uuid(),  -- processes cache the two columns below under it
    sides        bytea NOT NULL,
    places       jsonb NOT NULL
);

-- One row for each term of each document: a search reads few rows, and a document changes only its own.
CREATE TABLE gakju.postings (
    term         text COLLATE "C" NOT NULL,
    document_id  bigint NOT NULL REFERENCES gakju.keyword_indexes ON DELETE CASCADE,
    entries      bytea NOT NULL
);
-- The table keeps a document's rows together, so a term's are scattered over it. This index has them side by side,
-- entries and all, unless they are too long for it.
CREATE UNIQUE INDEX postings_short ON gakju.postings (term, document_id) INCLUDE (entries) WHERE length(entries) <= 2000;
CREATE UNIQUE INDEX postings_long ON gakju.postings (term, document_id) WHERE length(entries) > 2000;
CREATE INDEX ON gakju.postings (document_id);

-- Every search with vectors asks whether any are missing.
CREATE INDEX passages_lacking_vectors ON gakju.passages (document_id)
WHERE (text_hash_ko IS NOT NULL AND embedding_ko IS NULL) OR (text_hash_en IS NOT NULL AND embedding_en IS NULL);
