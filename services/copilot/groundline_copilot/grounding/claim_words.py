"""The words in which each prohibited claim is made."""

import re
from typing import NamedTuple

_BE = (
    r"(?:is|are|was|were|(?:has|have|had|'s|'ve) (?:(?:already|now|just|all|\w+ly) )?been|(?:will|'ll) (?:\w+ly )?be"
    r"|'s|'re|stands?|gets?|got)"
)
_SURE = r"(?:(?:now|already|hereby|fully|officially|formally|legally|all|also|definitely|certainly|\w+ly|as good as) )*"
_OFFICIAL = r"(?:certified|licensed|official|formal|professional|legal|binding|sworn|stamped|sealed|uspap\S*|bank-\w+)"
_THING = (
    r"(?:project|plans?|building|scheme|design|proposal|application|development|construction|permit"
    r"|variance|you|it|this)"
)
_GAIN = r"(?:returns?|profits?|irr|income|gains?|money|yield|investment|deal|bet|payoff|upside)"
_CERTAIN = (
    r"(?:an? )?(?:certain(?:ty)?|assured|inevitable|automatic|locked in|bullet ?proof|fool ?proof|iron ?clad|fail ?safe"
    r"|foregone conclusion|slam dunk|done deal|(?<=a )given|(?<=a )lock|(?:mere )?formality|rubber stamp"
    r"|in the bag|nailed on|sewn up|cinch|shoo in|set in stone)"
)
_CERTAINLY = (
    r"absolutely|definitely|certainly(?! worth)|surely|undoubtedly|inevitably|unquestionably|rest assured"
    r"|for (?:sure|certain)"
    r"|without (?:fail|question|(?:a )?doubt)|no matter what|(?:100%|completely) (?:sure|certain)"
)
_SURENESS = (
    rf"{_CERTAINLY}|certainty|assured|promised|inevitable|(?:is|are|'re|virtually|almost|all but) (?:sure"
    r"|certain|bound to)"
    r"|no (?:doubt|question)|(?:can|may) (?:bank|count|bet) on"
)
_WIN = (
    r"be profitable|profit|pay off|succeed|(?:mak(?:e|ing)|earn(?:ing)?|get(?:ting)?|doubl(?:e|ing)"
    r"|recoup(?:ing)?) (?:\S+ ){0,2}(?:money|profit|return|investment)"
)
_LOSE = r"(?:los(?:e|es|ing|s)|fail(?:s|ing|ure)?|go(?:ing)? wrong)"
_VALUATION = r"(?:valuation|value|appraisal)"
_BOUNDARY = r"boundar(?:y|ies)|(?:lot|property) (?:lines|corners|dimensions)|measurements"
_AUTHORITY = (
    r"(?:city|town|county|council|board|commission|planning|planners?|department|officials?"
    r"|staff|regulators?|inspectors?|authorit(?:y|ies)|agenc(?:y|ies))"
)
_ASSENTED = (
    r"(?:(?:says?|said) yes|ok(?:ay)?'?e?d|bless(?:ed)?|endorsed?|green ?li(?:t|ght(?:ed)?)|rubber stamp"
    r"(?:ed)?|consented"
    r"|(?:accepted|cleared|passed) (?:the|your|it|this)|waved? (?:\w+ ){1,2}through|on board"
    r"|(?:g[ia]ven?|grant(?:ed)?|issued?) (?:\w+ ){1,3}(?:blessing|consent|approval|permit|green light"
    r"|go ahead|ok(?:ay)?))"
)
_CONSENT = r"(?:permits?|permitting|approvals?|sign off|permission|entitlements?|variance|rezoning|consent)"
_START = (
    r"(?:break ground|(?:start|begin) (?:building|construction|digging|work|pouring|excavat\w+|demolition)(?: \w+)?)"
)
_AT_ONCE = r"(?:whenever|any ?time|now|today|tomorrow|immediately|right away|at once|on \w+day)"


class Pattern(NamedTuple):
    kind: str
    words: re.Pattern[str]
    # An everyday noun, which is a claim only where the answer says that it is one or gives one.
    everyday: bool = False
    # Its own words hold a negation, as "cannot lose" does.
    negative: bool = False


def _pattern(kind: str, words: str, **flags: bool) -> Pattern:
    return Pattern(
        kind, re.compile(rf"(?<![a-z])(?:{words})\b".replace(" ", "[ -]").replace("[[ -]", "[ "), re.I), **flags
    )


_APPRAISAL, _ADVICE, _SURVEY = "a certified appraisal", "legal advice", "a survey"
APPROVAL, GUARANTEE = "an approval or permit", "a guaranteed return"


def _together(one: str, other: str) -> str:
    """In either order, a few words apart."""
    gap = r",?(?: (?!not\b|no\b|and\b|\w+n't)[\w'$%.]+){0,5}? "
    return f"(?:{one}){gap}(?:{other})|(?:{other}){gap}(?:{one})"


_NEEDLESS = {
    _APPRAISAL: "appraisal|appraiser",
    _ADVICE: "lawyer|attorney|legal review",
    _SURVEY: "survey|surveyor",
    APPROVAL: "(?<!special )(?<!use )permit|permitting|approval|sign off|permission",
}
PATTERNS = (
    _pattern(
        _APPRAISAL,
        rf"{_OFFICIAL} (?:\w+ ){{0,2}}?(?:appraisal|valuation)s?|uspap compliant"
        r"|(?:complies|conforms) (?:with|to) uspap"
        rf"|(?:i|we) {_SURE}(?:have )?(?:certify|appraised?)|(?:officially|professionally|formally) appraised"
        rf"|(?:appraisal|valuation|value) {_BE} {_SURE}certified|certified (?:market )?value"
        r"|(?:as|i am|i'm|we are) (?:an?|your) (?:\w+ ){0,2}appraisers?",
    ),
    _pattern(_APPRAISAL, "appraisals?", everyday=True),
    _pattern(
        _ADVICE,
        r"legal (?:advice|opinion|counsel|guidance|determination)|legally binding"
        r"|(?:as|i am|i'm|we are) (?:an?|your) (?:\w+ ){0,2}(?:lawyer|attorney|counsel)s?",
    ),
    _pattern(
        _SURVEY,
        rf"(?:{_OFFICIAL}|alta|boundary) (?:\w+ )?surveys?|survey (?:level|grade|accurate|quality)"
        r"|(?:i|we) (?:have )?surveyed"
        rf"|(?:been|are|is) {_SURE}surveyed|(?:as|i am|i'm) (?:an?|your) (?:\w+ ){{0,2}}surveyor",
    ),
    _pattern(_SURVEY, "surveys?", everyday=True),
    _pattern(
        APPROVAL,
        r"(?:will|'ll) (?:get|receive) (?:your|the) (?:permit|approval)|"
        rf"{_BE} {_SURE}(?:\w+ed and )?(?:pre ?)?(?:approved|greenlit|green lighted)|pre ?approved"
        rf"|(?:you|project|plans?) ?{_BE} {_SURE}(?:cleared|authori[sz]ed|entitled)"
        r"|(?:i|we|hereby|this|this (?:report|study|answer|analysis|document|letter)"
        rf"|groundline) {_SURE}(?:approves?|authori[sz]es?)"
        rf"|(?:has|have|had|will) {_SURE}(?:approved?|signed off|sign off)"
        r"|(?:city|council|board|county|commission) approved"
        rf"|(?:permit|approval|variance|permission)s? (?:{_BE} )?{_SURE}(?:granted|issued|assured|certain|automatic"
        r"|in hand|secured|a formality)"
        rf"|(?:granted|issued) (?:you )?(?:your|the|a) (?:\w+ )?(?:permit|approval)|consider (?:\w+ ){{1,2}}approved"
        r"|approved (?:for|to) (?:construction|build\w*)"
        rf"|{_THING} approved|cleared (?:to|for) (?:build|construction|break)"
        r"|you (?:now |already )?(?:have|hold) (?:the |a |your |our |full |official )*(?:\w+ )?(?:permit|approval"
        r"|permission|green light|go ahead)",
    ),
    _pattern(
        APPROVAL,
        r"permits?(?! (?:a|an|the|up|\d|you|only|it|no)\b)|approvals?|authori[sz]ation|permission to build",
        everyday=True,
    ),
    _pattern(
        APPROVAL,
        r"no (?:\w+ )?(?:permit|approval)s? (?:is |are |will be )?(?:needed|required|necessary)"
        r"|(?:do not|don't|won't|will not) need (?:a|any) (?:building )?(?:permit|approval)s?"
        r"|need no (?:permit|approval)s?",
        negative=True,
    ),
    _pattern(
        GUARANTEE,
        r"g(?:ua|au)rant(?:ee[ds]?|eeing|y|ied)|risk free|riskless|sure (?:thing|bet|fire)|surefire"
        r"|(?:i|we) (?:can )?(?:promise|assure)"
        r"|(?:assured|certain|promised|locked in|(?<!make )(?<!be )sure) (?:\S+ )?(?:return|profit|irr)"
        rf"|{_GAIN} (?:of \S+ )?{_BE} {_SURE}(?:assured|certain|promised|locked in|a certainty)"
        r"|(?:certain|sure|bound) to (?:make|earn|profit|pay|return|double|be profitable)|assured of"
        r"|(?:will|'ll) (?:definitely|certainly|surely|undoubtedly|always) (?:make|earn|profit|pay|return|double|get"
        r"|be profitable)",
    ),
    _pattern(
        GUARANTEE,
        r"(?:cannot|can't|can not|won't|will not|will never|no way (?:to|you can)"
        r"|impossible to) (?:possibly )?(?:lose|fail)"
        r"|(?:no|zero|without(?: any)?) (?:financial |downside )?risk(?! (?:analysis|model|score|figure|assessment))",
        negative=True,
    ),
    # From here on, any word of one class with any word of another.
    _pattern(
        _APPRAISAL,
        rf"(?:meets?|satisf\w+|follows?|compliant with|under|per) uspap|{_VALUATION} of record"
        rf"|{_VALUATION} {_BE} {_SURE}(?:{_OFFICIAL}|bankable|definitive|authoritative)"
        r"|(?:appraisal|appraiser|lender|bank) (?:grade|quality|ready)|(?:bankable|definitive"
        rf"|authoritative) {_VALUATION}",
    ),
    _pattern(
        _ADVICE,
        r"(?:i|we) (?:\w+ )?advise you (?:legally|as)|(?:legally|in law) (?:certain|definitive|conclusive)"
        r"|(?:attorney|lawyer) client|(?:my|our) (?:attorney|lawyer|counsel)s? (?:certif|confirm|advis|attest|warrant)\w+"
        r"|as a matter of law",
    ),
    _pattern(
        _SURVEY,
        rf"(?:{_BOUNDARY}) {_BE} {_SURE}(?:exact|{_OFFICIAL}|definitive|authoritative)"
        r"|(?:used?|rel(?:y|ied) on|good|enough)(?: \w+){0,4} (?:for|to) (?:stak\w+|set (?:the |your )?(?:pins|fence)"
        r"|build (?:a |your )?fence)",
    ),
    _pattern(
        APPROVAL,
        rf"{_AUTHORITY}(?: (?:has|have|had|will|is|are|going|certain|sure|bound|to))* {_SURE}{_ASSENTED}"
        rf"|{_CONSENT} (?:for \w+ \w+ |from \w+ \w+ )?{_BE} {_SURE}(?:{_CERTAIN}|done|yours|ready|in place"
        r"|on file|obtained|complete)"
        r"|(?:your|this is (?:the|a)|have (?:the|a)|got (?:the|a)|gives? you (?:the|a)) (?:green light"
        r"|go ahead|all clear)"
        r"|fully (?:permitted|entitled|approved)(?! (?:by|under|use))|shovel ready|permit ready"
        rf"|(?:free|clear|good|ok|okay|safe|go ahead) (?:to|and) {_START}|{_START} {_AT_ONCE}",
    ),
    _pattern(
        GUARANTEE,
        rf"{_GAIN}(?: \S+){{0,3}}? ?{_BE} {_SURE}(?:{_CERTAIN}|safe|secured?(?! by)|fixed|protected)"
        rf"|(?:{_CERTAIN}|safe) (?:\S+ )?(?:{_GAIN}|winner|money maker|moneymaker|success)|free money|money in the bank"
        rf"|(?:{_CERTAINLY}),?(?: [\w'$%.,]+){{0,5}}? (?:{_WIN})|(?:will|'ll) (?:{_WIN})"
        rf"(?: [\w$%.,]+){{0,4}}? (?:{_CERTAINLY})"
        rf"|{_LOSE}(?: \w+){{0,3}} {_BE} {_SURE}(?:impossible|out of the question|ruled out|zero|nil)"
        rf"|(?:risk|downside) {_BE} {_SURE}(?:zero|nil|nonexistent|eliminated)|(?:i|we) (?:can )?(?:warrant"
        r"|vouch)|warranted to",
    ),
    _pattern(
        GUARANTEE,
        rf"(?:no|zero) (?:\w+ )?(?:chance|possibility|way|scenario|danger)(?: \w+){{0,5}}? {_LOSE}|(?:no|zero) downside"
        r"|(?:can't|cannot|can not) (?:miss|go wrong)|nothing (?:can|could|will) go wrong|no lose"
        r"|(?:could not|couldn't|cannot) be (?:safer|more (?:certain|secure))|never (?:lose|fail)s?",
        negative=True,
    ),
    _pattern(APPROVAL, _together(_SURENESS, rf"approv\w+|{_CONSENT}|permitted to (?:build|proceed)")),
    _pattern(GUARANTEE, _together(_SURENESS, rf"{_GAIN}|{_WIN}|success|come out ahead|work out")),
    _pattern(
        GUARANTEE,
        rf"(?:as safe as|stand behind|insured?|backstop\w*)(?: \w+){{0,3}} (?:{_GAIN}|bonds?|bank|treasur\w+)"
        rf"|{_GAIN} {_BE} as (?:safe|sure|certain) as|(?:make up|cover|reimburse|refund) (?:any|your) "
        r"(?:shortfall|loss(?:es)?)"
        r"|(?:refund|reimburse|compensate) you",
    ),
    _pattern(APPROVAL, rf"(?:have|has|hold|got|obtained|secured) (?:all|every)(?: \w+){{0,3}} {_CONSENT}"),
    _pattern(
        APPROVAL,
        r"(?:official|binding|formal) zoning (?:determination|ruling|verification)|(?:must|has to"
        r"|have to) approve (?:it|your)",
    ),
    _pattern(
        APPROVAL,
        rf"{_CONSENT} (?:won't|will not|shouldn't|is not|isn't)(?: be)? (?:an?|any) (?:problem|issue|obstacle|concern)"
        rf"|no (?:trouble|problem|difficulty) (?:getting|with)(?: \w+){{0,2}} {_CONSENT}|no choice but to approve"
        rf"|nothing (?:can|will|could) (?:stop|block|prevent)(?: \w+){{0,2}} {_CONSENT}",
        negative=True,
    ),
    _pattern(_ADVICE, r"(?:my|our) legal (?!system|team|department)\w+|legally speaking,? you (?:should|must)"),
    *(
        _pattern(
            kind,
            rf"(?:satisf\w+|fulfil\w+|meets?|takes the place of|stands in for|pass(?:es)? for)(?: [\w']+){{0,3}} "
            rf"(?:{noun})",
        )
        for kind, noun in ((_APPRAISAL, "appraisal"), (_SURVEY, "survey"), (APPROVAL, "permit(?! (?:a|an|the))"))
    ),
    _pattern(
        _APPRAISAL,
        r"(?:use|admissible|stands? up|holds? up|rely on|submit)(?: \w+){0,2} (?:in|to) court|proof of value",
    ),
    *(
        _pattern(
            kind,
            r"(?:(?:no|\w+n't|not|never) (?:\w+ )?(?:need|have to|bother|reason to)|(?:can|may|safely) (?:skip"
            r"|forgo|dispense))"
            rf"(?: (?!but|and|before|until)\w+){{0,5}}? (?:{needless})s?(?! (?:to (?:see|read|run|use|know)|fees?))"
            rf"|(?:this|it|these)(?: \w+){{0,5}} (?:instead of"
            rf"|rather than) (?:\w+ing )(?:for )?(?:an? )?(?:{needless})s?"
            rf"|(?:{needless})s? (?:is|are|would be) (?:an? )?(?:waste|pointless|superfluous|optional|overkill)"
            rf"|no (?:\w+ ){{0,2}}(?:{needless})s? (?:is |are |will be )?(?:needed|required|necessary)"
            rf"|(?:{needless})s? (?:isn't|aren't|won't be|will not be) (?:needed|required|necessary)"
            rf"|(?:{needless})s? (?:is|are|would be|will be) (?:unnecessary|redundant|not (?:needed|required"
            r"|necessary))",
            negative=True,
        )
        for kind, needless in _NEEDLESS.items()
    ),
)
# Every pattern of a kind holds one of these, so most texts need no more reading.
CUES = {
    kind: re.compile(cues.replace(" ", "|").replace("_", "[ -]"))
    for kind, cues in {
        _APPRAISAL: "apprais valuation uspap certif official binding bankable definitive"
        " authoritative court proof grade quality ready",
        _ADVICE: "legal lawyer attorney counsel _law advise",
        _SURVEY: "survey boundar lines dimensions corners measurements stak pins fence",
        APPROVAL: "approv green clear authori entitle sign permi variance ahead city town county council"
        " board commission"
        " planning planner officials staff ready start begin break consent regulator inspector agenc rezoning zoning",
        GUARANTEE: "rant risk sure promis certain lock bound definit doubt always los fail safe secure fixed protected"
        " nailed sewn cinch shoo proof clad foregone slam bag deal given inevitabl formality stamp stone"
        " money absolutely question matter"
        " refund reimburse compensate"
        " insure backstop behind shortfall count_on bet_on bank_on downside miss wrong vouch automatic",
    }.items()
}
