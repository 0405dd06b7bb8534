import json
import re
from html import escape

import pytest
from python_calamine import CalamineWorkbook

from db.analysis.filters import Filters
from langnghe.export.report import write_report

pytestmark = pytest.mark.both_databases

COMPLAINT = "=Quá tệ, lừa đảo <img src=x> gọi 0912 345 678 hoặc khach@example.com"
ROWS = [
    {"brand": brand, "content": text, "date": f"2025-03-{day:02}"}
    for day in range(1, 21)
    for brand, text in [
        ("<b>An</b>", "giao hàng nhanh, rất hài lòng"),
        ("Bình", "giao hàng quá chậm, thất vọng"),
    ]
] + [{"brand": "<b>An</b>", "content": COMPLAINT, "date": "2025-03-20"}]


def test_the_web_page_is_self_contained_and_masked(import_rows, cli, tmp_path):
    import_rows(ROWS)
    cli("report", "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert escape("=Quá tệ, lừa đảo <img src=x>") in page
    assert "Bình luận tệ nhất" in page
    assert not re.search("345 678|khach@|<b>An|<script|<link", page)
    sources = re.findall(r'<img alt="[^"]+" src="(.{18})', page)
    assert sources == ["data:image/svg+xml"] * page.count("<img") != []


def test_the_workbook_follows_the_filters_and_agrees_with_the_commands(import_rows, cli, tmp_path):
    import_rows(ROWS)
    cli("report", "-o", tmp_path / "report.xlsx", "--brand", "<b>An</b>", "--language", "en")
    book = CalamineWorkbook.from_path(tmp_path / "report.xlsx")
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }
    assert sheets["Overview"][1] == ["Total", 21, 1, 0, 20, 90]
    assert sheets["Worst comments"][1][0].startswith("=Quá tệ, lừa đảo")
    assert not re.search("345 678|khach@", str(sheets))
    listed = json.loads(cli("topics", "--json", "--brand", "<b>An</b>").stdout)
    [delivery] = [row for row in listed if row["topic"] == "delivery"]
    assert delivery == {
        "topic": "delivery",
        "mentions": 20,
        "positive": 20,
        "neutral": 0,
        "negative": 0,
        "impact": 0,
    }
    assert ["Delivery", 0, 20, 0, 0, 20] in sheets["What to fix first"]


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [{"content": "hàng rất đẹp"}],
        [{"content": "shop còn màu đen không ạ?", "date": "2025-03-14"}],
    ],
)
def test_a_report_on_next_to_nothing(workspace, import_rows, tmp_path, rows):
    if rows:
        import_rows(rows)
    write_report(workspace, Filters(), tmp_path / "report.html", "en")
    assert f'<td class="figure">{len(rows)}</td>' in (tmp_path / "report.html").read_text(
        encoding="utf-8"
    )
