-- Whose document it is, and of which product. title and effective_date, like the first three here, are what is shown:
-- what ingest found, under what a user has set.

ALTER TABLE gakju.documents
    ADD issuer       text NOT NULL DEFAULT '',
    ADD aliases      text[] NOT NULL DEFAULT '{}',
    ADD product_id   text NOT NULL DEFAULT '',
    ADD found        jsonb NOT NULL DEFAULT '{}',  -- the Identity that ingest found
    ADD edits        jsonb NOT NULL DEFAULT '{}',  -- the fields that a user has set
    -- What tools/structure/identity/editions.py tells editions by.
    ADD product_key  text NOT NULL DEFAULT '',
    ADD sketch       integer[] NOT NULL DEFAULT '{}';

UPDATE gakju.documents
SET product_id = doc_id, found = jsonb_build_object('title', title, 'effective_date', effective_date);

CREATE INDEX ON gakju.documents (collection, product_id);
CREATE INDEX ON gakju.documents USING hash (product_key);
