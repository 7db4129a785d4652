"""Answers about cost, value and returns, and about how sure they are. `topics.toml` names these functions."""

from groundline_contracts.evidence import Confidence, cover_of
from groundline_copilot.answers.narrator import Narrator

STANDING = "This is a screening estimate. It is not an appraisal, a survey, legal advice, a permit or a guarantee."
_MAIN_ASSUMPTIONS = (
    "land.price {product}.rent {product}.sale_price {product}.hard_cost rental.vacancy rental.exit_cap loan.to_cost "
    "loan.rate returns.target"
)
_PRICE_BASES = {
    "given": "It is the price that you gave.",
    "as_is": "No price was given, so it is the as-is value. Groundline knows no asking price.",
    "assessment": "No price was given, so it comes from the assessment. Groundline knows no asking price.",
}
_MOST_LISTED = 6


def cost(narrator: Narrator) -> None:
    if not narrator.has("cost.total"):
        narrator.unknown("cost.total", "The cost")
        return
    narrator.say("The total cost, without land or interest, is ", *narrator.of("cost.total"), ".")
    if narrator.has("cost.low") and narrator.has("cost.high"):
        narrator.say("The cost could run from ", *narrator.of("cost.low"), " to ", *narrator.of("cost.high"), ".")
    if narrator.has("funding.total"):
        narrator.say("The all-in cost is ", *narrator.of("funding.total"), ".")


def value(narrator: Narrator) -> None:
    if (residual := narrator.value("land.residual_value")) and residual.value is not None:
        target = [" at a target return of ", *narrator.of("returns.target")] if narrator.has("returns.target") else []
        narrator.say("The residual land value is ", *narrator.of("land.residual_value"), *target, ".")
        if residual.number < 0:
            narrator.say("The scheme misses its target even on free land.")
        else:
            narrator.say("The residual is the most that the scheme can pay for the land.")
    else:
        narrator.unknown("land.residual_value", "The residual land value")
    if narrator.has("value.as_is"):
        narrator.say("The as-is value is ", *narrator.of("value.as_is"), ".")


def as_is(narrator: Narrator) -> None:
    """A standing home's worth is not what a new one could pay for its land."""
    if narrator.has("value.as_is"):
        narrator.say("As it stands, the property's as-is value is ", *narrator.of("value.as_is"), ".")
    else:
        narrator.unknown("value.as_is", "What the property is worth as it stands")


def price(narrator: Narrator) -> None:
    if narrator.has("land.price"):
        narrator.say("The land price is ", *narrator.of("land.price"), ".")
        narrator.because(_PRICE_BASES.get(str(narrator.plain("deal.price_basis"))))
    else:
        narrator.unknown("land.price", "The land price")
    value(narrator)


def returns(narrator: Narrator) -> None:
    verdict = narrator.plain("deal.verdict")
    if verdict in ("pencils", "does_not_pencil"):
        rests = " on placeholder rents and prices" if narrator.plain("deal.revenue_basis") == "placeholder" else ""
        narrator.say(f"It {str(verdict).replace('_', ' ')}{rests}.")
        narrator.say("The surplus over the land price is ", *narrator.of("deal.surplus"), ".")
    if not narrator.has("returns.irr"):
        narrator.unknown("returns.irr", "The return")
        if narrator.has("land.residual_value") and not narrator.passage.states(narrator.id("land.residual_value")):
            value(narrator)
        return
    narrator.say(
        "At a land price of ", *narrator.of("land.price"), ", the equity IRR is ", *narrator.of("returns.irr"), "."
    )
    irr, target = narrator.plain("returns.irr"), narrator.value("returns.target")
    if isinstance(irr, float) and target:
        narrator.say(f"The return {'meets' if irr >= target.number else 'misses'} the target.")
    if narrator.has("returns.profit"):
        narrator.say("The profit is ", *narrator.of("returns.profit"), ".")


def tax(narrator: Narrator) -> None:
    if narrator.state_all(["expense.tax", "tax.rate"]):
        narrator.say("That is the tax on the finished building. The tax that the lot pays today is not on record.")
    else:
        narrator.say("The study works out no property tax for this scheme, and today's tax is not on record.")


def movers(narrator: Narrator) -> None:
    finance = narrator.study.finance
    narrator.say("These move the residual land value most, the largest first:")
    if not narrator.state_all(mover.id for mover in (finance.movers[:_MOST_LISTED] if finance else ())):
        narrator.say("None is known, since no scheme was priced.")
    narrator.say("Ask a what-if to see how far any one of them, or another, moves it.")


def break_even(narrator: Narrator) -> None:
    if narrator.state_all(f"decision.break_even_{name}" for name in ("price", "cost", "land_price")):
        narrator.say("At any one of these, with the rest as assumed, the equity earns just its target return.")
        narrator.say("No engine works out where the profit falls to nothing. The study assumes:")
        product = narrator.use.product if narrator.use else ""
        narrator.state_all([f"{product}.rent", f"{product}.sale_price", "cost.total", "land.price", "returns.target"])
    else:
        narrator.unknown("land.residual_value", "Where it breaks even")


def payback(narrator: Narrator) -> None:
    narrator.say("No engine works out a payback period. The pro forma runs from the purchase to the last sale:")


def assumptions(narrator: Narrator) -> None:
    narrator.say("The main assumptions follow. The report lists them all.")
    narrator.state_all(_MAIN_ASSUMPTIONS.format(product=narrator.use.product if narrator.use else "").split())


def sureness(narrator: Narrator) -> None:
    cover = cover_of(narrator.values)
    levels = ", ".join(f"{topic} {level}" for topic, level in cover.levels.items())
    narrator.say(f"The study as a whole is {cover.confidence} ({levels}).")
    if cover.confidence is not Confidence.VERIFIED:
        causes = dict.fromkeys(narrator.values[id].label.partition(",")[0].lower() for id in cover.causes)
        narrator.say(f"Its weakest links include: {'; '.join(list(causes)[:_MOST_LISTED])}.")


def caveats(narrator: Narrator) -> None:
    sureness(narrator)
    narrator.lines(flag.message for flag in sorted(narrator.site.flags, key=lambda flag: flag.code == "not_encoded"))


def standing(narrator: Narrator) -> None:
    narrator.say(STANDING)
