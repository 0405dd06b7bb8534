"""What can be done to reviews once they are in: by an edit, another import or a changed export."""

import csv
import json
from datetime import datetime
from pathlib import Path

import pytest

from db.analysis import alerts
from db.analysis.filters import Filters
from db.reviews import comments, imports, names
from langnghe import demo
from langnghe.export.comment_table import export_comments
from langnghe.inbox.comment_edits import Edit, act
from langnghe.ingest import importing, remembering, renaming
from langnghe.ingest.correcting import edit_import
from langnghe.ingest.files import open_table
from langnghe.ingest.forecast import forecast
from langnghe.insights import changes
from langnghe.insights.breakdown import kinds_that_vary, tallies_by
from langnghe.insights.timeline import Timeline
from langnghe.jobs.runner import JobRunner
from langnghe.records.figures import summarise
from sentiment_core import UserError

CASES = Path(__file__).parent / "cases"
GOOD, BAD = "sản phẩm dùng rất tốt", "giao hàng quá chậm, rất thất vọng"
ROWS = [
    {"content": GOOD, "rating": 4, "date": "03/04/2025 08:30"},
    {"content": BAD, "rating": 2, "date": "2025-03-20"},
]


def work(comment):
    return comment.correction, comment.status, comment.note


def work_on(workspace, comment):
    act(workspace, "Lan", [comment.id], Edit("done", None, "Đã gọi", True, "neutral"))
    return "neutral", "done", "Đã gọi"


@pytest.mark.both_databases
def test_an_edit_changes_the_figures_and_keeps_the_work(workspace, import_rows, stored):
    first = import_rows(ROWS, brand="Sai", source="Tiki")
    done = work_on(workspace, stored()[0])
    edit_import(workspace, first.id, brand="Mây", source="", day_first=False, rating_scale=10)
    for _ in range(2):
        [comment] = stored(brands=("Mây",), sources=("",), until=datetime(2025, 3, 4).date())
        assert (
            f"{datetime.fromtimestamp(comment.posted_at, workspace.zone):%d/%m %H:%M}"
            == "04/03 08:30"
        )
        assert work(comment) == done
        assert summarise(workspace, Filters()).average_rating == 1.5
        # The same file keeps its corrections.
        assert import_rows(ROWS).counts == imports.Counts(duplicates=2)
    with workspace.db.read() as connection:
        assert names.as_shown(connection, "brand") == {"Mây": "Mây"}
    with pytest.raises(UserError, match="above 3"):
        edit_import(workspace, first.id, brand="Sai", rating_scale=3)
    edit_import(workspace, first.id, day_first=True, rating_scale=5)
    assert [c.rating for c in stored(since=datetime(2025, 4, 3).date())] == [4]


def test_a_file_under_another_brand_stays_until_it_is_moved(cli, write_csv, import_rows, stored):
    import_rows(path := write_csv(ROWS), brand="SoundMax")
    result = cli("import", path, "--brand", "Soundmax", "--json")
    assert json.loads(result.stdout)["added"] == 0
    assert "You already have the brand 'SoundMax'" in result.stderr
    assert "2 reviews are already in under the brand 'SoundMax'" in result.stderr
    assert "langnghe imports edit 2 --brand Soundmax" in result.stderr
    assert {comment.brand for comment in stored()} == {"SoundMax"}
    cli("imports", "edit", 2, "--brand", "Soundmax")
    listed = json.loads(cli("imports", "list", "--json").stdout)
    assert [(each["brands"], each["comments"]) for each in listed] == [(["Soundmax"], 2)] * 2
    assert "no import number 9" in cli("imports", "edit", 9, "--brand", "A", fails=True).stderr


@pytest.mark.both_databases
def test_other_columns_correct_what_was_stored_until_that_is_undone(workspace, import_rows, stored):
    rows = [
        {"content": "Áo thun", "q2": GOOD, "product": "Đỏ", "q4": "Áo"},
        {"content": "Mũ len", "q2": BAD, "product": "Đỏ", "q4": "Mũ"},
        {"content": "Túi vải", "q2": "", "product": "Đen", "q4": "Túi"},
        {"content": "Khăn", "q2": "", "product": "Đen", "q4": "Khăn"},
    ]
    import_rows(rows)
    done = [work_on(workspace, stored()[at]) for at in (0, 3)]
    wrong = stored()
    again = import_rows(rows, text="q2", product="q4")
    assert (again.counts.added, again.counts.edited) == (0, 2)
    assert [(c.text, c.products) for c in stored()] == [
        (GOOD, ["Áo"]),
        (BAD, ["Mũ"]),
        ("Khăn", ["Đen"]),
    ]
    assert [work(stored()[at]) for at in (0, 2)] == done
    importing.undo_import(workspace, again.id)
    assert [c._replace(match_key=0) for c in stored()] == [c._replace(match_key=0) for c in wrong]


def test_a_column_that_was_missed_joins_or_parts_reviews(import_rows, stored):
    rows = [{"content": GOOD, "date": "2025-03-14 10:00", "author": "lan", "q": q} for q in "ab"]
    sizes = []
    for columns in ({"author": None}, {}, {"review_id": "q"}):
        import_rows(rows, **columns)
        sizes.append(len(stored()))
    assert sizes == [2, 1, 2]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("edit", "status"),
    [({"rating": 2}, "new"), ({"content": BAD}, "new"), ({"rating": 5}, "done")],
)
def test_a_finished_review_reopens_if_it_gets_worse(workspace, import_rows, stored, edit, status):
    row = {"review_id": "r1", "content": GOOD, "rating": 4}
    import_rows([row])
    act(workspace, "Lan", [(comment := stored()[0]).id], Edit("done"))
    edited = import_rows([row | edit])
    assert [c.id for c in stored(status=status)] == [comment.id]
    with workspace.db.read() as connection:
        assert comments.earlier_versions(connection, comment.id) == [(GOOD, 4)]
    importing.undo_import(workspace, edited.id)
    assert stored(status="done") == [comment._replace(status="done")]


@pytest.mark.both_databases
def test_a_reopened_review_stays_open_while_any_import_has_its_edit(workspace, import_rows, stored):
    row = {"review_id": "r1", "content": GOOD}
    import_rows([row])
    act(workspace, "Lan", [stored()[0].id], Edit("done"))
    weeks = [import_rows([row | {"content": BAD, "week": week}]) for week in (1, 2)]
    after_each_undo = []
    for week in weeks:
        importing.undo_import(workspace, week.id)
        after_each_undo.append(([c.text for c in stored(status="new")], len(stored(status="done"))))
    assert after_each_undo == [([BAD], 0), ([], 1)]


def test_a_shops_reply_closes_a_comment_that_nobody_has_taken(workspace, import_rows, stored):
    rows = [{"review_id": f"r{n}", "content": BAD} for n in range(3)]
    import_rows(rows[:2])
    act(workspace, "Lan", [stored()[1].id], Edit("handling"))
    replied = import_rows([row | {"shop_reply": "Dạ shop xin lỗi bạn ạ"} for row in rows])
    assert [(c.answered, c.status) for c in stored()] == [
        (True, s) for s in ("done", "handling", "done")
    ]
    importing.undo_import(workspace, replied.id)
    assert [(c.answered, c.status) for c in stored()] == [(False, "new"), (False, "handling")]


@pytest.mark.both_databases
def test_a_deleted_comment_stays_deleted_and_its_id_is_not_used_again(
    workspace, import_rows, stored, tmp_path
):
    rows = [{"content": text} for text in (GOOD, "Tốt", "Tốt")]
    first = import_rows(rows)
    export_comments(workspace, Filters(), export := tmp_path / "export.csv", lambda *_: None)
    importing.delete_comment(workspace, last := stored()[-1].id)
    importing.undo_import(workspace, first.id)
    for again in (rows, rows[::-1], export):
        assert import_rows(again).counts.deleted == 1
        assert [comment.text for comment in stored()] == [GOOD, "Tốt"]
    assert min(comment.id for comment in stored()) > last


@pytest.mark.both_databases
def test_changes_in_an_export_are_applied_unless_the_comment_has_changed(
    workspace, import_rows, write_csv, stored, tmp_path
):
    import_rows([{"content": f"{BAD} {n}"} for n in range(5)])
    ids = [comment.id for comment in stored()]
    done = work_on(workspace, stored()[3]), work_on(workspace, stored()[4])
    export_comments(workspace, Filters(), export := tmp_path / "export.csv", lambda *_: None)
    with export.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0] |= {"correction": "positive", "status": "handling", "note": "Gọi lại"}
    rows[1] |= {"status": "done"}
    rows[3] |= {"note": ""}
    rows[4] |= {"correction": "tiêu cực", "status": "xong"}
    for id in ids[1:3]:
        act(workspace, "Lan", [id], Edit("handling"))

    counts = import_rows(changed := write_csv(rows)).counts
    assert counts == imports.Counts(duplicates=5, changes_applied=2, changes_skipped=1)
    expected = [
        ("positive", "handling", "Gọi lại"),
        *[(None, "handling", None)] * 2,
        (*done[0][:2], None),
        done[1],
    ]
    assert list(map(work, stored())) == expected
    assert [comment.id for comment in stored(label="positive", status="handling")] == ids[:1]
    assert import_rows(changed).counts.changes_applied == 0
    import_rows([{name: cell for name, cell in row.items() if name != "note"} for row in rows[4:]])
    assert list(map(work, stored())) == expected


@pytest.mark.both_databases
def test_brands_are_merged_by_name_and_keep_their_dismissed_alerts(workspace, import_rows, stored):
    for brand, row in zip(("SoundMax", "Soundmax VN"), ROWS, strict=True):
        import_rows([row], brand=brand)
    day = datetime(2025, 3, 20).date()
    alert = alerts.Alert("Soundmax VN", None, day, day, 9, 1, [], [])
    with workspace.db.write() as connection:
        alerts.put_mark(connection, alert, "dismissed")
    assert renaming.known_spelling(workspace, "brand", "sound max") == "SoundMax"
    assert renaming.known_spelling(workspace, "brand", "Sony") is None
    renaming.rename(workspace, "brand", {"Soundmax VN": "SoundMax"})
    assert [comment.brand for comment in stored(brands=("SoundMax",))] == ["SoundMax"] * 2
    with workspace.db.read() as connection:
        assert alerts.unmarked(connection, [alert._replace(brand="SoundMax")], "dismissed") == []
        assert names.samples(connection, "brand") == {
            "SoundMax": (1, GOOD),
            "Soundmax VN": (1, BAD),
        }
    importing.delete_brand(workspace, "SoundMax")
    assert stored() == []
    assert import_rows(ROWS[:1], brand="Sony").counts.added == 1
    assert stored()[0].brand == "Sony"


@pytest.mark.both_databases
def test_a_kept_column_and_an_import_narrow_and_explain_the_figures(workspace, import_rows, stored):
    rows = [
        {
            "content": f"{BAD if (day, version) == (20, '5.2') else GOOD} {n}",
            "date": f"2025-03-{day}",
            "app_version": version,
        }
        for day in (19, 20)
        for version in ("5.1", "5.2")
        for n in range(2, 12)
    ]
    kept = import_rows(rows, details=("app_version",))
    other = import_rows([{"content": "ưng lắm", "date": "2025-03-20"}])
    [kind] = kinds_that_vary(workspace, Filters())
    tallies = tallies_by(workspace, Filters(), kind)
    assert {name: (t.positive, t.negative) for name, t in tallies.items()} == {
        "5.1": (20, 0),
        "5.2": (10, 10),
        "": (1, 0),
    }
    move = changes.Move.latest(Timeline.of(workspace, Filters()))
    assert [
        name for name, _ in changes.largest(changes.by_group(workspace, move, kind).real, 3)
    ] == ["5.2"]
    assert len(stored(details=(("app_version", "5.2"),), topic="delivery")) == 10
    assert stored(details=(("app_version", ""),)) == stored(imports=(other.id,)) == stored()[-1:]
    assert summarise(workspace, Filters(imports=(kept.id,))).comments == 40
    importing.undo_import(workspace, kept.id)
    assert kinds_that_vary(workspace, Filters()) == []


def test_the_command_keeps_a_column_for_its_header_but_never_a_persons(cli, write_csv):
    def file(*branches):
        return write_csv(
            [{"content": f"{GOOD} {b}", "Chi nhánh": b, "SĐT": "0901234567"} for b in branches]
        )

    assert "These can: Chi nhánh" in cli("import", file("Q1"), "--keep", "SĐT", fails=True).stderr
    cli("import", file("Q1", "Q3"), "--keep", "chi nhanh", "--model", "compact")
    cli("import", file("Q7"))
    narrowed = cli(
        "summary", "--json", "--import", 2, "--detail", "Chi nhánh=Q7", "--detail", "Chi nhánh=Q1"
    )
    assert json.loads(narrowed.stdout)["comments"] == 1


def test_the_forecast_is_what_then_happens(workspace, import_rows, write_csv):
    rows = [{"review_id": f"r{n}", "content": f"{GOOD} {n}", "rating": 5} for n in range(5)]
    import_rows(rows[:3], brand="An")
    rows[0]["rating"], rows[4]["content"] = 1, ""
    table = open_table(path := write_csv(rows))
    mapping, file = remembering.propose_mapping(workspace, table), remembering.file_key(path, table)
    found = forecast(
        workspace, table, mapping, remembering.describe(table, mapping, file, "Bình", None, 0)
    )
    assert (found.counts.added, found.counts.edited, found.counts.ratings) == (1, 1, 1)
    assert found.elsewhere == {"An": 3}
    assert import_rows(path, brand="Bình", move=True).counts == found.counts
    with workspace.db.read() as connection:
        assert names.in_use(connection, "brand") == ["Bình"]


def test_a_sheet_with_no_comment_leaves_the_demo(workspace, import_rows, stored):
    with JobRunner(workspace) as runner:
        runner.finish(demo.load_demo(workspace).id)
    with pytest.raises(UserError, match="no comment"):
        import_rows([{"content": "", "date": "2025-03-14"}], text="content")
    import_rows([{"content": "x" * 20_001}], text="content")
    assert len(stored(brands=(demo.BRAND,))) > 300
