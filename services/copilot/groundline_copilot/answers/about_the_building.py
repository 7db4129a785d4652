"""Answers about what the rules allow on a lot, and what fits. `topics.toml` names these functions."""

from groundline_contracts.evidence import Value
from groundline_contracts.hints import to_set
from groundline_contracts.schemes import Option
from groundline_contracts.site import UseStatus
from groundline_copilot.answers.narrator import STATUSES, Narrator
from groundline_copilot.answers.writing import Piece, as_name, listed
from groundline_copilot.grounding.units import AREA, DWELLINGS, LENGTH, STOREYS
from groundline_copilot.study_result import can_be_built

_LIMITS = {"envelope": "the envelope that the setbacks leave", "use": "the use itself", "far": "the floor area ratio"}
_SCHEME = ("units", "storeys", "floor_area", "footprint", "parking_spaces")
_MOST_LISTED = 8


def build(narrator: Narrator) -> None:
    use, say = narrator.use, narrator.say
    if use is None or not use.buildable or use.status is UseStatus.PROHIBITED:
        _nothing(narrator)
        return
    if DWELLINGS in narrator.wanted and use.product.residential:
        _yes_or_no(narrator, narrator.wanted[DWELLINGS], narrator.value("yield.units"), "number of dwellings")
    say(f"Status of {narrator.name(use)}: {STATUSES[use.status]}.")
    narrator.because(use.reason, use.hints)
    if use.product.residential:
        say("The rules allow ", *narrator.of("yield.units"), ".")
    if narrator.has("scheme.units"):
        scheme(narrator)
    else:
        say("The gross floor area is ", *narrator.of("yield.floor_area"), ", on ", narrator.of("yield.storeys")[0], ".")
        if narrator.plain("yield.parking_spaces"):
            say("Parking takes ", *narrator.of("yield.parking_spaces"), ".")
        narrator.because(narrator.site.shortfalls.get(use.id))
    others = [other for other in narrator.site.uses if other is not use and can_be_built(other)]
    if others and not narrator.is_asked_for:
        say("Also permitted: ", *listed([narrator.name(other)] for other in others[:_MOST_LISTED]), ".")


def _nothing(narrator: Narrator) -> None:
    if not narrator.takes_up("why nothing can be built"):
        return
    if use := narrator.use:
        fits = ", but it does not fit" if use.status is UseStatus.PERMITTED else ""
        narrator.say(f"Status of {narrator.name(use)}: {STATUSES[use.status]}{fits}.")
        narrator.because(use.reason, use.hints)
    elif narrator.has("yield.units"):
        narrator.say("By right you can build ", *narrator.of("yield.units"), ".")
        cost = narrator.values["cost.total"]
        narrator.because(cost.reason, cost.hints)
    else:
        narrator.unknown("yield.units", "What can be built")


def _yes_or_no(narrator: Narrator, wanted: float, most: Value | None, what: str) -> None:
    """The figure that was asked about is not repeated: no engine gave it."""
    if most is None or most.value is None:
        narrator.say(f"Whether that {what} is allowed is not known.")
    elif wanted <= most.number:
        narrator.rule(True, f"that {what} is within what the rules allow")
    elif isinstance(most.lenient, int | float) and wanted <= most.lenient:
        narrator.say(f"Only on the lenient reading: a rule that bears on that {what} is undecided.")
    else:
        narrator.rule(False, f"that {what} is more than the rules allow")


def height(narrator: Narrator) -> None:
    limits = {value.id.rpartition(".")[2]: value for value in narrator.standards("height", "stories")}
    for dimension, name, what in ((STOREYS, "max_stories", "number of storeys"), (LENGTH, "max_height", "height")):
        if dimension not in narrator.wanted:
            continue
        wanted, least = narrator.wanted[dimension], limits.get(name.replace("max", "min"))
        if least and least.value is not None and wanted < least.number:
            narrator.rule(False, f"that {what} is less than the rules require")
        elif dimension == STOREYS and _height_rules_out(narrator, wanted, limits.get("max_height")):
            narrator.rule(False, "at the storey height assumed, that many storeys are above the height limit")
        elif name in limits:
            _yes_or_no(narrator, wanted, limits[name], what)
        elif limits:
            narrator.say(f"That is not known from the {what} alone: the rules set their limit in other terms.")
    narrator.state_standards("height", "stories")
    if STOREYS in narrator.wanted and "max_height" in limits and narrator.use:
        narrator.state_all([f"{narrator.use.product}.storey_height"])


def _height_rules_out(narrator: Narrator, storeys: float, limit: Value | None) -> bool:
    storey = narrator.value(f"{narrator.use.product}.storey_height") if narrator.use else None
    if storey is None or limit is None or limit.value is None:
        return False
    return storeys * storey.number > (limit.lenient if isinstance(limit.lenient, int | float) else limit.number)


def floor_area(narrator: Narrator) -> None:
    if AREA in narrator.wanted:
        _yes_or_no(narrator, narrator.wanted[AREA], narrator.value("yield.max_floor_area"), "floor area")
    planned = "scheme.floor_area" if narrator.has("scheme.floor_area") else "yield.floor_area"
    narrator.state_all(["yield.max_floor_area", planned])


def limit(narrator: Narrator) -> None:
    binding, following = (narrator.plain(f"yield.{name}_constraint") for name in ("binding", "next"))
    if not isinstance(binding, str):
        # No limit binds a building that cannot be built: what stops it is the answer.
        _nothing(narrator)
        return
    if not narrator.takes_up("the binding limit"):
        return

    def constraint(key: str, name: str) -> Piece:
        return narrator.figures.of(narrator.id(key), _LIMITS.get(name, name))

    narrator.say("The binding limit is ", constraint("yield.binding_constraint", binding), ".")
    ceilings = [each.value_id for each in (narrator.use.ceilings if narrator.use else ()) if each.constraint == binding]
    for rule in (narrator.values[id] for ceiling in ceilings for id in narrator.values[ceiling].inputs):
        if rule.kind == "rule" and rule.value and not isinstance(rule.value, str | bool):
            narrator.say(f"The {rule.label.lower()} is ", narrator.figures.of(rule.id), ".")
    if narrator.plain("yield.relaxation_gain"):
        narrator.say("Relaxing that limit would add ", *narrator.of("yield.relaxation_gain"), ".")
    if isinstance(following, str) and following not in ("", "none", binding):
        narrator.say("The next limit is ", constraint("yield.next_constraint", following), ".")


def variance(narrator: Narrator) -> None:
    limit(narrator)
    narrator.state_all(["yield.storey_gain"])
    narrator.say("Groundline cannot say whether relief would be granted.")


def scheme(narrator: Narrator) -> None:
    if not narrator.has("scheme.units"):
        narrator.say("No building was laid out on the lot.")
        for use in [narrator.use] if narrator.use else narrator.site.uses:
            narrator.because(narrator.site.shortfalls.get(use.id) or use.reason)
        return
    finance = narrator.study.finance
    name = as_name(finance.ranking[0].name) if finance and finance.ranking else ""
    narrator.say("The building that fits and can pay most for the land", f" is: {name}." if name else ":")
    narrator.state_all(f"scheme.{field}" for field in _SCHEME)
    narrator.because(narrator.values[narrator.id("scheme.units")].note)


def options(narrator: Narrator) -> None:
    """The schemes that were priced: all of them, or those of the options that the question names."""
    finance, asked = narrator.study.finance, narrator.options
    if Option.SPLIT in asked and narrator.plain("site.building_area") == 0:
        # With no house to split land from, a subdivision is among the schemes for the whole lot.
        asked = ()
    ranking = [each for each in (finance.ranking if finance else ()) if not asked or each.option in asked]
    if Option.ACCESSORY in asked:
        _accessory_rules(narrator)
    if ranking:
        narrator.say("These were laid out and priced, the best first:")
    else:
        narrator.say("No such scheme was laid out on this lot.")
        if narrator.plain("site.building_area") == 0 and asked:
            narrator.say("It needs a building that already stands, and none is on record.")
        elif asked and not narrator.has("site.building_area"):
            narrator.say("It needs the floor area of the building that stands, which is not on record.")
            narrator.passage.hints.append(to_set("existing.building_area"))
    for ranked in ranking[:_MOST_LISTED]:
        narrator.passage.paragraph()
        pays: list[Piece] = ["its value is not known"]
        if narrator.figures.known(ranked.land_value):
            pays = ["can pay ", narrator.figures.of(ranked.land_value), " for the land"]
        narrator.say(f"- {Option(ranked.option).label}, {as_name(ranked.name, 'a scheme')}: ", *pays, ".")


def _accessory_rules(narrator: Narrator) -> None:
    """They belong to the use that the accessory dwelling stands beside, which is seldom the headline."""
    found = False
    for use in filter(can_be_built, narrator.site.uses):
        if rules := [narrator.values[id] for id in use.standards if "accessory" in id]:
            found = True
            narrator.say(f"Beside {narrator.name(use)}:")
            narrator.state_all(rule.id for rule in rules)
    notes = [message for message in narrator.flags("not_encoded") if "accessory dwelling" in message]
    narrator.lines(notes)
    if not (found or notes):
        narrator.say("The rules loaded allow no accessory dwelling here, or do not say.")
