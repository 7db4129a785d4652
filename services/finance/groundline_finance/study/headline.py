"""The figures that every study has, restated from its headline use under plain ids."""

from groundline_contracts.evidence import Evidence, Result, Unknown
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.site import SiteAnalysis, UseAnalysis, UseStatus
from groundline_finance.engines import COST, PRO_FORMA

_FORMULA = "the headline use's figure"
_YIELD = (
    *("units", "floor_area", "footprint", "storeys", "parking_spaces", "max_footprint", "max_floor_area"),
    *("binding_constraint", "next_constraint", "relaxation_gain", "storey_gain"),
)
_WHERE_THE_RULES_GIVE_THEM = ("accessory_units", "commercial_area", "units_by_permit")
_MONEY = ("cost.", "revenue.", "funding.", "returns.", "land.", "expense.", "schedule.")


def record_headline(evidence: Evidence, use: UseAnalysis) -> None:
    evidence.restate("envelope.area", evidence[f"{use.prefix}.envelope_area"], _FORMULA)
    for name in _YIELD:
        evidence.restate(f"yield.{name}", evidence[f"{use.prefix}.{name}"], _FORMULA)
    for name in _WHERE_THE_RULES_GIVE_THEM:
        if figure := evidence.values.get(f"{use.prefix}.{name}"):
            evidence.restate(f"yield.{name}", figure, _FORMULA)
    money = tuple(f"{use.prefix}.{kind}" for kind in _MONEY)
    for id in [id for id in evidence.values if id.startswith(money)]:
        evidence.restate(id.removeprefix(f"{use.prefix}."), evidence[id], _FORMULA)


def conditional_uses(site: SiteAnalysis) -> list[UseAnalysis]:
    """The uses that fit if something unknown is true."""
    return [use for use in site.uses if use.status is UseStatus.CONDITIONAL and use.buildable]


def record_no_scheme(evidence: Evidence, site: SiteAnalysis) -> FinanceAnalysis:
    """The headline where nothing can be built, or nothing is known."""
    permitted = [use for use in site.uses if use.status is UseStatus.PERMITTED and use.standards]
    nearest = next(iter(permitted), None)
    if allowed := [use for use in permitted if use.buildable]:
        nearest = _largest(evidence, allowed)
        record_headline(evidence, nearest)
        reason = f"The rules allow a building, but no new scheme fits. {site.shortfalls.get(nearest.id, '')}".strip()
    elif conditional := conditional_uses(site):
        # The figures of a conditional use are the lenient end, and are not those of any permitted one.
        nearest = None
        reason = _record_conditional(evidence, _largest(evidence, conditional))
    elif nearest:
        record_headline(evidence, nearest)
        known = evidence["yield.units"].value is not None
        reason = f"No permitted use fits. {nearest.name}: {nearest.reason}" if known else str(nearest.reason)
    else:
        reason = _record_no_permitted_use(evidence, site)
    by_permit = [use for use in site.uses if use.status is UseStatus.SPECIAL_PERMIT and use.buildable]
    if by_permit and not allowed:
        reason += f" With a special permit this would fit: {_largest(evidence, by_permit).name}."
    hints = tuple(dict.fromkeys(hint for use in site.uses if not allowed and _is_open(use) for hint in use.hints))
    units, nothing = [evidence["yield.units"]], Unknown(reason, hints)
    evidence.of(COST).derive("cost.total", "Cost, without land or interest", "USD", "no scheme", units, nothing)
    evidence.derive("returns.irr", "Equity IRR, a year", "fraction", "no scheme", units, nothing)
    evidence.derive("land.residual_value", "Residual land value", "USD", "no scheme", units, nothing)
    return FinanceAnalysis(headline_use=nearest.id if nearest else None, verdict=reason)


def _is_open(use: UseAnalysis) -> bool:
    """Whether what the use waits on could give the lot a scheme."""
    return use.status in (UseStatus.PERMITTED, UseStatus.CONDITIONAL) or use.buildable


def _largest(evidence: Evidence, uses: list[UseAnalysis]) -> UseAnalysis:
    return max(uses, key=lambda use: evidence[f"{use.prefix}.units"].number)


def _record_conditional(evidence: Evidence, use: UseAnalysis) -> str:
    """Nothing is sure by right, so the strict end is nothing, and the conditional use is the lenient one."""
    reason = f"Nothing is permitted outright. {use.name} is conditional: {use.reason or 'see its status'}"
    evidence.restate("envelope.area", evidence[f"{use.prefix}.envelope_area"], "the conditional use's figure")
    counted = evidence.of(PRO_FORMA._replace(topic="yield"))
    for name, nothing in (("units", 0), ("floor_area", 0.0)):
        lenient = evidence[f"{use.prefix}.{name}"]
        formula = "none, until the condition is known to be met"
        counted.derive(
            f"yield.{name}",
            lenient.label,
            lenient.unit,
            formula,
            [lenient],
            nothing,
            lenient=lenient.value,
            note=reason,
            hints=use.hints,
        )
    return reason


def _record_bare_envelope(evidence: Evidence, why_unknown: Result | None) -> None:
    if "any_use.envelope_area" in evidence and why_unknown is None:
        evidence.restate("envelope.area", evidence["any_use.envelope_area"], "the envelope for a building of any kind")
        return
    district = evidence["zoning.district"]
    unknown = why_unknown or Unknown(district.reason or f"The rules of {district.value} are not on record.")
    geometry = evidence.of(PRO_FORMA._replace(topic="geometry"))
    geometry.derive("envelope.area", "Buildable envelope", "sq ft", "no setbacks are known", [district], unknown)


def _record_no_permitted_use(evidence: Evidence, site: SiteAnalysis) -> str:
    """A yield of nothing. Returns the reason."""
    district = evidence["zoning.district"]
    reason = district.reason or f"No use on record is permitted by right in {site.district}."
    unlisted = [use for use in site.uses if use.status is UseStatus.NOT_ENCODED]
    waiting = next((use for use in site.uses if use.status is UseStatus.PERMITTED), None)
    if waiting or unlisted:
        reason = str((waiting or unlisted[0]).reason)
    elif open_use := next((use for use in site.uses if use.status is UseStatus.CONDITIONAL), None):
        reason += f" {open_use.name} is conditional: {open_use.reason}"
    inputs = [district, *(evidence[f"{use.prefix}.status"] for use in site.uses)]
    counted = evidence.of(PRO_FORMA._replace(topic="yield"))
    counted.derive("yield.units", "Dwellings", "units", "no permitted use", inputs, 0, note=reason)
    counted.derive("yield.floor_area", "Gross floor area", "sq ft", "no permitted use", inputs, 0.0, note=reason)
    _record_bare_envelope(evidence, Unknown(reason) if unlisted else None)
    return reason
