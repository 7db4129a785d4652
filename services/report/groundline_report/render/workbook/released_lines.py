"""The formulas of a report made by release 0.1.0. Later reports carry their own.

A name in brackets is another line or an input, and `@` is the use's product. Where a line has several forms, the
first whose names the study has is used.
"""

from collections.abc import Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.site import UseAnalysis
from groundline_report.render.workbook.formulas import NAME

# What its pro forma had no term for.
RELEASED_TERMS = {"schedule.design_months": 0, "schedule.early_share": 0, "permanent.interest_only_months": 0}

_MIX = ("studio", "one_bed", "three_bed", "two_bed")
_AREAS = [f"[revenue.{kind}]*[mix.{kind}.size]" for kind in _MIX]
_RENTS = [f"{area}*[mix.{kind}.rent]" for area, kind in zip(_AREAS, _MIX, strict=True)]
_CONSTRUCTION = "[cost.hard]+[cost.site]+[cost.parking]+[cost.demolition]"
_GROSS = (
    "[revenue.market]+[revenue.affordable_discount]+[revenue.commercial]",
    "[revenue.market]+[revenue.affordable_discount]",
    "[revenue.market]",
)


def _dwellings(*kinds: str) -> str:
    return f"INT([yield.units]*({'+'.join(f'[mix.{kind}.share]' for kind in kinds)})+0.500000001)"


_LINES: dict[str, tuple[str, ...]] = {
    "cost.hard": (
        "[yield.floor_area]*IF([yield.storeys]>=[cost.tall_from],[@.tall_hard_cost],[@.hard_cost])*[cost.location_factor]",
    ),
    "cost.site": (
        "MIN([yield.footprint]*[cost.disturbed_ratio],[site.lot_area])*[cost.site_work_rate]*[cost.location_factor]",
    ),
    "cost.parking": ("[yield.parking_spaces]*[cost.stall_rate]*[cost.location_factor]",),
    "cost.demolition": ("[site.demolition_area]*[cost.demolition_rate]*[cost.location_factor]",),
    "cost.construction": (_CONSTRUCTION,),
    "cost.soft": ("[cost.construction]*[cost.soft_share]",),
    "cost.contingency": ("[cost.construction]*[cost.contingency_share]",),
    "cost.fee": ("([cost.construction]+[cost.soft])*[cost.fee_share]",),
    "cost.total": ("[cost.construction]+[cost.soft]+[cost.contingency]+[cost.fee]",),
    "cost.low": ("[cost.total]*0.7",),
    "cost.high": ("[cost.total]*1.5",),
    "revenue.commercial_area": ("IF([yield.storeys]>1,[yield.footprint]*[commercial.ground_share],0)",),
    "revenue.net_area": (
        "([yield.floor_area]-[revenue.commercial_area])*[@.efficiency]",
        "[yield.floor_area]*[@.efficiency]",
    ),
    "revenue.studio": (_dwellings("studio"),),
    "revenue.one_bed": (_dwellings(*_MIX[:2]) + "-[revenue.studio]",),
    "revenue.three_bed": (_dwellings(*_MIX[:3]) + "-[revenue.studio]-[revenue.one_bed]",),
    "revenue.two_bed": ("[yield.units]-[revenue.studio]-[revenue.one_bed]-[revenue.three_bed]",),
    "revenue.mix_factor": (f"({'+'.join(_RENTS)})/({'+'.join(_AREAS)})",),
    "revenue.market": (
        "[revenue.net_area]*[@.rent]*12*[revenue.mix_factor]",
        "[revenue.net_area]*[@.rent]*12",
        "[revenue.net_area]*[@.sale_price]",
    ),
    "revenue.affordable_units": ("-INT(0.000000001-[yield.units]*[affordable.share])",),
    "revenue.affordable_discount": (
        "-[revenue.affordable_units]*MAX([revenue.market]/[yield.units]-[affordable.rent]*12,0)",
        "-[revenue.affordable_units]*MAX([revenue.market]/[yield.units]-[affordable.sale_price],0)",
    ),
    "revenue.commercial": (
        "[revenue.commercial_area]*[retail.efficiency]*[retail.rent]*12",
        "[revenue.commercial_area]*[retail.efficiency]*[retail.sale_price]",
    ),
    "revenue.gross_rent": _GROSS,
    "revenue.collected": ("[revenue.gross_rent]*(1-[rental.vacancy])",),
    "revenue.expenses": ("[revenue.market]*(1-[rental.vacancy])*[rental.expense_share]",),
    "revenue.noi": ("[revenue.collected]-[revenue.expenses]",),
    "revenue.value": ("MAX([revenue.noi],0)/[rental.exit_cap]", *_GROSS),
}


def released_formulas(values: Mapping[str, Value], use: UseAnalysis) -> dict[str, str]:
    """A line's inputs in the evidence say which of its forms the study used."""
    formulas: dict[str, str] = {}
    known: set[str] = set()
    for id, forms in _LINES.items():
        if value := values.get(f"{use.prefix}.{id}"):
            known |= {id, *value.inputs}
            texts = [form.replace("@", use.product) for form in forms]
            formulas[id] = next(t for t in texts if all(n in known or n.startswith("yield.") for n in NAME.findall(t)))
    return formulas
