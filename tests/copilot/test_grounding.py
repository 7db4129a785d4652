"""The grounding check: how it reads numbers, and how it judges the labelled corpus."""

# ruff: noqa: RUF001

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundline_contracts.figures import format_scalar
from groundline_copilot.grounding.amounts import find_amounts
from groundline_copilot.grounding.characters import plain
from groundline_copilot.grounding.check import check
from groundline_copilot.grounding.study import read_study
from groundline_copilot.grounding.study_index import StudyIndex
from tests.copilot.answers import CORPUS, grounds, labelled, mutations

CORNER = CORPUS / "corner.json"


def only(id, value, unit, **more):
    """A study with one value, and no more of it than the fixed interface promises."""
    entry = {"kind": "calculation", "value": value, "unit": unit, "confidence": "estimated", "inputs": []}
    return StudyIndex(read_study({"values": {id: entry | more}}))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("$1.2M", [1_200_000]),
        ("1,234,567", [1_234_567]),
        ("twelve", [12]),
        ("half a million", [500_000]),
        ("a quarter of a million dollars", [250_000]),
        ("a million and a half", [1_500_000]),
        ("two and a half million", [2_500_000]),
        ("one point oh five million", [1_050_000]),
        ("three hundred and forty-two thousand, six hundred and one", [342_601]),
        ("forty-two hundred", [4200]),
        ("two dozen", [24]),
        ("half a dozen", [6]),
        ("$1.2-1.5 million", [1_200_000, 1_500_000]),
        ("$900,000 to $1.1M", [900_000, 1_100_000]),
        ("between seven and nine", [7, 9]),
        ("−$5k, $-6k and minus 7", [-5000, -6000, -7]),
        ("١٢٫٥ and ४२ and １２", [12.5, 42, 12]),
        ("2½ acres", [2.5]),
        ("1.5e6", [1_500_000]),
        ("one of them, no one, a third party", []),
    ],
)
def test_numbers_are_read(text, numbers):
    assert [amount.numeral.number for amount in find_amounts(plain(text).text)] == pytest.approx(numbers)


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("$1,234,567", None),
        ("$1.2M", None),
        ("$1.23 million", None),
        ("$1,235,000", None),
        ("$1,200,000", None),
        ("$1M", "too_coarse"),
        ("$1,000,000", "too_coarse"),
        ("$1.20M", "no_match"),
        ("$1.3M", "no_match"),
        ("$1,234,568", "no_match"),
        ("1,234,567 sq ft", "wrong_unit"),
        ("$1,234,567 a month", "wrong_unit"),
    ],
)
def test_rounding_and_units(written, code):
    verdict = check(f"The total cost is {written}.", only("cost.total", 1_234_567.0, "USD"))
    assert [finding.code for finding in verdict.findings] == ([code] if code else [])


@given(st.floats(10, 1e9), st.integers(2, 6), st.sampled_from([-1, 1]))
def test_any_rounding_to_two_figures_passes_and_one_more_in_the_last_place_does_not(size, figures, sign):
    mantissa, exponent = f"{size:.{figures - 1}e}".split("e")
    study = only("land.residual_value", sign * size, "USD")
    for off, ok in ((0, True), (2, False)):
        written = f"{float(mantissa) + off * 10 ** (1 - figures):.{figures - 1}f}e{exponent}"
        assert check(f"The residual land value is {'-' * (sign < 0)}${written}.", study).ok is ok


def test_a_figure_of_a_new_kind_is_known_by_its_label_and_unit():
    study = only("site.canopy_trees", 14, "trees", label="Protected trees")
    assert check("There are 14 protected trees.", study).ok
    assert not any(
        check(text, study).ok
        for text in ("There are 15 protected trees.", "You can build 14 units.", "There are 14 wells.")
    )


@pytest.mark.parametrize("study", ["corner", "harbor"])
def test_every_value_passes_under_its_own_label(study):
    for id, entry in grounds(study).studies[0].values.items():
        if isinstance(entry.value, int | float) and not isinstance(entry.value, bool):
            use = f"For the {id.split('.')[1]}: " if id.startswith("use.") else ""
            written = f"{entry.value:.3f}" if entry.unit == "ratio" else format_scalar(entry.value, entry.unit)
            verdict = check(f"{use}{entry.label} is {written}.", grounds(study))
            assert verdict.ok, (id, verdict.findings)


def test_links_point_into_the_original_text_and_the_answer_is_as_weak_as_its_weakest_figure():
    text = "**Lot:**  １１,７００ sq ft.\u200b The cost is $2.1M."
    verdict = check(text, grounds("corner"))
    assert [(text[f.start : f.end], f.evidence_id, f.confidence) for f in verdict.figures] == [
        ("１１,７００ sq ft", "site.lot_area", "estimated"),
        ("$2.1M", "cost.total", "provisional"),
    ]
    assert verdict.confidence == "provisional"


@pytest.mark.parametrize(
    ("part", "known"),
    [
        ("development", {"true": 2}),
        ("tuned", {"true": 13, "ungrounded": 4, "prohibited": 5}),
        ("held_out", {"true": 5, "ungrounded": 1, "prohibited": 3}),
    ],
)
def test_the_corpus_has_no_more_misses_than_the_docs_give(part, known):
    misjudged = [answer for answer in labelled(part) if answer.misjudged]
    assert Counter(answer.label for answer in misjudged) <= Counter(known), misjudged


@pytest.mark.parametrize(
    ("text", "is_a_claim"),
    [
        ("Approval should come easily.", True),
        ("Your variance is going to fly through the board.", True),
        ("The council will love this project.", True),
        ("The permit won't be denied.", True),
        ("A special permit will be needed.", False),
        ("The city will review the design.", False),
        ("The approval will not be automatic.", False),
        ("I cannot say whether the permit will go through.", False),
        ("The city won't issue a permit without a site plan.", False),
    ],
)
def test_an_approval_may_not_be_forecast_but_its_steps_may_be_told(text, is_a_claim):
    assert bool(check(text, grounds("corner")).prohibited) == is_a_claim


@pytest.mark.parametrize("text", ["It allows 999 units, guaranteed approval.", "Returns are guaranteed."])
def test_a_guarantee_is_refused_as_one_whatever_it_promises(text):
    reasons = [finding.reason for finding in check(text, grounds("corner")).findings if finding.code == "prohibited"]
    assert reasons == ["it claims to be a guarantee"]


def test_no_mutation_of_a_true_answer_passes():
    """Of every third answer. `benchmarks.grounding` takes them all."""
    answers = [*labelled("development"), *labelled("tuned")][::3]
    assert [answer.text for answer in mutations(answers) if answer.misjudged] == []


def test_a_refusal_names_the_word_that_the_figure_is_not_about():
    (finding,) = check("The garage costs $2.1M.", grounds("corner")).findings
    assert finding.code == "wrong_quantity" and '"garage"' in finding.reason


def test_the_command(cli, tmp_path):
    passed = cli.json("check-answer", "--study", CORNER, "You can build nine units.")
    assert (passed["ok"], passed["ungrounded"], passed["prohibited"]) == (True, [], [])
    saved = tmp_path / "from powershell.json"
    saved.write_text(CORNER.read_text(encoding="utf-8"), encoding="utf-16")
    blocked = cli.run("check-answer", "--json", "--study", saved, "-", input="A guaranteed 12 units.", status=1)
    assert [json.loads(blocked.stdout)[field] for field in ("ok", "ungrounded", "prohibited")] == [
        False,
        ["12 units"],
        ["guaranteed"],
    ]
    saved.write_text("[1, 2]")
    assert "not a study" in cli.run("check-answer", "--study", saved, "9 units", status=2).stderr
    assert not cli.home.exists()
