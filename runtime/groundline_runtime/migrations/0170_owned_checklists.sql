-- A checklist belongs to its owner, and lasts through the versions of its research. The report service writes it.
-- The older table checklist_ticks has no owners. It is only read: its ticks are where a new checklist starts.

CREATE TABLE checklists (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner      text NOT NULL,  -- empty for the local user
    name       text NOT NULL,
    research   text NOT NULL,  -- the same for every version of the research, whatever its answers and data
    report     text NOT NULL REFERENCES reports ON DELETE CASCADE,  -- the version that it was last saved on
    updated_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (owner, name)
);
CREATE INDEX checklists_by_report ON checklists (report);

CREATE TABLE checklist_items (
    checklist bigint NOT NULL REFERENCES checklists ON DELETE CASCADE,
    item      text NOT NULL,
    done      boolean NOT NULL,
    note      text,
    PRIMARY KEY (checklist, item)
);
