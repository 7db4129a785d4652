"""A bundle's own figures for money, such as its tax rate, fees and cost factor."""

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.finance import LocalFigure
from groundline_jurisdictions.bundle.schema import Manifest
from groundline_jurisdictions.bundle.yaml_reader import Reader

# A price or a bid belongs to one lot, and never to a whole city.
_OF_ONE_LOT = ("land.price", "cost.bid", "site.demolition_area")


def local_money(reader: Reader, manifest: Manifest) -> dict[str, LocalFigure]:
    allowed = [
        name
        for name, each in CATALOGUE.items()
        if each.topic in ("cost", "market") and each.form in ("number", "whole") and name not in _OF_ONE_LOT
    ]
    for name, figure in manifest.money.items():
        if name not in allowed:
            reader.mistake(manifest, "money", f"{name} is no figure that a place can set.{did_you_mean(name, allowed)}")
            continue
        try:
            CATALOGUE[name].parse(figure.value)
        except InputError as error:
            reader.mistake(manifest, "money", str(error))
    return manifest.money
