"""What decides which lines an estimate has. Schemes with the same recipe are priced together."""

from typing import Literal, NamedTuple

from groundline_contracts.products import Product
from groundline_contracts.schemes import Construction, Option
from groundline_finance.estimates.deal_choices import DealChoices

Rise = Literal["low_rise", "mid_rise", "high_rise"]

RISES: dict[str, Rise] = {Construction.IIIA: "mid_rise", Construction.IB: "high_rise", Construction.IA: "high_rise"}
# These leave the standing building as it is, so they can pay for it as well as for the land under the new work.
KEEPING = (Option.KEEP, Option.ACCESSORY, Option.ADD, Option.SPLIT)


class Recipe(NamedTuple):
    product: Product
    option: Option
    rise: Rise
    # The scheme's quantities that are above zero, and the local figures that are known. An estimate reads no others,
    # so a report lists no rate for parking that is not built.
    has: frozenset[str]
    rental: bool
    # Of a dwelling that is not one of a mix of flats.
    bedrooms: int
    # These three are as in `DealChoices`.
    chosen: frozenset[str]
    dollar_rents: frozenset[str]
    has_local_cost_factor: bool

    @classmethod
    def of(cls, product: Product, option: Option, rise: Rise, has: frozenset[str], choices: DealChoices) -> "Recipe":
        # A dwelling that is added to someone's building or garden cannot be sold apart from it.
        rental = option in (Option.ACCESSORY, Option.ADD) or choices.peek(f"{product}.tenure") == "rental"
        bedrooms = int(choices.number(f"{product}.bedrooms")) if product.residential else 0
        # Where these are zero, the lines that they would bring are left out.
        unused = {name for name in ("affordable.share", "commercial.ground_share") if not choices.peek(name)}
        chosen = choices.chosen - unused
        return cls(
            product, option, rise, has, rental, bedrooms, chosen, choices.dollar_rents, choices.has_local_cost_factor
        )

    @property
    def laid_out(self) -> bool:
        """Otherwise all that is known of it is the yield: its floor area, footprint, dwellings and stalls."""
        return "net_area" in self.has

    @property
    def keeps_building(self) -> bool:
        return self.option in KEEPING

    @property
    def shop_area(self) -> str | None:
        """The name of the net area of any shops beneath dwellings."""
        if self.laid_out:
            return "shop_area" if "shop_area" in self.has else None
        wanted = self.product is Product.APARTMENT and "commercial.ground_share" in self.chosen
        return "revenue.shop_area" if wanted else None
