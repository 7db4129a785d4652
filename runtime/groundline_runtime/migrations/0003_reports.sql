-- The index of reports in the object store. The report service writes it.

CREATE TABLE reports (
    sha256       text PRIMARY KEY,
    kind         text NOT NULL,
    title        text NOT NULL,
    confidence   text NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE report_artifacts (
    report    text NOT NULL REFERENCES reports,
    extension text NOT NULL,
    sha256    text NOT NULL,
    PRIMARY KEY (report, extension)
);
