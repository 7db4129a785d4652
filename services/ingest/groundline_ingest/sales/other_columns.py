"""A file's other columns describe the property too, unless they name people or give the price away."""

import numpy as np
import pyarrow as pa

from groundline_contracts.errors import InputError
from groundline_ingest.sales.reading import Floats, Records, SalesReader
from groundline_ingest.tables import words
from groundline_ingest.tables.headings import terms

# A heading that has one of these words, or a word that begins or ends with one of these stems.
_WORDS = (
    "id no num nbr number row order index unnamed column fid objectid book page url x y lat lon dom fee av val ppsf psf"
)
_STEMS = (
    "price sale sold amount amt value assess apprais tax stamp loan mortgage ratio estimate predict cost rent "
    "date buyer seller owner grant name agent broker phone mail address street zip notice note remark comment"
)
_MOST_LABELS = 60
_MOST_COLUMNS = 80
# No honest description of a property follows its price, or its price a square foot, this closely.
_ECHO = 0.95


def add_other_columns(reader: SalesReader, found: Records) -> list[str]:
    """Adds each as `other.NAME`, and returns the headings of those that were added."""
    added: list[str] = []
    for heading in sorted(reader.unused(), key=lambda h: (words(h), h)):
        name = "other." + "".join(words(heading))
        taken = name in found.numbers or name in found.labels
        if taken or _barred(heading) or pa.types.is_nested(reader.rows[heading].type) or len(added) == _MOST_COLUMNS:
            continue
        try:
            reader.add_characteristic(found, name, heading)
        except InputError as error:
            reader.warnings.append(error.as_warning("The column is not used."))
            continue
        if name in found.labels:
            usable = 1 < len(set(found.labels[name]) - {None}) <= min(_MOST_LABELS, len(found.lines) / 5)
        elif _echoes_price(found.numbers[name], found):
            usable = False
            reader.warnings.append(
                f"Column {heading!r} follows the price too closely to describe a property, and is not used."
            )
        else:
            usable = len(np.unique(found.numbers[name][np.isfinite(found.numbers[name])])) > 1
        if usable:
            added.append(heading)
        else:
            found.labels.pop(name, None)
            found.numbers.pop(name, None)
    return added


def _barred(heading: str) -> bool:
    stems = tuple(_STEMS.split())
    said = (*words(heading), *terms(heading, frozenset(stems)))
    return not said or any(word in _WORDS.split() or word.startswith(stems) or word.endswith(stems) for word in said)


def _echoes_price(values: Floats, found: Records) -> bool:
    divisors = [
        found.numbers[name] for name in ("building_area", "lot_area", "assessed_total") if name in found.numbers
    ]
    for target in (found.prices, *(found.prices / divisor for divisor in divisors)):
        both = np.isfinite(values) & (target > 0)
        ranks = [np.unique(column[both], return_inverse=True)[1] for column in (values, target)]
        if (
            both.sum() >= 10
            and all(rank.any() for rank in ranks)
            and abs(np.corrcoef(np.array(ranks, float)).item(1)) > _ECHO
        ):
            return True
    return False
