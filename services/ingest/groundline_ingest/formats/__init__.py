"""One module a format, named as `IngestRequest.format` names it, with `ingest(source, stores) -> Ingested`."""
