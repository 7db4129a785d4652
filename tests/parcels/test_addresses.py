import pytest

from groundline_parcels.addresses import is_alley_name, other_spellings, parse_address, without_town


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12 North Main Street, Apt 2", (12, 12, "", "n main st")),
        ("187-197 MONSIGNOR O'BRIEN HWY", (187, 197, "", "monsignor obrien hwy")),
        ("120-24 Mt. Auburn St #3", (120, 124, "", "mt auburn st")),
        ("25R Kelly Rd", (25, 25, "r", "kelly rd")),
        ("8.5 Maple Avenue", (8, 8, "1/2", "maple ave")),
        ("8 1/2 Maple Av", (8, 8, "1/2", "maple ave")),
        ("9 Sixth St Unit B", (9, 9, "", "6th st")),
        ("1502 NULL ORIOLE , ENNIS, 75119", (1502, 1502, "", "oriole")),
        ("4 NULL RD", (4, 4, "", "null rd")),
        ("5th Avenue", (None, None, "", "5th ave")),
        ("800 A SECOND ST", (800, 800, "a", "2nd st")),
        ("800 A St NE", (800, 800, "", "a st ne")),
        ("108 ROBERTS LA UNIT:101", (108, 108, "", "roberts la")),
        ("3 Cañón Ct", (3, 3, "", "canon ct")),
    ],
)
def test_spellings(text, expected):
    assert parse_address(text) == expected


def test_a_citys_own_abbreviation_is_found_by_the_whole_word():
    assert other_spellings(parse_address("108 Roberts Lane").street, False) == ["roberts", "roberts la"]


def test_an_alley_is_known_by_its_name():
    names = ("Sidewalk Al", "Walnut Aly", "Swifts Alley", "Alley 12", "Alley St", "Al Smith Dr", "Valley Rd", "Al")
    assert [is_alley_name(name) for name in names] == [True] * 4 + [False] * 4


def test_a_town_is_dropped_but_never_part_of_the_street():
    assert "gore st" in without_town("gore st cambridge ma 02141")
    assert "broadway" in without_town("broadway cambridge")
    assert without_town("gore st pl") == without_town("broadway hill rd") == []
