-- API keys, as hashes. The gateway service writes them, and so does `groundline key` on its behalf.

CREATE TABLE api_keys (
    key_id     text PRIMARY KEY,
    sha256     text NOT NULL UNIQUE,
    name       text NOT NULL,
    scope      text NOT NULL CHECK (scope IN ('read', 'write', 'admin')),
    rate       double precision,  -- requests a second; null takes the gateway's setting
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
