import csv
import json
from datetime import date

import pytest
import xlsxwriter
from typer.testing import CliRunner

from db.team import labels
from langnghe.cli import COMMANDS, app_for
from langnghe.cli.console import print_json
from sentiment_core import LABELS, Analyzer

ROWS = [
    dict(zip(["review_id", "content", "date", "rating", "product"], row, strict=True))
    for row in [
        ("r1", "sản phẩm rất tốt", "14/03/2025 23:30", 5, "Áo"),
        ("r1", "sản phẩm rất tốt", "14/03/2025 23:30", 5, "Mũ"),
        ("r2", "=quá tệ,\nthất vọng", "15/03/2025 08:00", 1, "Áo"),
        ("r3", "", "16/03/2025 08:00", 3, "Áo"),
        ("r4", "@shop hàng đẹp lắm", "không rõ", "", "Mũ"),
        ("r5", "dài " * 6000, "17/03/2025 08:00", 4, "Mũ"),
    ]
]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_predict_agrees_with_the_library_and_stores_nothing(cli, home):
    text = "Giao hàng CHẬM quá!"
    [result] = json.loads(cli("predict", text, "--explain", "--model", "compact", "--json").stdout)
    [expected] = Analyzer.load("compact").predict([text])
    assert (result["text"], result["label"], result["model"]) == (text, "negative", "compact")
    assert result["probabilities"] == expected.probabilities
    assert all(text[word["start"] : word["end"]] == word["text"] for word in result["words"])
    assert "CHẬM" in min(result["words"], key=lambda word: word["effect"])["text"]
    assert not (home / "langnghe.db").exists()


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_every_listed_command_loads(name):
    assert CliRunner().invoke(app_for(name), [name, "--help"]).exit_code == 0


@pytest.mark.parametrize(
    ("line", "spared"),
    [
        ("--help", "sqlalchemy"),
        ("predict tốt --model compact", "sqlalchemy"),
        ("summary", "pandas"),
    ],
)
def test_a_quick_command_imports_no_slow_library(cli, monkeypatch, line, spared):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = cli(*line.split()).stderr.split()
    assert "typer" in imported
    assert spared not in imported


def test_a_command_leaves_the_database_as_one_file(cli, home):
    cli("summary")
    assert [path.name for path in home.glob("langnghe.db*")] == ["langnghe.db"]


def test_json_carries_every_control_code_and_prints_none(capsys):
    codes = [chr(code) for code in (*range(0x20), *range(0x7F, 0xA0))]
    print_json(result := {f"tệ\\{code}": f"{code}31m" for code in codes})
    printed = capsys.readouterr().out
    assert json.loads(printed) == result
    assert set(printed) & set(codes) == {"\n"}
    assert "tệ" in printed


def test_score_keeps_every_row_and_column(cli, write_csv, tmp_path, home):
    cli("score", write_csv(ROWS), "-o", tmp_path / "out.csv", "--model", "compact")
    scored = read_csv(tmp_path / "out.csv")
    assert list(scored[0]) == [*ROWS[0], "sentiment", *(f"p_{label}" for label in LABELS)]
    assert [row["review_id"] for row in scored] == [row["review_id"] for row in ROWS]
    assert [row["sentiment"] for row in scored] == [
        "positive",
        "positive",
        "negative",
        "",
        "positive",
        "",
    ]
    assert scored[2]["content"] == "'" + ROWS[2]["content"]
    assert not (home / "langnghe.db").exists()


def test_import_accounts_for_every_row_and_summary_follows_filters(cli, write_csv):
    result = cli("import", write_csv(ROWS), "--brand", "An", "--model", "compact", "--json")
    assert json.loads(result.stdout) == {
        "rows": 6,
        "added": 3,
        "duplicates": 1,
        "empty": 1,
        "rejected": 1,
        "undated": 1,
        "ratings": 1,
    } | dict.fromkeys(["edited", "deleted", "changes_applied", "changes_skipped"], 0)
    assert cli("imports", "rejected", 1).stdout.startswith("line 8:")

    def summary(*filters):
        result = CliRunner().invoke(app_for("summary"), ["summary", "--json", *filters])
        found = json.loads(result.stdout)
        return found["comments"], found["positive"], found["negative"], found["net_sentiment"]

    assert summary() == (3, 2, 1, pytest.approx(1 / 3))
    assert summary("--product", "Mũ", "--brand", "An") == (2, 2, 0, 1)
    assert summary("--since", "2025-03-14", "--until", "2025-03-14") == (1, 1, 0, 1)
    cli("imports", "undo", 1)
    assert summary() == (0, 0, 0, None)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_imports_back_unchanged(
    cli, workspace, import_rows, stored, tmp_path, monkeypatch, suffix
):
    import_rows(ROWS, brand="+An")
    import_rows([{"content": "tốt quá", "date": "2 tuần trước", "Phân loại hàng": "Đỏ"}] * 2)
    with workspace.db.write() as connection:
        labels.correct(connection, {stored()[0].id: "neutral"})
    exported, first, second = (tmp_path / name for name in (f"x{suffix}", "1.csv", "2.csv"))
    cli("export", "-o", exported)
    cli("export", "-o", first)
    assert read_csv(first)[0]["posted_at"] == "2025-03-14T23:30:00+07:00"
    assert import_rows(exported).counts.added == 0

    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "elsewhere"))
    cli("import", exported, "--model", "compact")
    cli("export", "-o", second)
    assert read_csv(second) == read_csv(first)


def test_without_the_hub_the_default_falls_back_and_keeps_saying_so(cli, write_csv):
    result = cli("predict", "hàng đẹp", "--json")
    assert json.loads(result.stdout)[0]["model"] == "compact"
    assert "PhoBERT is not available" in result.stderr
    for _ in range(2):
        assert "models use phobert" in cli("import", write_csv(ROWS)).stderr
    cli("models", "use", "phobert", fails=True)
    assert "* compact" in cli("models", "list").stdout
    cli("models", "use", "compact")
    assert "PhoBERT" not in cli("import", write_csv(ROWS)).stderr


def test_named_columns_are_remembered_for_the_same_header(cli, write_csv, stored):
    def rows(answer):
        return [{"content": "một đoạn mô tả dài của sản phẩm này", "q2": answer}]

    cli("import", write_csv(rows("tốt")), "--text-column", "q2", "--model", "compact")
    cli("import", write_csv(rows("tệ")))
    assert [comment.text for comment in stored()] == ["tốt", "tệ"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["predict", " ", "--model", "compact"],
        ["predict", "tốt", "--model", "phobert"],
        ["import", "empty.csv"],
        ["import", "missing.csv"],
        ["import", "good.csv", "noise.xlsx"],
        ["import", "numbers.csv"],
        ["import", "good.csv", "--text-column", "nope"],
        ["import", "good.csv", "--model", "nonsense"],
        ["import", "good.csv", "--crawled-on", "0025-03-01"],
        ["score", "good.csv", "-o", "good.csv", "--model", "compact"],
        ["inbox", "note", " ", "1"],
        ["export", "-o", "out.docx"],
        ["restore", "missing.db"],
        ["serve", "--host", "0.0.0.0"],
    ],
    ids=" ".join,
)
def test_a_mistake_is_one_message_and_stores_nothing(cli, write_csv, tmp_path, stored, arguments):
    write_csv(ROWS, "good.csv")
    write_csv([{"a": n, "b": n * 2.5} for n in range(9)], "numbers.csv")
    (tmp_path / "empty.csv").touch()
    (tmp_path / "noise.xlsx").write_bytes(bytes(range(256)) * 20)
    result = cli(*arguments, fails=True, cwd=tmp_path)
    assert result.stdout == ""
    assert result.stderr.startswith("Error: ")
    assert result.stderr.count("\n") == 1
    assert stored() == []


def test_every_file_whose_import_fails_is_told_of(cli, write_csv):
    files = write_csv(ROWS[:2]), write_csv(ROWS[2:])
    assert cli("import", *files, "--model", "no/such", fails=True).stderr.count("Error: ") == 2


def test_sheets_with_the_same_header_are_one_file(cli, tmp_path, stored):
    header = ["Nội dung", "Ngày"]
    sheets = {
        "Tháng 3": (header, [["hàng rất đẹp", "03/25/2025"], ["tốt", None]]),
        "Tháng 4": (header[::-1], [["04/02/2025", "vải mỏng, dễ rách"], [None, "tốt"]]),
        "Doanh thu": (["Tháng", "Tiền"], [[3, 100]]),
    }
    with xlsxwriter.Workbook(tmp_path / "year.xlsx") as book:
        for name, (columns, rows) in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate([columns, *rows]):
                sheet.write_row(number, 0, row)
    for added in (4, 0):
        result = cli("import", tmp_path / "year.xlsx", "--model", "compact", "--json")
        assert json.loads(result.stdout)["added"] == added
    assert "not read: Doanh thu." in result.stderr
    assert [c.text for c in stored(since=date(2025, 4, 1))] == ["vải mỏng, dễ rách"]


def test_backup_and_restore(cli, import_rows, stored):
    import_rows(ROWS)
    before, backup = stored(), cli("backup").stdout.strip()
    cli("imports", "undo", 1)
    cli("restore", backup)
    assert stored() == before
