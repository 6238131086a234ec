-- Conversations themselves are LangGraph checkpoints, in tables that LangGraph makes and migrates.

-- The conversations held through /api/ask, for the page to list.
CREATE TABLE gakju.threads (
    thread_id   uuid PRIMARY KEY,
    collection  text NOT NULL,
    title       text NOT NULL,
    busy_until  timestamptz,  -- a lease that the server renews while it answers, so a crash frees the thread
    updated_at  timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON gakju.threads (collection, updated_at DESC);

-- It copies the question and the answer, so that it can be read without the thread.
CREATE TABLE gakju.feedback (
    thread_id   text NOT NULL,
    message_id  text NOT NULL,
    helpful     boolean NOT NULL,
    comment     text NOT NULL,
    collection  text NOT NULL,
    question    text NOT NULL,
    filter      jsonb NOT NULL,
    answer      text NOT NULL,
    citations   jsonb NOT NULL,
    updated_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (thread_id, message_id)
);
