import base64
import csv
import json
import os
import re
import zipfile
from datetime import date, timedelta
from html import escape
from xml.etree import ElementTree

import altair as alt
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from db.analysis.filters import Filters
from db.reviews import comments
from db.team import campaigns, history
from langnghe.export.comment_table import export_comments
from langnghe.export.report import details, gather, web_page, workbook, write_report
from langnghe.export.report.outline import Report, Section
from langnghe.inbox import overview_edits
from langnghe.insights.timeline import Timeline
from langnghe.jobs.runner import JobRunner
from langnghe.language import wording
from langnghe.language.translation import LANGUAGES
from langnghe.pipeline.topic_editing import add_topic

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


@pytest.mark.both_databases
def test_the_workbook_follows_the_filters_and_agrees_with_the_commands(import_rows, cli, tmp_path):
    import_rows(ROWS)
    cli("report", "-o", tmp_path / "report.xlsx", "--brand", "<b>An</b>", "--language", "en")
    sheets = sheets_in(tmp_path / "report.xlsx")
    first, last = date(2025, 3, 1), date(2025, 3, 20)
    assert sheets["In brief"][0][0] == "<b>An</b>: What customers are saying"
    assert ["Total", first, last, 21, 1, 0, 20, 90] in [row[:8] for row in sheets["In brief"]]
    [(text, posted, *_)] = sheets["Worst comments"][3:]
    assert (text[:16], posted) == ("=Quá tệ, lừa đảo", last)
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
    assert "Delivery" not in str(sheets.get("Topics"))
    with zipfile.ZipFile(tmp_path / "report.xlsx") as book:
        assert b"<c:f>Trend!$G$4:$G$23</c:f>" in book.read("xl/charts/chart1.xml")
        assert b'wrapText="1"' in book.read("xl/styles.xml")


@pytest.mark.both_databases
def test_the_brief_says_what_broke_and_each_section_its_period(workspace, eventful):
    with wording.speaking("en"):
        report = gather(workspace, Filters())
    verdict, costliest, new, waiting = report.brief
    assert verdict.verdict == "Getting worse."
    assert {section.period for section in (verdict, costliest, new)} == {
        "31 Mar 2025 – 29 Apr 2025"
    }
    assert (
        waiting.period
        == report.details[-1].period
        == report.scope.replace("Bình\uffff · Made on", "As of")
    )
    # The rival has 20 more, which are not ours to fix or to answer.
    [late] = [point for point in costliest.points if point.heading == "Late delivery"]
    assert re.fullmatch(r"20 comments · costs [\d.]+ points · new.*", late.facts)
    assert "giao hàng quá chậm" in late.quote
    assert "“Late delivery” (20)" in new.points[0].facts
    assert (waiting.sentences[0][:20], len(waiting.points)) == ("Not yet handled: 20.", 3)
    assert all("2025" in str([part.period, part.rows]) for part in report.details[:-1])


def test_the_brief_flags_urgency_as_the_page_does_and_names_only_a_clear_trend(
    workspace, import_rows
):
    import_rows(ROWS[:-1])
    with workspace.db.write() as connection:
        connection.exec_driver_sql("UPDATE readings SET urgency = 3, reasons = ''")
    with wording.speaking("en"):
        _, costliest, _, waiting = gather(workspace, Filters()).brief
    assert [point.heading for point in waiting.points] == ["Urgent"] * 3
    [late] = costliest.points
    assert "trend" not in late.facts


@pytest.mark.both_databases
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


UNPRINTABLE = "".join(map(chr, [*range(1, 9), 11, 12, *range(14, 32), 0x7F, 0xFFFE, 0xFFFF]))
HOSTILE_NAMES = [f"Áo\x0bthun\ufffe\uffff{UNPRINTABLE}</text>", "Quần " + "🔥" * 40, "Mũ"]


@pytest.fixture
def eventful(workspace, import_rows):
    """A quiet spring that ends in a bad week, under names that no chart or XML file likes."""
    rows = [
        {
            "content": f"hộp bị móp nát,{UNPRINTABLE} giao hàng quá chậm, thất vọng {day}{n}{copy}"
            + ". giá quá đắt" * n
            if day >= 55 and n < 2
            else f"giao hàng nhanh, rất hài lòng {day}{n}",
            "brand": ["An\x1b", "Bình\uffff"][n % 2],
            "product": HOSTILE_NAMES[n],
            "source": f"sàn\x01{n % 2}",
            "date": date(2025, 3, 1) + timedelta(day),
            "id": f"r-{day}-{n}-{copy}",
        }
        for day in range(60)
        for n in range(3)
        for copy in range(4 if day >= 55 else 1)
    ]
    import_rows(rows)
    with JobRunner(workspace) as runner:
        runner.finish(add_topic(workspace, "Hộp\x01\uffff" + "📦" * 40, ["móp nát"]).id)
    overview_edits.mark_as_ours(workspace, ["Bình\uffff"])
    with workspace.db.write() as connection:
        campaigns.add(connection, UNPRINTABLE, date(2025, 4, 20), date(2025, 4, 22))
        complaints = comments.ids(connection, Filters(label="negative"))
        note = f"<r>{UNPRINTABLE}</r>"  # As an earlier release may have stored it.
        history.change(connection, history.begin(connection, None), complaints, "note", note)
    return rows


def sheets_in(path):
    with zipfile.ZipFile(path) as book:
        for name in book.namelist():
            ElementTree.fromstring(book.read(name))  # Excel refuses XML that is not well formed.
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def pictures_in(page):
    """The words in each."""
    drawn = map(base64.b64decode, re.findall('base64,([^"]+)', page))
    return ["|".join(ElementTree.fromstring(svg).itertext()) for svg in drawn]


@pytest.mark.both_databases
def test_every_report_and_export_with_every_section_and_hostile_text(workspace, eventful, tmp_path):
    both = Filters(("An\x1b", "Bình\uffff"))
    for language in LANGUAGES:
        with wording.speaking(language):
            timeline = Timeline.of(workspace, both)
            report = gather(workspace, both)
            titles = [section.title for section in report.details]
            for part in details.PARTS:
                assert any(section.rows for section in part(workspace, timeline)), part.__name__
            for name in ("all.csv", "all.xlsx"):
                export_comments(workspace, Filters(), tmp_path / name, lambda *_: None)
        with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
            assert [row["text"] for row in csv.DictReader(file)] == [r["content"] for r in eventful]
        assert len(sheets_in(tmp_path / "all.xlsx")["Sheet1"]) == 1 + len(eventful)

        write_report(workspace, both, tmp_path / "report.xlsx", language)
        assert list(sheets_in(tmp_path / "report.xlsx"))[1:] == titles

        write_report(workspace, both, tmp_path / "report.html", language)
        page = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert re.findall("<h2>(.*) <span", page)[len(report.brief) :] == titles
        assert not set(page) & set(UNPRINTABLE)
        _trend, by_issue, by_brand = pictures_in(page)
        assert "Bình" in by_brand
        assert "Hộp  📦📦" in by_issue

    # With one brand, it is the products that are charted.
    write_report(workspace, Filters(("An\x1b",)), tmp_path / "report.html", "vi")
    assert "Áo thun" in pictures_in((tmp_path / "report.html").read_text(encoding="utf-8"))[2]


def test_a_chart_that_kills_its_drawing_leaves_a_table():
    data = alt.InlineData([{"name": "a\x0bb"}])
    chart = alt.Chart(data).mark_bar().encode(y="name:N")
    with wording.speaking("en"):
        page = web_page.render(
            Report("", "", [], [Section("T", "", ["C"], [["kept"]], charts=[chart])])
        )
    assert ">kept</td>" in page
    assert not pictures_in(page)


@given(st.lists(st.text(st.characters(exclude_categories=()), max_size=40), max_size=3))
def test_any_titles_name_as_many_sheets(tmp_path, drawn):
    titles = {*drawn, "", "History", "'a/b'", "x" * 31 + "1", "X" * 31 + "2"}
    sections = [Section(title, title, [title], [[title]]) for title in titles]
    with wording.speaking("en"):
        workbook.write(tmp_path / "book.xlsx", Report("", "", [], sections))
    assert len(sheets_in(tmp_path / "book.xlsx")) == 1 + len(titles)


@pytest.mark.skipif(os.name == "nt", reason="its arguments are always Unicode")
def test_a_filter_that_is_not_unicode_matches_nothing(cli, tmp_path):
    told = cli("report", "-o", tmp_path / "report.html", "--brand", "An\udcff").stderr
    assert "No comment has the brand 'An?'" in told
