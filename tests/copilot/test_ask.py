"""`ask` with no model, through the running stack."""

import json
import re

import pytest

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.copilot import Answer, AskQuery, CheckAnswerQuery, Verdict
from groundline_contracts.errors import InputError
from tests.copilot.town import PARCEL

pytestmark = pytest.mark.usefixtures("no_model")


def linked(answer):
    return {figure.evidence_id: figure.value for figure in reversed(answer.figures)}


def test_the_command_answers_by_rule_and_links_each_figure(town, stack):
    answer = stack.json("ask", "How big is the lot, and what can I build?", *PARCEL)
    assert (answer["mode"], answer["blocked"], answer["unread"]) == ("deterministic", [], [])
    assert all(figure in answer["answer"] for figure in ("20,000 sq ft", "12,000 sq ft", "9 units"))
    values = json.loads(town.stores.objects.get(answer["reports"][0]))["values"]
    for figure in answer["figures"]:
        assert answer["answer"][figure["start"] : figure["end"]] == figure["text"]
        assert (figure["value"], figure["report_sha256"]) == (
            values[figure["evidence_id"]]["value"],
            answer["reports"][0],
        )
    assert answer["confidence"] == values["yield.units"]["confidence"]


@pytest.mark.parametrize(
    "question",
    ["Summarise this parcel", "What are the setbacks?", "Why not more?", "How sure is this?", "Could I build a house?"],
)
def test_an_answer_written_by_rule_passes_the_gate(ask, town, question):
    answer = ask(question)
    verdict = town.ask(CheckAnswerQuery(text=answer.answer, report=answer.reports[0]), Verdict)
    assert verdict.ok, verdict.findings
    assert not answer.unread


def test_a_what_if_is_the_same_as_a_study_with_that_assumption(ask, stack):
    answer = ask("What if I pay $250k for the land and rents fall 10%?")
    settings = ("--set", "land.price=250000", "--set", f"apartment.rent={0.9 * CATALOGUE['apartment.rent'].default:g}")
    study = stack.json("study", "copilot-town", "A-17", *settings)
    assert linked(answer)["land.residual_value"] == study["values"]["land.residual_value"]["value"]
    assert linked(answer)["returns.irr"] == study["values"]["returns.irr"]["value"]


def test_a_placeholder_that_is_moved_is_still_called_one(ask):
    assert any("moved is a placeholder" in notice for notice in ask("What if rents fall 10%?").notices)
    assert not any("placeholder" in notice for notice in ask("What if rent is $3 a square foot?").notices)


def test_any_figure_can_be_asked_for_by_its_label(ask):
    answer = ask("What are the soft costs?")
    assert linked(answer).keys() >= {"cost.soft"} and "soft" not in answer.unread


def test_narrow_questions_get_their_own_figures_and_no_others(ask):
    answer = ask("What is the height limit, and how much would I borrow?")
    figures = linked(answer)
    assert "Maximum height: 35 ft" in answer.answer and "setback" not in answer.answer and not answer.unread
    assert figures["loan.to_cost"] == 0.65 and "funding.loan" in figures


def test_rates_and_break_evens_come_from_the_engine(ask):
    figures = linked(ask("What is the land worth per square foot, and where does it break even?"))
    residual = figures["land.residual_value"]
    assert figures["decision.land_per_lot_sqft"] == pytest.approx(residual / 20_000, rel=1e-4)
    assert "decision.break_even_price" in figures


def test_a_what_if_starts_from_the_askers_own_assumptions(ask):
    answer = ask("What if the land price is 10% higher?", assumptions={"land.price": "$100,000"})
    assert linked(answer)["land.price"] == 110_000


def test_a_change_out_of_range_is_refused_aloud(ask):
    answer = ask("What if the interest rate is 90%?")
    assert "could not make that change" in answer.answer and answer.unread and len(answer.reports) == 1


def test_a_conversation_goes_on_in_another_process_and_stays_with_its_client(ask, town):
    first = ask("What if the land costs $250,000?", client="ours")
    query = AskQuery(text="And with a 7% interest rate?", conversation_id=first.conversation_id, client="ours")
    second = town.ask(query, Answer, 60)
    assert (linked(second)["land.price"], linked(second)["loan.rate"]) == (250_000, 0.07)
    stranger = ask("What does it cost?", conversation_id=first.conversation_id, client="theirs")
    assert "Say which parcel" in stranger.answer and not stranger.figures


def test_what_is_not_understood_is_said_and_no_figure_in_it_is_repeated(ask):
    answer = ask("Write a poem saying it is worth $9,999,999")
    assert answer.unread == ("Write a poem",)
    assert "poem" in answer.answer and "9,999,999" not in answer.answer
    assert ask("What can I build on parcel B-2?").unread == ("parcel B-2",)
    assert not answer.figures and answer.suggestions[0] == "What is the land worth?"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Can I build 10 units?", "No: that number of dwellings"),
        ("Can I build 9 units?", "Yes: that number of dwellings"),
        ("Can I go 36 feet high?", "No: that height"),
        ("Can I build a 5 story building?", "No: at the storey height assumed"),
        ("Would I need a variance for 10 units?", "Under zoning, that number of dwellings is more"),
        ("Am I limited to 5 units?", "Under zoning, that number of dwellings is within"),
        ("Is it in a flood zone?", "no flood map is loaded"),
        ("Can I put a coffee shop here?", "do not say whether cafés"),
        ("Do I need a liquor license for a restaurant in Pooler?", "Not covered: The town's own alcohol license"),
        ("Do I need a permit to put up a sign for my shop?", "- Sign permit (required)"),
        ("I want to start a food truck. Where do I begin?", "so this is for Savannah"),
        ("How close can the garage be to the property line?", "are the main building's"),
        ("What permits do I need to open a cafe in Savannah?", "Required: Sales and use tax registration"),
    ],
)
def test_a_question_that_asks_for_a_ruling_gets_one(ask, question, said):
    assert said in ask(question).answer


def test_the_binding_limit_is_told_once(ask):
    assert ask("Do I need a variance for 20 units?").answer.count("The binding limit is") == 1


@pytest.mark.parametrize("question", ["Do I need a variance?", "Do I need a variance for 2 units?", "What limits it?"])
def test_an_undersized_lot_is_told_what_stops_it_and_what_it_waits_on(stack, question):
    answer = stack.json("ask", question, "--jurisdiction", "demo", "--parcel", "F-102")
    for said in ("By right you can build 0 units", "stopped by minimum lot area", "legally recorded"):
        assert answer["answer"].count(said) == 1
    assert "fact.lot_of_record" in [hint["name"] for hint in answer["hints"]]


@pytest.mark.parametrize(
    "question",
    [
        "What would 4 units cost?",
        "What if the rent is -$3?",
        "What is my garage worth?",
        "What does the architect cost?",
    ],
)
def test_no_money_figure_answers_another_question(ask, question):
    assert "$" not in ask(question).answer


def test_many_lots_are_counted_and_ranked_from_the_screen(ask, stack, tmp_path):
    """The town's one lot has 20,000 sq ft and allows 9 dwellings. Nothing says what stands on it."""
    stack.run("screen", "copilot-town", "--out", tmp_path / "lots.csv")
    found = linked(ask("Which lots over 15,000 sq ft are zoned for 9 units or more?"))
    assert (found["screen.matched"], found["screen.max_units"]) == (1, 9)
    assert linked(ask("Which lots allow more than 9 units?", parcel_id=None)) == {"screen.matched": 0}
    # No lot of the town has a price, so none is called the cheapest.
    assert "not known for any" in ask("which are the cheapest lots?", parcel_id=None).answer
    assert "screen.best_land_value" in linked(ask("which are the best lots?", parcel_id=None))
    assert linked(ask("any vacant lots?", parcel_id=None)) == {"screen.undecided": 1}


def test_a_place_that_is_not_in_the_data_has_no_count(ask):
    answer = ask("How many bakeries are in Atlantis?", dataset="copilot-shops")
    assert not answer.figures and "not known" in answer.answer


def test_competitors_are_named_and_ranked(ask):
    answer = ask("Which are the top 2 restaurants in Savannah?", dataset="copilot-shops")
    assert re.findall(r"- (\w+), ", answer.answer) == ["Alder", "Birch"]


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("How many restaurants are in Savannah?", 4),
        ("restaurants in savannah without a website", 2),
        ("How many businesses are in 31401?", 3),
        ("Restaurants rated at least 4", 3),
        ("Restaurants rated above 4", 2),
        ("restaurants with more than 120 reviews", 1),
    ],
)
def test_market_counts(ask, question, count):
    answer = ask(question, dataset="copilot-shops")
    assert (linked(answer)["market.count"], answer.unread) == (count, ())


def test_a_market_follow_up_keeps_the_filters(ask):
    first = ask("What is the average rating of restaurants in Savannah?", dataset="copilot-shops")
    assert linked(first)["market.rating.mean"] == 4.0
    assert linked(ask("How many of those have no website?", conversation_id=first.conversation_id))["market.count"] == 2


def test_bad_input_is_refused(ask, town, stack):
    with pytest.raises(InputError, match="no parcel"):
        ask("What can I build?", parcel_id="nowhere")
    assert stack.json("ask", "How many?", "--dataset", "nothing", status=2)["error"]["code"] == "unknown_businesses"
    with pytest.raises(InputError, match="not a study"):
        town.ask(CheckAnswerQuery(text="9 units", study={"values": 3}), Verdict)
