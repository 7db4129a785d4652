import csv

import pytest

from groundline_jurisdictions.trades.categories import categories, categories_in, find_category


def test_every_name_and_synonym_finds_its_own_category():
    for category in categories().values():
        assert {find_category(text) for text in (category.id, category.name, *category.synonyms)} == {category}


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("RESTAURANTS A-M", "restaurant"),
        ("Sushi bar", "restaurant"),
        ("Tavern - Consumption of Liquor on Premises", "bar"),
        ("Offices of Dentists", "medical"),
        ("Hardware Retailers", "hardware_store"),
        ("Tire Manufacturing (except Retreading)", None),
        ("Hotel bar", "bar"),
        ("Cafés", "cafe"),
        ("Barber shop", "salon"),
        ("Restaurant supply store", "retail"),
        ("Beauty school", None),
        ("Machine shop", None),
        ("Food bank", None),
        ("Vehicle inspection", None),
        ("722511 - Full-service", "restaurant"),
        ("238220", "trades"),
        ("238160", "contractor"),
        ("111110", None),
    ],
)
def test_labels(label, expected):
    assert getattr(find_category(label), "id", None) == expected


def test_a_sentence_names_its_categories_in_order():
    assert [c.id for c in categories_in("Are there more juice bars or nail salons?")] == ["cafe", "salon"]


def test_naics_prefixes_exist(data):
    with (data / "taxonomy/naics_2022.csv").open() as file:
        codes = {row["code"] for row in csv.DictReader(file)}
    from_2017 = {"442", "443", "445120", "446", "446110", "447", "448", "451", "452", "453", "4531", "45391", "453991"}
    from_2007 = {"7221", "7222", "722213"}
    assert {prefix for category in categories().values() for prefix in category.naics} - codes == from_2017 | from_2007


def test_overtures_restaurants_are_ours(data):
    lines = (data / "taxonomy/overture_categories.csv").read_text(encoding="utf-8-sig").splitlines()
    labels = [line.split(";")[0] for line in lines if "[eat_and_drink,restaurant" in line]
    assert len(labels) > 100
    assert sum(find_category(label) is categories()["restaurant"] for label in labels) > 0.95 * len(labels)
