import pytest

from groundline_parcels.addresses import parse_address, without_town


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
        ("3 Cañón Ct", (3, 3, "", "canon ct")),
    ],
)
def test_spellings(text, expected):
    assert parse_address(text) == expected


def test_a_town_is_dropped_but_never_part_of_the_street():
    assert "gore st" in without_town("gore st cambridge ma 02141")
    assert "broadway" in without_town("broadway cambridge")
    assert without_town("gore st pl") == without_town("broadway hill rd") == []
