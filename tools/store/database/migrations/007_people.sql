-- Keys, the owners of threads, and the audit trail.

-- A revoked key keeps its row, so that revoking the last one does not open the server.
CREATE TABLE gakju.keys (
    name         text PRIMARY KEY,
    token_hash   bytea UNIQUE,  -- NULL once it is revoked
    role         text,  -- NULL for a user of the OIDC issuer, who has a row only to be revoked
    collections  text[],  -- NULL for all
    created_at   timestamptz NOT NULL DEFAULT now(),
    revoked_at   timestamptz
);

-- Each user's questions in the minute that began at `since`, on all instances.
CREATE TABLE gakju.question_counts (
    user_name  text PRIMARY KEY,
    since      timestamptz NOT NULL DEFAULT now(),
    questions  integer NOT NULL DEFAULT 1
);

-- Every door's threads share LangGraph's checkpoints, so all have a row now. Only those of /api/ask have a title.
ALTER TABLE gakju.threads
    ALTER thread_id TYPE text,
    ALTER collection DROP NOT NULL,
    ALTER title DROP NOT NULL,
    ADD owner text NOT NULL DEFAULT 'gakju',
    ADD deleted_at timestamptz;  -- the row stays a day, for servers that still list the thread or run in it
CREATE INDEX ON gakju.threads (owner, collection, updated_at DESC) WHERE title IS NOT NULL;
CREATE INDEX ON gakju.threads (deleted_at) WHERE deleted_at IS NOT NULL;

DO $$ BEGIN
    IF to_regclass('checkpoints') IS NOT NULL THEN
        INSERT INTO gakju.threads AS t (thread_id, updated_at)
        SELECT thread_id, max((checkpoint->>'ts')::timestamptz) FROM checkpoints GROUP BY thread_id
        ON CONFLICT (thread_id) DO UPDATE SET updated_at = greatest(t.updated_at, excluded.updated_at);
    END IF;
END $$;

CREATE TABLE gakju.audit (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at             timestamptz NOT NULL DEFAULT clock_timestamp(),
    user_name      text NOT NULL,
    action         text NOT NULL,
    collection     text,
    details        jsonb NOT NULL DEFAULT '{}',

    question       text,  -- the only column with a user's words; erased with its thread, or when it is old
    thread_id      text,
    run_id         text UNIQUE,
    status         text,  -- NULL while a question is being answered, and if it was stopped
    input_tokens   integer,
    output_tokens  integer
);
CREATE INDEX ON gakju.audit (at);
CREATE INDEX ON gakju.audit (user_name, at);
CREATE INDEX ON gakju.audit (thread_id) WHERE question IS NOT NULL;
CREATE INDEX ON gakju.audit (at) WHERE question IS NOT NULL;
