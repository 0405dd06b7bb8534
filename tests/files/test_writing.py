import csv
import json
import re
import sys
import zipfile
from datetime import UTC, date, datetime, time
from operator import attrgetter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from langnghe.export import plain_workbook
from langnghe.export.spreadsheets import write_table
from langnghe.ingest.files import Review, open_table, rows_with_text, tidy_text
from sentiment_core.errors import UserError

EXPORT = (
    "text,brand,product,source,posted_at,rating,reference,sentiment,p_negative,p_neutral,"
    "p_positive,correction,status,note,topics,variant,other_products,approximate_date,match_key"
    ",assignee"
)
AWKWARD = [
    *["null", "NA", "123", "007", "12.0", "Tổng", "text", "TRUE", "-", "s?n ph?m t?t", "1E+5"],
    *["=1+1", "'=x", "''+x", "'", "@a", "-5", "{=A1}", "https://example.com", 'a,"b";\tc\nd'],
    *["_x000D_", "a\x01b", "<r>a & b</r>", "&amp;", "a\uffffb", "sep=;", "```"],
]
TEXT = (st.sampled_from(AWKWARD) | st.text(max_size=30)).map(tidy_text).filter(bool)
OPTIONAL = st.none() | TEXT
WORK = {
    "correction": st.sampled_from([None, "negative"]),
    "status": st.sampled_from(["new", "handling", "done"]),
    "note": OPTIONAL,
    "assignee": OPTIONAL,
}
UNTOUCHED = dict.fromkeys(WORK) | {"status": "new"}
FIELDS = {
    "text": TEXT,
    **dict.fromkeys(["brand", "product", "variant", "source", "reference"], OPTIONAL),
    "posted_at": st.none() | st.integers(1_000_000_000, 1_760_000_000),
    "approximate": st.booleans(),
    "rating": st.sampled_from([None, 1.0, 4.5, 3.65]),
    "other_products": st.lists(TEXT, max_size=2).map(tuple),
    "work": st.fixed_dictionaries(WORK),
    "match_key": st.just("k12"),
}
REVIEW = st.fixed_dictionaries(FIELDS).map(lambda fields: Review(**fields))
both_formats = pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])


def export_row(review):
    at, others = review.posted_at, review.other_products
    cells = review._asdict() | review.work
    cells["posted_at"] = at and datetime.fromtimestamp(at, UTC).isoformat()
    cells["other_products"] = json.dumps(others) if others else ""
    cells["approximate_date"] = "true" if review.approximate else ""
    return [cells.get(column) for column in EXPORT.split(",")]


@both_formats
@given(reviews=st.lists(REVIEW, min_size=1, max_size=5))
@example(reviews=[Review(text, brand=text, work=UNTOUCHED | {"note": text}) for text in AWKWARD])
def test_our_export_imports_back_unchanged(read, tmp_path, name, reviews):
    assert write_table(tmp_path / name, EXPORT.split(","), map(export_row, reviews)) == len(reviews)
    written = attrgetter(*FIELDS)
    assert list(map(written, read(tmp_path / name).reviews)) == list(map(written, reviews))


def test_a_csv_opens_in_excel_with_accents_and_without_formulas(tmp_path):
    path = tmp_path / "out.csv"
    write_table(path, ["=a", "b", "c"], [["+đẹp", -1.5, None], ["@x", "-y", float("nan")]])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["'=a", "b", "c"], ["'+đẹp", "-1.5", ""], ["'@x", "'-y", ""]]


def test_a_workbook_has_no_formula_or_link_and_keeps_long_numbers(tmp_path):
    path = tmp_path / "out.xlsx"
    write_table(
        path, ["text", "code"], [[text, 12345678901234567] for text in AWKWARD if "?" not in text]
    )
    with zipfile.ZipFile(path) as book:
        xml = book.read("xl/worksheets/sheet1.xml").decode()
    assert not re.search("<(f|v|hyperlink)[ >]", xml)
    assert set(open_table(path).sample["code"]) == {"12345678901234567"}


def test_each_cell_of_a_workbook_keeps_its_type_and_its_place(tmp_path):
    row = [
        " a ",
        None,
        True,
        1,
        0.125,
        datetime(2025, 3, 14, 9, 5, 7),
        date(1900, 1, 5),
        time(8, 30),
    ]
    write_table(tmp_path / "out.xlsx", list("abcdefgh"), [row, [*[None] * 27, "\ud83d_x0041_"]])
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        _, first, second = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert first[:8] == [" a ", "", *row[2:]]
    assert first[2] is True
    assert second[27] == "?_x0041_"


def test_rows_pass_through_as_they_were(read, tmp_path):
    lines = [
        "'=id,text,change",
        "007, Đẹp ,-5",
        "8,,-0.0000001",
        "8,,-0.125",
        "9,'-1,'-x",
        '10,"a\nb",',
    ]
    result = read("\n".join(lines))
    rows = list(rows_with_text(result.table, result.mapping))
    assert [text for _, text in rows] == ["Đẹp", None, None, "-1", "a\nb"]
    write_table(tmp_path / "out.csv", result.table.columns, (cells for cells, _ in rows))
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig") == "\n".join(lines) + "\n"


def test_numbers_stay_numbers_and_codes_stay_codes_in_the_other_format(read, tmp_path):
    def written_again(result, name):
        rows = rows_with_text(result.table, result.mapping)
        write_table(tmp_path / name, result.table.columns, (cells for cells, _ in rows))
        return read(tmp_path / name)

    codes = ["0901234567", "150.000", "-20.000", "2.10", "250314123456"]
    row = ["Áo đẹp", "5", "0.125", "-3", *codes]
    book = written_again(read([["text", *"abcdefgh"], row]), "out.xlsx")
    assert next(rows_with_text(book.table, book.mapping))[0] == ["Áo đẹp", 5, 0.125, -3, *codes]
    assert list(written_again(book, "out.csv").table.sample.values()) == [[cell] for cell in row]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@both_formats
def test_a_private_file_stays_private_when_replaced(tmp_path, name):
    (tmp_path / name).touch(0o600)
    write_table(tmp_path / name, ["text"], [["một"]])
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


@both_formats
def test_a_failure_leaves_the_old_file_whole(tmp_path, name):
    def rows():
        yield ["một"]
        raise KeyboardInterrupt

    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_table(tmp_path / name, ["text"], rows())
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"old")]


@pytest.mark.parametrize("name", ["out.pdf", "nowhere/out.csv", "nowhere/out.xlsx", "folder.csv"])
def test_a_bad_path_is_refused_before_any_row_is_taken(tmp_path, name):
    (tmp_path / "folder.csv").mkdir()
    rows = iter([["một"]])
    with pytest.raises(UserError):
        write_table(tmp_path / name, ["text"], rows)
    assert list(rows) == [["một"]]


def test_what_excel_cannot_hold_is_refused_not_cut(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="row 2 has a longer text"):
        write_table(tmp_path / "out.xlsx", ["text"], [["a" * 32_768]])
    monkeypatch.setattr(plain_workbook, "EXCEL_ROWS", 3)
    assert write_table(tmp_path / "out.xlsx", ["text"], [["a"]] * 2) == 2
    with pytest.raises(UserError, match="at most 3 rows"):
        write_table(tmp_path / "out.xlsx", ["text"], [["a"]] * 3)
