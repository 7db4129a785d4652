"""Normalise a table's rows, a batch at a time, and keep count of what could not be read."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.businesses import Status
from groundline_ingest.businesses import words
from groundline_ingest.businesses.columns import Place, each_distinct
from groundline_ingest.businesses.expiry import has_passed
from groundline_ingest.businesses.points import degrees, points
from groundline_ingest.businesses.sic import category_of_sic
from groundline_ingest.tables import Batch, Table, texts
from groundline_ingest.tables.cells import Column
from groundline_jurisdictions.trades.categories import MAKERS, is_producer, trade_served
from groundline_parcels.places import normal_city, normal_zip
from groundline_parcels.sphere import on_earth

_ALSO_MISSING = pa.array(
    ["not listed", "not provided", "not specified", "not applicable", "no data", "tbd", "??", "???", "[]"]
)
_FULL_ADDRESS = (
    r"^(?:(?P<address>.+)[,\n] *)?(?P<city>[^,\n\d][^,\n]*), *(?P<state>[A-Za-z]{2}),? +(?P<zip>\d{5})(?:-\d{4})?"
    r"(?:, *(?:USA?|United States))?$"
)
_EMAIL = r"^(?i:mailto:|https?://)?[^/]*@"
_FLAGS = {"closed": "closed", "temporarily_closed": "temporarily closed", "open": "open"}
# Where columns disagree, the gravest status is believed.
_GRAVEST_FIRST = pa.array([status.value for status in reversed(Status) if status is not Status.UNKNOWN])
_MOST_EXAMPLES = 2000


class RecordReader:
    def __init__(self, places: dict[str, list[Place]], category: str | None, status_is_label: bool = False) -> None:
        self.places = places
        self.category = category
        # The column of statuses also gives the kind of business, as "brewpub" beside "closed".
        self.status_is_label = status_is_label
        # Cells that said something and could not be understood: how many, and their texts, by field.
        self.unread: Counter[str] = Counter()
        self.examples: dict[str, Counter[str]] = defaultdict(Counter)
        self.scales_written: set[float] = set()
        self.empty_lines: list[int] = []

    def read(self, batch: Batch) -> pa.Table:
        """Dates are left as written, since only a whole column settles the order of day and month."""
        text = partial(self._text, batch)
        columns = {
            "name": text("name"),
            **self._address(text),
            **self._categories(batch),
            **self._website(text),
            **self._coordinates(batch),
            "status": self._status(batch),
            "rating": self._parsed("rating", text("rating"), self._rating, pa.float64()),
            "reviews": self._parsed("reviews", text("reviews"), words.reviews_of, pa.float64()),
            "year": self._parsed("year", text("year"), _year, pa.int32()),
            **{field: text(field) for field in ("issued", "renewed", "expires", "collected", "source", "id")},
        }
        said = ("name", "address", "city", "zip", "source_category", "url", "longitude", "rating", "reviews")
        kept = np.logical_or.reduce([np.asarray(pc.is_valid(columns[name])) for name in said])
        self.empty_lines += batch.lines[~kept].tolist()
        if self.category:
            columns["categories"] = pc.fill_null(columns["categories"], self.category)
        if self.status_is_label:
            columns["source_category"] = pc.coalesce(columns["source_category"], pc.utf8_lower(text("status")))
        return pa.table(columns).filter(kept)

    def knows_a_category(self, table: Table) -> bool:
        """Whether a fair share of the table's first rows are in one of our categories."""
        found = self._categories(Batch(table.sample, np.arange(len(table.sample))))["categories"]
        return bool(found.null_count <= 0.7 * len(found))

    def _text(self, batch: Batch, field: str) -> Column:
        return pc.coalesce(*self._each_text(batch, field), pa.nulls(len(batch.lines), pa.string()))

    def _each_text(self, batch: Batch, field: str) -> list[Column]:
        return [_tidy(texts(place.read(batch))) for place in self.places.get(field, ())]

    def note(self, field: str, written: Column, understood: Column) -> None:
        lost = written.filter(pc.and_(pc.is_valid(written), pc.is_null(understood)))
        self.unread[field] += len(lost)
        if len(lost) and len(self.examples[field]) < _MOST_EXAMPLES:
            self.examples[field].update(lost.to_pylist())

    def _parsed(
        self, field: str, written: Column, read: Callable[[str], object], kind: pa.DataType | None = None
    ) -> Column:
        understood = each_distinct(written, read, kind)
        self.note(field, written, understood)
        return understood

    def _rating(self, text: str) -> float | None:
        if scale := words.scale_in(text):
            self.scales_written.add(scale)
        return words.rating_of(text)

    def _address(self, text: Callable[[str], Column]) -> dict[str, Column]:
        parts = {field: text(field) for field in ("address", "city", "state", "zip")}
        # One column may hold the whole address, or all of it from the city on.
        for whole in ("address", "city"):
            if pc.any(pc.match_substring(parts[whole], ",")).as_py():
                full = pc.extract_regex(parts[whole], _FULL_ADDRESS)
                within = {field: texts(pc.struct_field(full, field)) for field in parts}
                own = pc.if_else(pc.is_valid(full), within[whole], parts[whole])
                parts = {field: pc.coalesce(parts[field], within[field]) for field in parts} | {whole: own}
        street = parts["address"]
        if "house_number" in self.places:
            number = pc.replace_substring_regex(text("house_number"), r"\.0$", "")
            after = (text("street_suffix"), text("post_direction"))
            # A file may have the whole address beside its parts.
            is_whole = pc.equal(pc.list_element(pc.split_pattern(street, " "), 0), number)
            joined = _spaced(number, text("street_direction"), street, *after)
            street = pc.if_else(pc.and_not_kleene(pc.is_valid(street), pc.fill_null(is_whole, False)), joined, street)
        if "unit" in self.places:
            street = pc.if_else(pc.is_valid(street), _spaced(street, text("unit")), None)
        return {
            "address": street,
            "city": each_distinct(parts["city"], normal_city),
            "state": each_distinct(parts["state"], lambda state: state.upper().removeprefix("US-")),
            "zip": self._parsed("zip", pc.replace_substring_regex(parts["zip"], r"^(\d{5})-\d{4}$", r"\1"), _zip),
            "country": each_distinct(text("country"), words.country_of),
        }

    def _categories(self, batch: Batch) -> dict[str, Column]:
        """Each row takes its category from the first column that tells it."""
        text = partial(self._text, batch)
        own = self._each_text(batch, "category")
        shop = each_distinct(text("shop"), lambda kind: f"{kind} shop")
        labels = [each_distinct(column, words.plain_label) for column in (*own, shop, text("former_use"))]
        naics = each_distinct(text("naics"), lambda code: code.removesuffix(".0"))
        path = each_distinct(text("category_path"), lambda hierarchy: words.path_of(words.plain_label(hierarchy)))
        # A code is surer than words. What a place used to be counts only where nothing says what it is.
        present = pc.coalesce(*labels[:-1])
        sources = [naics, path, *labels[:-1], pc.if_else(pc.is_null(present), labels[-1], None)]
        told = [each_distinct(column, _category_or_none_of_ours) for column in sources]
        telling = (pc.if_else(pc.equal(ids, words.ANY_RETAIL), None, ids) for ids in told[1:])
        worded = pc.coalesce(*telling, *told)
        # Under the broad heading "Wholesale", a bakery is no shop. A brewery is a maker anyway.
        is_maker = pc.is_in(worded, pa.array(MAKERS))
        produces = (pc.if_else(pc.and_not(pc.equal(ids, ""), is_maker), ids, None) for ids in told[2:])
        for label in labels[:-1]:
            # Under the broad heading "Restaurants", a "Restaurant supply" is none.
            serves_it = pc.fill_null(pc.equal(each_distinct(label, trade_served), worded), False)
            worded = pc.if_else(serves_it, "", worded)
        found = pc.coalesce(told[0], each_distinct(text("sic"), category_of_sic), *produces, worded)
        return {
            "categories": pc.if_else(pc.equal(found, ""), None, found),
            "source_category": pc.coalesce(*labels, naics, text("sic")),
        }

    def _website(self, text: Callable[[str], Column]) -> dict[str, Column]:
        written = text("website")
        is_url = pc.and_not(pc.match_substring_regex(written, words.URL), pc.match_substring_regex(written, _EMAIL))
        worded = self._parsed("website", pc.if_else(is_url, None, written), words.website_of)
        stated = self._parsed("has_website", text("has_website"), words.website_of)
        denied = each_distinct(
            text("no_website"), lambda flag: {True: "no", False: "yes", None: None}[words.truth_of(flag)]
        )
        status = pc.coalesce(pc.if_else(is_url, "yes", worded), stated, denied, "unknown")
        return {"website": status, "url": pc.if_else(is_url, written, None)}

    def _status(self, batch: Batch) -> Column:
        text = partial(self._text, batch)
        heading = pc.fill_null(text("status_heading"), "")
        headed = (pc.binary_join_element_wise(cells, heading, "\n") for cells in self._each_text(batch, "status"))
        understood = [each_distinct(pairs, lambda pair: words.status_of(*pair.split("\n"))) for pairs in headed]
        said = [pc.coalesce(*understood, pa.nulls(len(batch), pa.string()))]
        self.note("status", text("status"), said[0])
        for field in self.places.keys() & _FLAGS.keys():
            said.append(self._parsed(field, text(field), partial(words.status_of, heading=_FLAGS[field])))
        ended = each_distinct(text("date_closed"), has_passed, pa.bool_())
        ended = pc.or_kleene(ended, pc.match_substring_regex(text("flags"), r"(?i)\b(closed|doesnt_exist)\b"))
        if "former_use" in self.places:
            disused = pc.and_(pc.is_valid(text("former_use")), pc.is_null(pc.coalesce(text("category"), text("shop"))))
            ended = pc.or_kleene(ended, disused)
        said.append(pc.if_else(ended, Status.CLOSED.value, pa.scalar(None, pa.string())))
        gravest = pc.min_element_wise(*(pc.index_in(column, _GRAVEST_FIRST) for column in said))
        return pc.fill_null(_GRAVEST_FIRST.take(gravest), Status.UNKNOWN.value)

    def _coordinates(self, batch: Batch) -> dict[str, Column]:
        x = y = np.full(len(batch.lines), np.nan)
        for east, north in zip(self.places.get("longitude", ()), self.places.get("latitude", ()), strict=False):
            x, y = np.where(np.isnan(x + y), [degrees(east.read(batch)), degrees(north.read(batch))], [x, y])
        for place in self.places.get("point", ()):
            x, y = np.where(np.isnan(x + y), points(place.read(batch)), [x, y])
        valid = on_earth(x, y)
        self.unread["coordinates"] += int(np.count_nonzero(~valid & ~np.isnan(x + y)))
        # Seven decimals is a centimetre. A spreadsheet drops the digits far beyond it.
        return {name: pa.array(np.round(v, 7) + 0.0, mask=~valid) for name, v in (("longitude", x), ("latitude", y))}


def _category_or_none_of_ours(label: str) -> str | None:
    """A wholesaler gives "", so that a broader column cannot make a shop of it."""
    return words.categories_of(label) or ("" if is_producer(label) else None)


def _spaced(*parts: Column) -> Column:
    return _tidy(pc.utf8_trim_whitespace(pc.binary_join_element_wise(*parts, " ", null_handling="replace")))


def _tidy(column: Column) -> Column:
    odd = r"[\s\p{Z}]{2,}|[\x00-\x1f\x{a0}]"
    if pc.any(pc.match_substring_regex(column, odd)).as_py():
        column = pc.replace_substring_regex(pc.replace_substring_regex(column, r",? *\r?\n", ", "), odd, " ")
    return pc.if_else(pc.is_in(pc.ascii_lower(column), _ALSO_MISSING), None, column)


def _zip(text: str) -> str | None:
    return text if len(text) == 5 and text.isascii() and text.isdecimal() and text != "00000" else normal_zip(text)


def _year(text: str) -> int | None:
    return int(match[0]) if (match := re.search(r"(19|20)\d\d", text.replace(",", ""))) else None
