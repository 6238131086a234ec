-- A row of postings now holds several terms. Most terms occur once or twice in a document, and a row and an index entry
-- of their own took ten times the room of what they held. tools/store/index/postings.py has the same hash.

CREATE TABLE gakju.buckets (
    bucket       smallint NOT NULL,
    document_id  bigint NOT NULL,
    terms        text[] COLLATE "C" NOT NULL,
    entries      bytea[] NOT NULL  -- of each of the terms
) WITH (toast_tuple_target = 8160);
-- A search wants one term of a row, and should not have to expand the others.
ALTER TABLE gakju.buckets ALTER terms SET STORAGE EXTERNAL, ALTER entries SET STORAGE EXTERNAL;

INSERT INTO gakju.buckets
SELECT (get_byte(hash, 0) * 256 + get_byte(hash, 1)) % 1024, document_id, array_agg(term), array_agg(entries)
FROM gakju.postings, sha256(convert_to(term, 'UTF8')) hash
GROUP BY 1, 2;

DROP TABLE gakju.postings;
ALTER TABLE gakju.buckets RENAME TO postings;
ALTER TABLE gakju.postings
    ADD PRIMARY KEY (bucket, document_id),
    ADD FOREIGN KEY (document_id) REFERENCES gakju.keyword_indexes ON DELETE CASCADE;
CREATE INDEX ON gakju.postings (document_id);
