import shutil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from groundline_analytics.requirements.assessment import assess
from groundline_analytics.requirements.bundle import read_bundle, shipped_bundle
from groundline_contracts.errors import InputError
from groundline_jurisdictions.shipped import bundle_folder

SAVANNAH = shipped_bundle("savannah-ga")
# The rules that were not read on an official page.
UNSEEN = {"C22", "C23", "K10", "G06", "G07", "G08", "G09", "G14", "G15", "G24", "G25"}
UNSEEN |= {"F01", "F02", "F04", "F05", "F06", "F07", "F08", "F09"}


def statuses(**answers):
    return {item.id: item.status for item in assess(SAVANNAH, answers).items}


def required(**answers):
    return {id for id, status in statuses(**answers).items() if status == "required"}


def values_for(prompt):
    return {"yes_no": ("yes", "no"), "number": (0, 2, 3, 6, 7, 12)}.get(prompt.type) or prompt.options


ANSWERS = st.fixed_dictionaries(
    {}, optional={p.id: st.sampled_from([*values_for(p), "unknown"]) for p in SAVANNAH.questions}
).filter(lambda answers: (answers.get("inside_city_limits"), answers.get("unincorporated")) != ("yes", "yes"))


def test_the_bundle_is_whole():
    numbered = {
        f"{level}{n:02}" for level, count in {"C": 23, "K": 10, "G": 25, "F": 9}.items() for n in range(1, count + 1)
    }
    assert numbered <= {rule.id for rule in SAVANNAH.rules}
    assert {rule.id for rule in SAVANNAH.rules if rule.covered and rule.basis not in ("official", "advice")} == UNSEEN


def test_a_restaurant_with_a_bar_in_the_city():
    answers = {"entity": "LLC", "employees": "8", "sells_alcohol": "yes", "alcohol_on_premises": "yes"}
    assert required(category="Thai restaurant", inside_city_limits="yes", **answers) == {
        *("C01", "C02", "C07", "C08", "C17", "K04", "G01", "G02", "G03", "G04", "G05", "G10", "F03")
    }


def test_a_home_cleaner_in_the_unincorporated_county():
    answers = {"category": "cleaning", "inside_city_limits": "no", "home_based": "yes", "employees": 0}
    assert required(unincorporated="yes", **answers) == {"K01", "K02"}
    # Outside Savannah may be inside Pooler.
    assert statuses(**answers)["K01"] == "likely_required"
    assert "K01" not in statuses(unincorporated="no", **answers)


@pytest.mark.parametrize(
    ("place", "first"),
    [
        ({"unincorporated": "yes"}, ["N02", "N04", "N05", "N06", "N08"]),
        ({"inside_city_limits": "no", "unincorporated": "no"}, ["N01", "N02", "N04", "N05", "N06", "N07", "N08"]),
        ({"inside_city_limits": "yes"}, []),
    ],
    ids=["county", "Pooler", "Savannah"],
)
def test_what_is_not_covered_outside_the_city_comes_first(place, first):
    found = assess(SAVANNAH, {"category": "restaurant", **place})
    gaps = [item for item in found.items if not item.covered]
    assert [item.id for item in gaps] == first == [item.id for item in found.items[: len(first)]]
    assert all(item.status == "may_apply" for item in gaps) and bool(found.cautions) == bool(first)
    assert {"renovating", "has_sign"} <= {question.id for question in found.questions}


def test_a_food_truck_gets_its_permits_in_order():
    order = list(statuses(category="food truck", inside_city_limits="yes"))
    assert [id for id in order if id in ("C01", "C02", "C05A", "C06", "C05")] == ["C01", "C02", "C05A", "C06", "C05"]
    assert order.index("K05") < order.index("C05A")


@pytest.mark.parametrize(("children", "licence"), [(2, set()), (3, {"G18"}), (6, {"G18"}), (7, {"G19"})])
def test_child_care_thresholds(children, licence):
    assert required(category="daycare", home_based="yes", children=children) == licence


def test_an_item_says_what_triggered_it_and_what_it_needs():
    found = assess(SAVANNAH, {"category": "cafe", "inside_city_limits": "yes", "historic_district": "yes"})
    items = {item.id: item for item in found.items}
    assert items["K04"].triggered_by == {"serves_food": True}
    assert (items["C16"].status, items["C16"].needs) == ("likely_required", ("has_sign", "exterior_changes"))
    assert items["C02"].prerequisites == ("C01", "G08", "G09")


def test_the_users_answer_prevails_over_what_is_usual():
    assert "G11" not in statuses(category="salon")
    assert statuses(category="salon", sells_tobacco="yes")["G11"] == "required"


def test_only_questions_that_matter_are_asked():
    def asked(**answers):
        return {question.id for question in assess(SAVANNAH, answers).questions}

    assert "has_sign" in asked(category="cafe", inside_city_limits="yes")
    assert not asked(category="cafe", inside_city_limits="no") & {"sidewalk_use", "children", "applies_pesticide"}
    assert "unincorporated" not in asked(category="cafe", inside_city_limits="yes")
    assert "spirits_by_the_drink" not in asked(category="cafe", inside_city_limits="yes", sells_alcohol="no")
    assert "inside_city_limits" not in asked(category="cafe", inside_city_limits="unknown")


@settings(max_examples=40)
@given(ANSWERS)
def test_whatever_the_answers(answers):
    found, done = assess(SAVANNAH, answers), set()
    assert any(item.level == "city" for item in found.items) == (answers.get("inside_city_limits") == "yes")
    assert any("approves no property" in notice for notice in found.notices)
    for item in found.items:
        assert item.status != "required" or (item.source_url and item.id not in UNSEEN and not item.needs)
        assert done >= set(item.prerequisites)
        done.add(item.id)


@settings(max_examples=25)
@given(ANSWERS, st.data())
def test_a_question_that_is_not_asked_changes_nothing(answers, data):
    found = assess(SAVANNAH, answers)
    settled = {*answers, *found.inferred, *(question.id for question in found.questions), "unincorporated"}
    assume(skipped := [prompt for prompt in SAVANNAH.questions if prompt.id not in settled])
    prompt = data.draw(st.sampled_from(skipped))
    assert statuses(**answers, **{prompt.id: data.draw(st.sampled_from(values_for(prompt)))}) == statuses(**answers)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"inside_city_limit": "yes"}, "Did you mean 'inside_city_limits'"),
        ({"inside_city_limits": "Savannah"}, "takes yes, no or unknown"),
        ({"employees": "-3"}, "whole number"),
        ({"category": "falconry"}, "answer 'other'"),
        ({"inside_city_limits": "yes", "unincorporated": "yes"}, "cannot be both"),
    ],
)
def test_bad_answers(answers, said):
    with pytest.raises(InputError, match=said):
        assess(SAVANNAH, answers)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("when: home_based", "when: homebased", "Did you mean 'home_based'"),
        ('"short_term_rental"', '"rental"', "which is no answer"),
        ("basis: general_knowledge", "basis: official", "must have a `url`"),
        ("after: [C05A]", "after: [C05]", "wait on each other"),
        ("citation:", "citaton:", "unknown field"),
    ],
)
def test_a_faulty_bundle_is_refused(old, new, said, tmp_path):
    folder = shutil.copytree(bundle_folder("demo").parent / "savannah-ga", tmp_path / "mine")
    rules = folder / "requirements/city.yaml"
    rules.write_text(rules.read_text().replace(old, new))
    with pytest.raises(InputError, match=said):
        read_bundle(folder)


def test_the_questionnaire_in_a_terminal(cli):
    result = cli.run("requirements", "savannah-ga", "--ask", input="bakery\nperhaps\nyes\n\nq\n")
    assert "takes yes, no or unknown" in result.stderr
    assert "City Business Tax Certificate (business license) [required]" in result.stdout
    assert not (cli.home / "endpoints.json").exists()
    assert "savannah-ga" in cli.run("requirements", "savanna", status=2).stderr
