-- What a user has done of a research report's requirements. The report service writes it.
-- It lies apart from the report, which never changes.

CREATE TABLE checklist_ticks (
    report     text NOT NULL REFERENCES reports,
    item       text NOT NULL,
    done       boolean NOT NULL,
    note       text,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (report, item)
);
