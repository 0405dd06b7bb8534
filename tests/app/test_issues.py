import csv
import json
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from secrets import token_hex

import pytest

from db import jobs, settings
from db.analysis import facts
from db.analysis.filters import Filters
from db.reviews import comments, paging
from langnghe.ingest.importing import delete_comment
from langnghe.insights import issues
from langnghe.insights.timeline import Timeline
from langnghe.jobs.runner import JobRunner
from langnghe.language import terms, wording
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.pipeline.analyse_texts import queue_analysis
from sentiment_core import UserError

LATE = [
    "Giao hàng quá chậm, đợi mãi mới tới",
    "Rất thất vọng. Shop giao hàng chậm quá trời luôn. Không mua nữa",
    "Giao hàng chậm",
    "Tệ, giao hàng rất chậm",
]
THIN = "Áo đẹp, giao hàng nhanh, rất ưng, mỗi tội vải hơi mỏng"
SEEDED = "Mình rất thất vọng về sản phẩm này vì giá quá đắt, sẽ không bao giờ mua lại lần nào nữa"
WRONG_PAGE = [
    "Thất vọng, mã QR trên hộp dẫn sai trang",
    "Mã QR in trên hộp bị dẫn sai trang, rất tệ",
    "Quá chán, quét mã QR trên hộp thì dẫn sai trang web",
    "Tệ quá, mã QR ở vỏ hộp dẫn sai trang",
    "Mã QR ngoài hộp toàn dẫn sai trang, bực mình",
    "Không hài lòng, cái mã QR trên hộp lại dẫn sai trang",
    "Chán ghê, mã QR dán trên hộp dẫn sai trang hoài",
    "Bực thật, mã QR trên hộp cứ dẫn sai trang",
]
FINE = "Đóng gói cẩn thận, rất hài lòng"


@pytest.fixture(autouse=True)
def in_vietnamese():
    with wording.speaking("vi"):
        yield


def rows(texts, day=1, product="Áo"):
    when = (date(2024, 1, 1) + timedelta(day)).isoformat()
    return [
        {
            "id": token_hex(8),
            "content": text,
            "date": when,
            "product": product,
        }
        for n, text in enumerate(texts)
    ]


def reworded(texts):
    return [text + " " * (n > 0) + "!" * n for n, text in enumerate(texts)]


def ranking(workspace, label="negative", **filters):
    timeline = Timeline.of(workspace, Filters(**filters))
    return {each.issue.code: each for each in issues.rank(workspace, timeline, label)}


@pytest.mark.both_databases
def test_issues_are_counted_as_listed_and_copies_do_not_outrank(workspace, import_rows):
    import_rows(rows([*LATE, THIN, *[SEEDED] * 9, *[FINE] * 5]))
    found = ranking(workspace)
    late, thin, dear = found.values()
    assert [late.issue.code, thin.issue.code, dear.issue.topic] == [
        *("late-delivery", "thin-fabric", "price")
    ]
    assert (late.comments, thin.comments, dear.comments) == (4, 1, 9)
    assert late.cost == pytest.approx((6 - 9) / 15 - (6 - 13) / 19)
    assert thin.cost == dear.cost == 0
    loved = ranking(workspace, "positive")
    assert loved["packaging.praise"].comments == 5
    with workspace.db.read() as connection:
        for each in [*found.values(), *loved.values()]:
            assert comments.count(connection, each.behind) == each.comments
        assert not comments.count(connection, replace(dear.behind, skip_noise=True))

    late, _, dear = issues.describe(workspace, list(found.values()))
    assert len({quote.text for quote in late.quotes}) == 3
    assert all("chậm" in quote.text[quote.start : quote.end] for quote in late.quotes)
    assert [(quote.text, quote.copies) for quote in dear.quotes] == [(SEEDED, 9)]


def test_a_lone_quote_keeps_to_the_complaint(workspace, import_rows):
    rant = "làm ăn như cái quần què vậy trời ơi mà shop giao hàng quá chậm hết nói nổi luôn á"
    import_rows(rows([rant, "Chậm"]))
    late = ranking(workspace)["late-delivery"]
    [[lone], among_others] = (issues.describe(workspace, [late], n)[0].quotes for n in (1, 3))
    assert "giao hàng quá chậm" in lone.text
    assert "què" not in lone.text
    assert among_others[0].text == rant


def test_places_with_as_many_complaints_are_in_the_order_of_their_names(workspace, import_rows):
    late = rows(reworded(LATE * 3))
    import_rows(
        rows([FINE] * 80) + [row | {"product": name} for name in "HGFEDCBA" for row in late]
    )
    [found] = issues.describe(workspace, [ranking(workspace)["late-delivery"]])
    assert found.places == [("product", "A", 12), ("product", "B", 12)]


@pytest.mark.both_databases
def test_an_issue_has_a_trend_and_a_place(workspace, import_rows):
    import_rows(
        rows([FINE] * 40 + reworded([THIN] * 12), 1)
        + rows([FINE] * 40, 60)
        + rows(reworded(LATE * 3), 60, "Quần")
        + rows([FINE], 31)
    )
    found = ranking(workspace, since=date(2024, 2, 2), until=date(2024, 3, 10))
    assert found["late-delivery"].trend[1:4] == (12, 0, "new")
    late, thin = issues.describe(workspace, list(ranking(workspace).values()))
    assert (late.places, thin.places) == ([("product", "Quần", 12)], [])
    assert thin.ranked.trend[1:4] == (0, 12, "falling")


def issues_of(stored, text):
    return [issue.code for comment in stored() if comment.text == text for issue in comment.issues]


def analyse_again(workspace):
    with workspace.db.write() as connection:
        connection.exec_driver_sql("UPDATE readings SET version = 'earlier'")
        settings.put(connection, "all_read_by", None)
    queue_analysis(workspace)
    finish_jobs(workspace)


def finish_jobs(workspace):
    with workspace.db.read() as connection:
        waiting = jobs.in_state(connection, "open")
    with JobRunner(workspace) as runner:
        for job in waiting:
            runner.finish(job.id)


def names(workspace):
    return {code: terms.issue(each.issue) for code, each in ranking(workspace).items()}


@pytest.mark.both_databases
def test_a_list_shows_a_copied_text_once_and_last(workspace, import_rows):
    import_rows(rows([*[SEEDED] * 4, "Quá tệ", FINE]) + rows([SEEDED] * 2, 9, "Quần"))

    def listed(**filters):
        with workspace.db.read() as connection:
            page, *counts = paging.page_and_count(connection, Filters(**filters), "worst", 9)
        return [(comment.text, len(comment.ids)) for comment in page], *counts[:2]

    assert listed() == ([("Quá tệ", 1), (SEEDED, 6), (FINE, 1)], 3, 8)
    assert listed(products=("Quần",), search="giá") == ([(SEEDED, 2)], 1, 2)
    assert listed(view="noise") == ([(SEEDED, 1)] * 6, 6, 6)


@pytest.mark.both_databases
def test_renaming_merging_and_hiding_are_undone_and_outlive_analysis(workspace, import_rows):
    both = "Giao hàng quá chậm, vải thì quá mỏng"
    import_rows(rows([*LATE, THIN, both]))
    before = {code: each.comments for code, each in ranking(workspace).items()}
    assert before == {"late-delivery": 5, "thin-fabric": 2}
    undos = [
        issue_editing.merge(workspace, "thin-fabric", "late-delivery"),
        issue_editing.merge(workspace, "late-delivery", "broke-soon"),
        issue_editing.rename(workspace, "broke-soon", "  Mọi  thứ "),
    ]
    analyse_again(workspace)
    assert names(workspace) == {"broke-soon": "Mọi thứ"}
    with workspace.db.read() as connection:
        assert comments.count(connection, Filters(issue="thin-fabric")) == 6
    undos.append(issue_editing.hide(workspace, "broke-soon"))
    assert ranking(workspace) == {}
    for undo in reversed(undos):
        undo()
    assert {code: each.comments for code, each in ranking(workspace).items()} == before


@pytest.mark.parametrize(
    ("edit", "values"),
    [
        (issue_editing.rename, ["late-delivery", " "]),
        (issue_editing.rename, ["late-delivery", "mới dùng đã hỏng"]),
        (issue_editing.rename, ["thin-fabric", "It was merged in another tab"]),
        (issue_editing.merge, ["late-delivery", "thin-fabric"]),
        (issue_editing.merge, ["late-delivery", "late-delivery"]),
        (issue_editing.merge, ["late-delivery", "delivery.praise"]),
        (issue_editing.separate, ["late-delivery"]),
        (issue_editing.delete, ["late-delivery"]),
        (issue_editing.hide, ["no-such-issue"]),
        (issue_editing.move_remark, [999, 0, 5, "late-delivery"]),
        (issue_editing.add, ["No examples", "other", []]),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(workspace, edit, values):
    issue_editing.merge(workspace, "thin-fabric", "late-delivery")
    with pytest.raises(UserError):
        edit(workspace, *values)


@pytest.mark.both_databases
def test_a_moved_remark_stays_moved_when_a_new_model_shifts_or_misses_it(
    workspace, import_rows, stored
):
    import_rows(rows([THIN]))
    [comment] = stored()
    start, end, *_ = comment.remarks[-1]
    issue_editing.move_remark(workspace, comment.id, start, end, "flimsy-material")
    for change in ("UPDATE remarks SET start = start - 4", "DELETE FROM remarks"):
        with workspace.db.write() as connection:
            connection.exec_driver_sql(f"{change} WHERE label = 0")
            facts.refresh_all(connection)
        assert list(ranking(workspace)) == issues_of(stored, THIN) == ["flimsy-material"]
    analyse_again(workspace)
    assert list(ranking(workspace)) == ["flimsy-material"]
    issue_editing.move_remark(workspace, comment.id, start, end, None)
    assert list(ranking(workspace)) == ["thin-fabric"]


@pytest.mark.both_databases
def test_an_issue_from_examples_takes_stored_and_later_complaints(workspace, import_rows, stored):
    import_rows(rows([*LATE, THIN]))
    examples = issue_editing.split_examples("vải hơi mỏng\n\n??\nvải quá mỏng")
    assert [each.body for each in issue_editing.preview(workspace, examples).found] == [THIN]
    undo = issue_editing.add(workspace, "Vải lô tháng 3", "quality", examples)
    finish_jobs(workspace)
    import_rows(rows(["Vải quá mỏng, thất vọng"], 8))
    [code] = issues_of(stored, THIN)
    assert (names(workspace)[code], ranking(workspace)[code].comments) == ("Vải lô tháng 3", 2)
    show_again = issue_editing.hide(workspace, code)
    assert ranking(workspace)["thin-fabric"].comments == 2
    show_again()
    assert list(ranking(workspace)) == ["late-delivery", code]
    undo()
    finish_jobs(workspace)
    assert list(ranking(workspace)) == ["late-delivery", "thin-fabric"]


def test_a_topic_of_ones_own_is_among_the_issues(workspace, import_rows, stored):
    import_rows(rows([THIN, *LATE]))
    topic_editing.add_topic(workspace, "Vận chuyển", ["giao hàng"])
    finish_jobs(workspace)
    [code] = [code for code, name in names(workspace).items() if name == "Vận chuyển"]
    found = ranking(workspace)
    assert found[code].comments == found["late-delivery"].comments == len(stored(issue=code)) == 4
    assert ranking(workspace, "positive")[f"{code}.praise"].comments == 1
    issue_editing.merge(workspace, "thin-fabric", code)
    topic_editing.remove_topic(workspace, int(code.removeprefix("topic-")))
    assert list(ranking(workspace)) == ["late-delivery", "thin-fabric"]


@pytest.mark.both_databases
def test_a_problem_is_discovered_across_files_and_keeps_its_identity(
    workspace, import_rows, stored
):
    import_rows(rows([*LATE, FINE, *WRONG_PAGE[:3]]))
    assert not any(each.issue.origin == "found" for each in ranking(workspace).values())
    import_rows(rows(WRONG_PAGE[3:-1], 8))
    [found] = [each for each in ranking(workspace).values() if each.issue.is_newly_found]
    code, name = found.issue.code, names(workspace)[found.issue.code]
    assert found.comments >= 5 and "QR" in name.upper()
    import_rows(rows(WRONG_PAGE[-1:], 15))
    analyse_again(workspace)
    assert (names(workspace)[code], ranking(workspace)[code].comments) == (name, found.comments + 1)

    # Left as it was, the name is still the customer's, and goes with their comment.
    issue_editing.rename(workspace, code, name)
    for comment in stored():
        if found.issue.quote in comment.text:
            delete_comment(workspace, comment.id)
    assert names(workspace)[code] != name
    with workspace.db.read() as connection:
        assert "trang" not in str(connection.exec_driver_sql("SELECT * FROM issues").all())


def test_the_command_and_the_export_agree(cli, workspace, import_rows, tmp_path):
    import_rows(rows([*LATE, THIN, *WRONG_PAGE]))
    listed = json.loads(cli("issues", "--json", "--language", "en").stdout)
    cli("export", "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        exported = Counter(id for row in csv.DictReader(file) for id in row["issues"].split(";"))
    assert {row["issue"]: row["comments"] for row in listed} == exported - Counter({"": 99})
    assert listed[0]["issue"].startswith("found-") and listed[0]["newly_discovered"]
    assert (listed[1]["topic"], len(listed[1]["quotes"])) == ("delivery", 3)
