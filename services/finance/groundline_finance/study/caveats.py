"""What a reader must know of the price, the rents and the sale prices behind a verdict."""

from collections.abc import Iterator, Mapping

from groundline_contracts.evidence import Evidence
from groundline_contracts.figures import format_value
from groundline_contracts.hints import to_load, to_set
from groundline_contracts.site import Flag
from groundline_finance.estimates.revenue import driver_of
from groundline_finance.local.market import Source, is_dated
from groundline_finance.pro_forma.batch import leaves_of
from groundline_finance.study.figures import UseFigures


class Caveats:
    def __init__(self, scheme: UseFigures, revenue_basis: str | None, sources: Mapping[str, Source]) -> None:
        self.scheme = scheme
        self.evidence = scheme.evidence
        self.placeholder = revenue_basis == "placeholder"
        self.revenue = "rents" if scheme.recipe.rental else "sale prices"
        self.sources = [sources[name] for name in leaves_of(scheme.recipe, scheme.choices) if name in sources]
        self.this_year = int(scheme.choices.number("market.year"))
        years = [source.year for source in self.sources if source.year]
        self.revenue_year = self._if_dated(min(years, default=None))
        # The restricted rent or price, where the scheme has affordable dwellings and nobody has said what that is.
        limit = "affordable.rent" if scheme.recipe.rental else "affordable.sale_price"
        given_up = self.evidence.values.get("revenue.affordable_discount")
        is_assumed = given_up and given_up.value and limit not in scheme.choices.chosen
        self.assumed_limit = limit if is_assumed and not self.placeholder else None
        self.price_year = self._if_dated(_year_of_price(self.evidence))

    def _if_dated(self, year: int | None) -> int | None:
        return year if is_dated(year, self.scheme.choices) else None

    def price_words(self) -> str:
        basis = self.evidence["deal.price_basis"].value
        if basis == "as_is":
            return f"the as-is value in {self.price_year}" if self.price_year else "the as-is value"
        return str(self.evidence["deal.standing_value"].formula) if basis == "assessment" else "your price"

    def revenue_words(self) -> list[str]:
        words = [f"placeholder {self.revenue}"] if self.placeholder else []
        if any(source.dataset.invented for source in self.sources):
            words.append(f"invented {self.revenue}")
        elif self.revenue_year:
            words.append(f"{self.revenue} of {self.revenue_year}")
        if self.assumed_limit:
            words.append(f"assumed affordable {self.revenue}")
        return words

    def flags(self) -> Iterator[Flag]:
        if self.placeholder:
            rental = self.scheme.recipe.rental
            driver = driver_of(self.scheme.recipe)
            hints = (
                to_load("rents" if rental else "sales"),
                *([to_set(driver)] if driver in self.scheme.choices.catalogue else []),
            )
            message = f"The {self.revenue} are placeholders, which say nothing of this place."
            yield Flag(code="placeholder_revenue", message=message, hints=hints)
        if self.assumed_limit:
            limit = format_value(self.evidence[self.assumed_limit])
            message = f"The affordable dwellings are taken to fetch {limit}, which is not this place's own limit."
            yield Flag(code="assumed_limit", message=message, hints=(to_set(self.assumed_limit),))
        if self.revenue_year:
            message = f"The {self.revenue} are of {self.revenue_year} and the costs of {self.this_year}, with no growth between."
            yield Flag(code="dated", message=message)
        if assumed := next(filter(None, (source.assumed_zip for source in self.sources)), None):
            message = (
                f"The rents are those of ZIP {assumed}, whose centre is nearest. The lot's own ZIP is not on record."
            )
            yield Flag(code="assumed_zip", message=message, hints=(to_set("site.zip"),))
        yield from self._price_flags()
        standing = self.evidence.values.get("site.building_area")
        cleared = self.evidence.values.get("site.demolition_area")
        if (
            standing
            and standing.value
            and cleared
            and cleared.chosen_by == "default"
            and not self.scheme.recipe.laid_out
        ):
            message = f"The record shows {format_value(standing)} standing, and its demolition is not priced."
            yield Flag(code="demolition", message=message, hints=(to_set("site.demolition_area"),))

    def _price_flags(self) -> Iterator[Flag]:
        basis, hints = self.evidence["deal.price_basis"].value, (to_set("land.price"),)
        if self.price_year:
            rests_on = "sales" if basis == "as_is" else "an assessment"
            message = f"The price rests on {rests_on} of {self.price_year}, so it may be far from today's."
            yield Flag(code="dated", message=message, hints=hints)
        elif basis == "assessment" and "land.assessment_year" not in self.evidence:
            message = "The price rests on an assessment whose year is not on record, so it may be far from today's."
            yield Flag(code="dated", message=message, hints=hints)


def _year_of_price(evidence: Evidence) -> int | None:
    dated_by = {"as_is": "valuation.date", "assessment": "land.assessment_year"}.get(
        str(evidence["deal.price_basis"].value)
    )
    return int(str(evidence[dated_by].value)[:4]) if dated_by and dated_by in evidence else None
