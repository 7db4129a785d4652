import csv

import pytest

from groundline_analytics.market.analysis import Market
from groundline_analytics.market.table import LocationTable
from groundline_contracts.businesses import BusinessContent
from groundline_ingest.businesses.reading import read_businesses


@pytest.fixture
def write(tmp_path):
    """Write text, or rows under their headings, to a file."""

    def write(content, name="businesses.csv"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(content)
        return path

    return write


@pytest.fixture(scope="session")
def market_of():
    """A file as the analytics engine sees it once it is ingested."""

    def market_of(path, **options):
        read = read_businesses(path, options)
        content = BusinessContent(table="", rating_scale=read.rating_scale, caveats=read.caveats)
        return Market(LocationTable(read.dataset, content, read.locations))

    return market_of
