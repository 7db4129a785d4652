-- Each question to the copilot, with its answer and what the gate refused. The copilot service writes it.

CREATE TABLE conversation_turns (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    client          text NOT NULL,
    conversation_id text NOT NULL,
    question        text NOT NULL,
    -- JSON: the whole `Answer`, and what the next turn starts from.
    answer          bytea NOT NULL,
    memory          bytea NOT NULL,
    mode            text NOT NULL,
    blocked         integer NOT NULL,
    fallback        text,
    asked_at        timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON conversation_turns (client, conversation_id, id);
