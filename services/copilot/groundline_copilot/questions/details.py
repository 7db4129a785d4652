"""Narrow things that are asked about a parcel, and the values that answer each."""

from typing import NamedTuple


class Detail(NamedTuple):
    words: str
    # Ids as the headline use has them, where `{product}` is its product. Those that a study lacks are left out.
    ids: str = ""


_TIME = "schedule.construction_months schedule.lease_up_months schedule.hold_months schedule.sales_months"

# By what the reading calls it. Earlier ones take their words first. One with no ids has its own wording.
DETAILS = {
    "the height limit": Detail(
        r"height(?: limits?| restrictions?)?|how (?:tall|high)|(?:stor(?:e?y|ies|eys)|floor) limits?"
        r"|(?:stor(?:ies|eys)|floors)(?= (?:are |is )?(?:allowed|permitted)| (?:can|may) (?:i|we))"
    ),
    "the setbacks": Detail(
        r"(?:(?:front|rear|back|side|street) )*(?:set ?backs?|yards?)(?<!without setbacks)(?<!after setbacks)"
        r"|how (?:far|close)(?: back)? (?:from|to) the (?:street|road|neighbou?rs?|(?:lot"
        r"|property) lines?)(?:[\w ]* build)?"
    ),
    "the density limit": Detail(r"density (?:limit|cap|rule)s?|max\w* density|floor area ratio|(?-i:FAR)"),
    "overlays": Detail(
        r"(?:flood ?\w*|historic\w*|overlays?|wetlands?|preservation)(?: (?:zones?|districts?|plain|areas?|risk))?"
    ),
    "the caveats": Detail(
        r"(?:(?:biggest|main|key) )?(?:risks?|risky|caveats?|red flags?|concerns?|catch|warnings?|gotchas?)"
        r"|watch out|go wrong|worry|worried"
    ),
    "the uses": Detail(
        r"(?:what|which)(?: other| kinds? of| types? of)? uses|(?:permitted|allowed|other) uses|use it for|be used for"
    ),
    "the address": Detail(r"address|where is (?:it|this|the (?:lot|parcel|site|property))(?: located)?"),
    "the cost's parts": Detail(
        r"break ?down|itemi[sz]\w+|line items?|(?:makes? up|goes into|included in)(?= the (?:total )?(?:cost|budget))",
        "cost.hard cost.site cost.parking cost.demolition cost.soft cost.contingency cost.fee cost.total",
    ),
    "the hard costs": Detail(r"hard costs?", "cost.hard {product}.hard_cost cost.construction"),
    "the other measures of return": Detail(
        r"(?:equity )?multiple|(?:yield|return) on cost|npv|net present value|un(?:levered|leveraged)(?: irr| return)?",
        "returns.irr returns.unlevered_irr returns.equity_multiple returns.yield_on_cost returns.npv",
    ),
    "parking": Detail(r"parking(?: spaces?| spots?| requirements?)?(?! costs?)", "yield.parking_spaces cost.parking"),
    "the financing": Detail(
        r"(?:how (?:big|large) )?(?:an? )?(?:loans?|mortgage)(?: amount| size)?(?! (?:fee|rate|to))|borrow"
        r"|financ(?:e|ed|ing)"
        r"|debt|equity(?! irr)|cash|up ?front|down payment|capital stack|own money",
        "funding.total funding.loan loan.to_cost loan.rate funding.equity funding.permanent_loan",
    ),
    "the interest rate": Detail(r"(?:interest|loan) rates?", "loan.rate permanent.rate"),
    "the cap rate": Detail(r"(?:exit )?cap(?:itali[sz]ation)? rates?|exit cap", "rental.exit_cap revenue.value"),
    "the income": Detail(
        r"noi|(?:net )?(?:operating |rental )?income|revenues?|operating (?:costs?|expenses?)|expenses|opex|vacancy",
        "revenue.gross_rent rental.vacancy revenue.expenses revenue.noi revenue.value",
    ),
    "the rent": Detail(r"rents?(?! growth)(?: for)?|charge", "{product}.rent revenue.gross_rent"),
    "the finished value": Detail(
        r"(?:worth|value) (?:when|once|after)(?: it's| it is)? (?:built|finished|completed?|done|construction)"
        r"|(?:finished|completed|exit|resale)(?: value| building| project)?(?: (?:be )?worth)?|sells?|sale price|arv",
        "{product}.sale_price revenue.value",
    ),
    "the schedule": Detail(r"how long(?:[\w ]* take)?(?: to build)?|timeline|schedule|how many months", _TIME),
    "the assessment": Detail(
        r"(?:tax )?assess\w+(?: value)?(?: says?| it's)?(?: worth)?",
        "site.assessed_total site.assessed_land site.assessed_building",
    ),
    "what stands there": Detail(
        r"existing(?: building| house| structure)?|(?:anything|something|building|house|what's|what is)(?: built)?"
        r" (?:on (?:it|the \w+)|there)(?: now| today| already)?|vacant|demoli\w+|tear ?down|year built|how old",
        "site.building_area site.year_built cost.demolition",
    ),
    "the dwellings' sizes": Detail(
        r"(?:unit |bedroom )?mix|bedrooms?|how (?:big|large) (?:are|is|would|will) (?:the|each) (?:unit"
        r"|apartment|home)s?"
        r"|(?:unit|apartment) sizes?",
        "{product}.unit_size {product}.bedrooms revenue.studio revenue.one_bed revenue.two_bed revenue.three_bed",
    ),
    "the comparable sales": Detail(
        r"comps?|comparables?(?: sales)?|(?:similar|nearby|recent) (?:sales|lots|properties)(?: (?:sold|sell|go))?",
        "value.sales_comparison value.sales_comparison_low value.sales_comparison_high comp.1.price comp.2.price"
        " comp.3.price",
    ),
    "the lot's dimensions": Detail(
        r"dimensions|measurements|shape|corner lot", "site.lot_width site.lot_depth site.lot_frontage site.lot_type"
    ),
    "the footprint": Detail(r"footprint", "yield.footprint yield.max_footprint"),
    "a variance": Detail(
        r"variances?|rezon\w+|upzon\w+", "yield.binding_constraint yield.relaxation_gain yield.storey_gain"
    ),
}
