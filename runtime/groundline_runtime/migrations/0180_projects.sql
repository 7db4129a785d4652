-- Users' projects. The gateway service writes these tables.

CREATE TABLE projects (
    project_id text PRIMARY KEY,
    owner      text NOT NULL,  -- a key's id
    name       text NOT NULL,
    kind       text NOT NULL CHECK (kind IN ('site', 'market')),
    notes      text NOT NULL,
    shared     boolean NOT NULL DEFAULT false,
    updated_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE project_scenarios (
    scenario_id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id  text NOT NULL REFERENCES projects ON DELETE CASCADE,
    name        text NOT NULL,
    report      text NOT NULL REFERENCES reports ON DELETE CASCADE,
    saved_at    timestamptz NOT NULL DEFAULT now(),
    UNIQUE (project_id, name)
);
CREATE INDEX scenarios_by_report ON project_scenarios (report);
