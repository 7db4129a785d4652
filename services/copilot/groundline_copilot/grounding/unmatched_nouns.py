"""Words beside a figure that its value does not account for, as "garage" in "the garage costs $2.1M".

The things that a true number can be wrongly said of are endless, so it is the harmless words that are listed.
"""

from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.context import NEARBY, Context
from groundline_copilot.grounding.quantities import Quantity
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.units import COUNTS


def unmatched_noun(amount: Amount, quantity: Quantity, context: Context, study_index: StudyIndex) -> str | None:
    """A slight word is let by where the quantity is plainly named: "the buildable area dwindles to"."""
    words = [word for word in context.unusual if word.term not in quantity.naming.vocabulary]
    if words and _is_named(amount, quantity, context):
        words = [word for word in words if not word.is_slight]
    words = [word for word in words if word.term not in study_index.use_terms]
    for dimension in context.company if words else ():
        theirs = study_index.vocabulary(dimension)
        words = [word for word in words if word.term not in theirs]
    return words[0].text if words else None


def _is_named(amount: Amount, quantity: Quantity, context: Context) -> bool:
    if amount.unit and amount.unit.dimension in COUNTS:
        return True
    near = {term for term, distance in context.distances.items() if distance < NEARBY}
    return any(not weak and name <= near for name, weak in quantity.naming.names.items())
