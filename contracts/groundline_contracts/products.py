"""The kinds of building that a use can be modelled and priced as."""

from enum import StrEnum


class Product(StrEnum):
    HOUSE = "house"
    TOWNHOUSE = "townhouse"
    APARTMENT = "apartment"
    RETAIL = "retail"
    OFFICE = "office"

    @property
    def residential(self) -> bool:
        return self not in (Product.RETAIL, Product.OFFICE)
