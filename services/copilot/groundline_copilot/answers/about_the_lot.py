"""Answers about the lot itself, its map and its rules. `topics.toml` names these functions."""

from groundline_contracts.site import UseStatus
from groundline_contracts.units import SQFT_PER_ACRE
from groundline_copilot.answers.narrator import STATUSES, Narrator
from groundline_copilot.answers.writing import as_name
from groundline_jurisdictions.trades.categories import categories

_EXISTING = (
    "site.land_use",
    "existing.use",
    "site.building_area",
    "existing.units",
    "existing.storeys",
    "site.year_built",
)
_YES_OR_NO = {UseStatus.PERMITTED: "Yes. ", UseStatus.PROHIBITED: "No. "}


def lot(narrator: Narrator) -> None:
    if narrator.has("site.lot_area"):
        area, source = narrator.figures.of("site.lot_area")
        acres = f"{float(source.value) / SQFT_PER_ACRE:#.3g}".rstrip(".")
        narrator.say("The lot area is ", (area, source), " (", (f"{acres} acres", source), ").")
    if narrator.has("envelope.area"):
        narrator.say("The buildable envelope is ", *narrator.of("envelope.area"), ".")
    else:
        narrator.unknown("envelope.area", "The buildable envelope")


def address(narrator: Narrator) -> None:
    site = narrator.site
    found = as_name(site.address)
    narrator.say(f"The address is {found}." if found else "No address is on record for this parcel.")
    narrator.say(
        f"It is parcel {as_name(site.parcel_id, 'given')} in {as_name(site.jurisdiction_name, 'this jurisdiction')}."
    )


def existing(narrator: Narrator) -> None:
    if narrator.plain("site.building_area") == 0:
        narrator.say("The assessor records no building on the lot.")
    if not narrator.state_all(_EXISTING):
        narrator.say("The records loaded do not say what stands on the lot.")
    narrator.lines(narrator.flags("nonconforming"))


def rules(narrator: Narrator) -> None:
    narrator.state_standards()


def overlays(narrator: Narrator) -> None:
    found = narrator.flags("overlay", "exclusion")
    narrator.say("These lie over the lot:" if found else "No overlay on the loaded map touches the lot.")
    narrator.lines(found)
    if statuses := narrator.statuses():
        names = [name for each in statuses.overlays if (name := as_name(each.name))]
        narrator.say(f"The map's layers are: {'; '.join(names)}." if names else "The map has no overlay layer.")
    narrator.say("A hazard or a district that the map has no layer for is not checked.")


def flooding(narrator: Narrator) -> None:
    """No overlay on the lot means nothing unless the map has a flood layer."""
    statuses = narrator.statuses()
    if statuses is None:
        overlays(narrator)
        return
    layers = [each for each in statuses.overlays if "flood" in f"{each.code} {each.name}".lower()]
    if not layers:
        narrator.say("That is not known: no flood map is loaded for this jurisdiction. Check FEMA's flood map.")
        return
    for layer in layers:
        name = as_name(layer.name, "A flood layer")
        narrator.say(
            f"{name} is on the loaded map, and {'covers some or all of' if layer.share else 'does not touch'} the lot."
        )
    if all("floodway" in f"{layer.code} {layer.name}".lower() for layer in layers):
        narrator.say("No map of the wider floodplain is loaded, so whether the lot lies in that is not known.")
    narrator.say("Check FEMA's current flood map before you rely on this.")


def uses(narrator: Narrator) -> None:
    statuses = narrator.statuses()
    rulings = statuses.uses if statuses else narrator.site.uses
    for status, words in STATUSES.items():
        if names := [as_name(use.name) or as_name(use.id, "a use") for use in rulings if use.status is status]:
            narrator.say(f"{words.capitalize()}: {'; '.join(names)}.")
            narrator.passage.paragraph()
    narrator.say("The rules loaded name no other use, so the status of any other is not known.")


def trade(narrator: Narrator, category_id: str) -> None:
    """The status of the use that is closest to a kind of business."""
    category, statuses = categories()[category_id], narrator.statuses()
    if statuses is None:
        narrator.say("The status of a kind of business is known only for one parcel of the map. Ask about that parcel.")
        return
    rulings = {use.id: use for use in statuses.uses}
    ruling = next((rulings[id] for id in (category.id, *category.zoning_uses) if id in rulings), None)
    if ruling is None:
        narrator.say(
            f"The rules loaded do not say whether {category.name.lower()} are allowed here. Ask the zoning office."
        )
        return
    cited = f" ({citation})" if (citation := as_name(ruling.citation)) else ""
    name = as_name(ruling.name, "this use")
    opening = _YES_OR_NO.get(ruling.status, "") if narrator.yes_means_allowed else ""
    narrator.say(f"{opening}Status of {name}: {STATUSES[ruling.status]}{cited}.")
    narrator.because(ruling.reason)
    narrator.say("The zoning office decides which use a business is.")


def permits(narrator: Narrator) -> None:
    if use := narrator.use:
        narrator.say(f"Under zoning, {narrator.name(use)} is {STATUSES[use.status]}.")
        narrator.because(use.reason, use.hints)
    narrator.lines(narrator.flags("overlay"))
    narrator.say("Groundline holds no rules on building permits, and gives no approval. Ask the building office.")
