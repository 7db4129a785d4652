"""The review page quotes the right words, and finds the dimensions that a bundle has missed."""

import html
import re

import pytest

from groundline.cli import run
from groundline_jurisdictions.bundle.files import BundleFiles
from groundline_jurisdictions.bundle.loader import bundle_files
from groundline_jurisdictions.bundle.ordinance import read_ordinance, write_index
from groundline_jurisdictions.review.page import review_page
from groundline_jurisdictions.review.passages import quotation
from groundline_jurisdictions.shipped import bundle_folder

# Invented.
TEXT = read_ordinance(
    "ordinance.txt",
    """
Sec. 4-101. Uses in R-1. Houses are permitted.
Sec. 4-102. Yards. (A) The front yard is twenty feet, save under subsection (B) below. (B) Sides. (1) A side yard is 5 feet.
(2) On a corner it is 12 feet <script>. (C) The rear yard is 15 feet. (Ord. No. 35, 4-2-99)
Sec. 4-103. Bulk. The floor area ratio shall be 0.4, and buildings may cover 30 percent of the lot.
Sec. 4-104. Signs need a permit within 10 days.
Sec. 4-201. Uses in R-2. Houses are permitted.
Sec. 4-202. No building may exceed three stories.
Sec. 9-101. A fence may be 6 feet high.
""",
)
FILES = {
    "jurisdiction.yaml": "id: town\nname: <b>Town</b>\nordinance: {title: Code, effective: 2026-01-01}\n",
    "sections.csv": write_index(TEXT),
    "uses.yaml": "uses: {house: {name: House, product: house}}",
    "districts.yaml": """
R-1:
  name: Large lots
  cite: 4-101
  uses: [{use: house, cite: 4-101}]
  standards:
    - {standard: front_yard, min: 20, unit: ft, cite: 4-102(A)}
    - {standard: side_yard, min: 5, unit: ft, cite: 4-102(B)(1)}
    - {standard: rear_yard, min: 15, unit: ft, cite: 4-102(C)}
R-2:
  name: Small lots
  cite: 4-201
  uses_from: R-1
  standards: [{standard: stories, max: 3, unit: stories, cite: 4-202}]
""",
}


def rows_of(page):
    """Each table row's two cells, as text with the marked numbers in square brackets."""
    marked = page.html.replace("<mark>", "[").replace("</mark>", "]")
    cells = re.findall(r"<td>(.*?)</td><td>(.*?)</td>", marked)
    return [tuple(html.unescape(" ".join(re.sub("<[^>]+>", " ", cell).split())) for cell in row) for row in cells]


def test_each_rule_stands_beside_the_item_that_it_cites():
    page = review_page(BundleFiles("town", FILES), [TEXT])
    words = {rule.partition(" districts.yaml")[0]: quoted for rule, quoted in rows_of(page)}
    assert words["Front setback: at least 20 ft"].endswith("is [twenty] feet, save under subsection (B) below.")
    assert words["Interior side setback: at least 5 ft"] == "§ 4-102(B)(1) (1) A side yard is [5] feet."
    assert words["Rear setback: at least 15 ft"] == "§ 4-102(C) (C) The rear yard is [15] feet."
    assert (page.rules, page.quoted) == (6, 6)
    assert "<script>" not in page.html and "<b>" not in page.html


def test_a_districts_dimensions_that_no_rule_uses_are_listed_and_no_others():
    page = review_page(BundleFiles("town", FILES), [TEXT])
    assert page.uncited == {"R-1: Large lots": ["4-102", "4-103"]}
    rows = dict(rows_of(page))
    assert "On a corner it is [12] feet" in rows["§ 4-102 Rules cite it, but none uses the marked numbers."]
    assert "shall be [0.4], and buildings may cover [30 percent]" in rows["§ 4-103 No rule cites it."]


@pytest.mark.parametrize(
    ("pinpoint", "words"),
    [
        ("(2)b", "b. Ten feet."),
        ("(2)", "(2) Sides. a. Five feet; b. Ten feet."),
        ("(2.1)", "(2.1) Added."),
        ("(9)", None),
    ],
)
def test_a_pinpoint_narrows_the_quotation(pinpoint, words):
    text = "(1) As in Section 30-1(2) of this code. (2) Sides. a. Five feet; b. Ten feet. (2.1) Added. (3) Rear."
    assert quotation(text, pinpoint, "", frozenset()) == (words or text)


def test_a_rule_taken_out_of_a_real_bundle_is_missed(data):
    text = read_ordinance("text", (data / "richmond_va/ordinance_ch30_sections.jsonl").read_text(encoding="utf-8"))
    files = bundle_files(bundle_folder("richmond-va"))
    without = re.sub(r".*cite: 30-410\.6.*\n", "", files.texts["districts.yaml"])
    without = re.sub(r"lot_coverage, (height\], same_as: R-5)", r"\1", without)
    page = review_page(BundleFiles(files.label, files.texts | {"districts.yaml": without}), [text])
    assert page.quoted == page.rules
    # The height of 30-410.7 is still a rule, and the driveways of 30-410.8 never were.
    assert "30-410.6" in page.uncited["R-5: Single-Family Residential"]
    assert "30-410.7" not in page.uncited["R-5: Single-Family Residential"]
    assert all(section.startswith("30-408.") for section in page.uncited.get("R-4: Single-Family Residential", ()))


def test_the_command_says_when_it_has_no_text_to_quote(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("GROUNDLINE_HOME", str(tmp_path))
    assert not run(["jurisdiction", "review", "cambridge-ma", "--out", str(tmp_path / "new/review.html")])
    assert "--text FILE" in capsys.readouterr().out
    assert "Not from the ordinance" in (tmp_path / "new/review.html").read_text(encoding="utf-8")
