"""The queues, and the record of what people do."""

import csv
import json
import re
from datetime import UTC, datetime, timedelta
from typing import get_args

import pytest
from typer.testing import CliRunner

from db import jobs
from db.analysis import facts, issues, topics
from db.analysis.filters import Filters
from db.engines.sqlite import Sqlite
from db.reviews import paging
from db.team import campaigns
from db.upkeep import copying, schema
from langnghe.cli import app_for
from langnghe.export.comment_table import export_comments
from langnghe.inbox import comment_edits, overview_edits, queues, replies
from langnghe.inbox.comment_edits import Edit, NotFound
from langnghe.ingest import importing, renaming
from langnghe.jobs.runner import JobRunner
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.records.inbox import list_loads, queue_page
from sentiment_core import UserError
from sentiment_core.results import Reason
from sentiment_core.topics import TOPICS, catalogue

HARM = "uống xong bị ngộ độc phải nhập viện"
LATE = "giao hàng quá chậm, chờ cả tuần"
ASKED = "shop ơi áo này còn size L không ạ?"
MIXED = "Áo đẹp, giao nhanh, rất ưng, mỗi tội vải hơi mỏng"
IDEA = "mong shop ra thêm nhiều màu mới"
FINE = "hàng rất đẹp"


def row(text, days_ago=1, **more):
    return {"content": text, "date": datetime.now(UTC) - timedelta(days_ago), **more}


def complaints(count):
    return [row(f"{LATE}, đơn {n}", 1 + n / 100) for n in range(count)]


def listed(workspace, queue="reply", person="Lan", limit=50, after="", **filters):
    page = queue_page(workspace, Filters(**filters), queue, person, limit, after)
    return page.model_dump(mode="json")


def texts(workspace, queue="reply", **more):
    return [comment["text"] for comment in listed(workspace, queue, **more)["comments"]]


def act(workspace, person, which, key=None, **edit):
    return comment_edits.act(workspace, person, which, Edit(**edit), key)


def let_days_pass(workspace, days):
    with workspace.db.write() as connection:
        seconds = days * 86_400
        connection.exec_driver_sql(
            f"UPDATE comments SET arrived_at = arrived_at - {seconds}, "
            f"posted_at = posted_at - {seconds}"
        )
        facts.refresh_all(connection)


@pytest.mark.both_databases
def test_the_queues_hold_what_needs_a_reply_by_urgency_and_then_recency(
    workspace, import_rows, stored, tmp_path
):
    old = f"{HARM}, năm ngoái"
    import_rows(
        [
            *(row(LATE, 4), row(FINE, rating=5), row(MIXED), row(old, 400), row(IDEA)),
            *(row("ok", 3, rating=2), row(ASKED, 2), row(HARM, 9)),
        ],
        brand="Sao",
    )
    import_rows([row("quá tệ")], brand="Đối thủ")
    overview_edits.mark_as_ours(workspace, ["Sao"])
    wanted = [HARM, ASKED, "ok", LATE, MIXED]
    assert [text for text in texts(workspace) if text != IDEA] == wanted
    assert texts(workspace, brands=("Đối thủ",)) == ["quá tệ"]
    others = {"urgent": [HARM], "questions": [ASKED], "suggestions": [IDEA], "older": [old]}
    assert {name: texts(workspace, name) for name in others} == others
    assert texts(workspace, "overdue") == texts(workspace, "mine") == []

    queue = queues.narrow(workspace, Filters(), "reply")
    export_comments(workspace, queue, tmp_path / "out.csv", lambda *_: None, "worst")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [line["text"] for line in csv.DictReader(file)] == texts(workspace)

    let_days_pass(workspace, 60)
    import_rows([row("rất đẹp")], brand="Sao")
    ids = {comment.text: comment.id for comment in stored()}
    importing.delete_comment(workspace, ids[IDEA])
    act(workspace, "Lan", [ids[old], ids[LATE]], assignee="lan")
    assert texts(workspace, "overdue") == wanted[:-1]
    assert texts(workspace, "mine", person="LAN") == [old, LATE]
    sizes = queues.sizes(workspace, Filters(), "Lan")
    assert sizes == {name: len(texts(workspace, name)) for name in sizes}

    act(workspace, "Minh", [ids[HARM], ids[old]], status="done")
    comment_edits.undo(workspace, "Lan", act(workspace, "Lan", [ids[ASKED]], status="done").action)
    team = {(each.by, each.name): dict(each) for each in list_loads(workspace, Filters())}
    figures = {
        key: [each[n] for n in ("open", "overdue", "answered")] for key, each in team.items()
    }
    assert figures == {
        ("all", None): [3, 3, 2],
        ("brand", "Sao"): [3, 3, 2],
        ("person", None): [2, 2, 0],
        ("person", "Lan"): [1, 1, 0],
        ("person", "Minh"): [0, 0, 2],
    }
    assert round(team["person", "Minh"]["median_seconds"] / 86_400) == 60


def test_a_large_loss_comes_before_a_small_one(workspace, import_rows):
    small, large = "sao lại trừ của em mất 20k vậy", "đề nghị thêm mục sao kê, tôi mất oan 9 triệu"
    import_rows([row(small), row(large, 9), row("may mà không mất 2 triệu nào, app ổn")])
    assert texts(workspace, "urgent")[0] == large
    assert [text for text in texts(workspace, "urgent") if "may mà" in text] == []


@pytest.mark.both_databases
def test_paging_skips_nothing_while_comments_are_finished(workspace, import_rows):
    import_rows(complaints(7) + [{"content": f"{LATE}, không rõ ngày {n}"} for n in range(3)])
    every, seen, after = texts(workspace), [], ""
    while after is not None:
        page = listed(workspace, limit=3, after=after)
        seen += [comment["text"] for comment in page["comments"]]
        act(workspace, "Lan", [page["comments"][-1]["id"]], status="done")
        after = page["next"]
    assert seen == every
    assert len(every) == 10
    with workspace.db.read() as connection:
        for order in ("worst", "newest", "best"):
            view, starts = (connection, Filters(), order, 4), [None]
            while following := paging.page_and_count(*view, starts[-1]).next:
                starts.append(following)
            assert [paging.page_before(*view, key) for key in starts[1:]] == starts[:2]
            assert [paging.parse_key(paging.format_key(k)) for k in starts[1:]] == starts[1:]


@pytest.mark.both_databases
def test_an_undo_is_whole_and_spares_what_was_done_since(workspace, import_rows, stored):
    import_rows(complaints(4))
    before = stored()
    ids = [comment.id for comment in before]
    whole = {
        "status": "done",
        "assignee": "An",
        "note": "Đã gọi",
        "relabel": True,
        "label": "neutral",
    }
    first = act(workspace, "Lan", Filters(), "click", **whole)
    assert act(workspace, "Lan", Filters(), "click", **whole) == first
    assert [comment.note for comment in stored(search="da GOI")] == ["Đã gọi"] * 4
    assert comment_edits.undo(workspace, "Lan", first.action)[1:] == (4, 0)
    assert comment_edits.undo(workspace, "Lan", first.action)[1:] == (0, 0)
    assert stored() == before
    assert stored(search="da goi") == []
    assert len(texts(workspace)) == 4

    bulk = act(workspace, "Lan", ids, status="done", note="một")
    act(workspace, "Minh", ids[:2], status="handling", note="hai")
    act(workspace, "Minh", ids[1:2], status="done")
    comment_edits.undo(workspace, "An", act(workspace, "An", ids[2:3], status="handling").action)
    assert comment_edits.undo(workspace, "Lan", bulk.action)[1:] == (4, 2)
    assert [(comment.status, comment.note) for comment in stored()] == [
        *(("handling", "hai"), ("done", "hai"), ("new", None), ("new", None))
    ]
    [told] = listed(workspace, status="handling")["comments"]
    standing = [(e["person"], e["value"]) for e in told["history"] if not e["cancelled"]]
    assert standing == [("Lan", "done"), ("Minh", "handling"), ("Minh", "hai")]


def test_work_never_lands_on_another_comment_and_goes_with_its_own(workspace, import_rows, stored):
    import_rows(complaints(1))
    backup = workspace.back_up()
    import_rows([row(HARM)])
    shown = stored()[1]
    workspace.restore(backup)
    backup.unlink()
    import_rows([row(ASKED)])
    assert stored()[1].id == shown.id
    for which in ({shown.id: shown.match_key}, [1, 99], [2**70]):
        with pytest.raises(NotFound):
            act(workspace, "Lan", which, note="nhầm")
    assert [comment.note for comment in stored()] == [None, None]

    act(workspace, "Lan", [2], note="số zqxwvk")
    importing.delete_comment(workspace, 2)
    importing.delete_brand(workspace, "no such brand")  # Which erases the remains at once.
    assert b"zqxwvk" not in b"".join(map(type(backup).read_bytes, workspace.folder.glob("*.db*")))


@pytest.mark.both_databases
def test_the_record_goes_through_a_backup_and_an_export(workspace, import_rows, stored, tmp_path):
    first = import_rows(complaints(2))
    done = act(workspace, "Lan", [1], status="handling", assignee="Minh", note="một")
    act(workspace, "Minh", [1], note="hai")
    before = listed(workspace)
    export_comments(workspace, Filters(), export := tmp_path / "out.csv", lambda *_: None)
    assert import_rows(export).counts.changes_applied == 0
    workspace.restore(workspace.back_up())
    assert listed(workspace) == before
    assert comment_edits.undo(workspace, "Lan", done.action).changed == 1

    for import_id in (first.id + 1, first.id):
        importing.undo_import(workspace, import_id)
    import_rows(export)
    work = [(each.status, each.assignee, each.note) for each in stored()]
    assert work == [("handling", "Minh", "một\nhai"), ("new", None, None)]


@pytest.mark.both_databases
def test_the_upgrade_queues_comments_as_counting_them_would(workspace, import_rows, tmp_path):
    said = [
        HARM,
        LATE,
        ASKED,
        MIXED,
        IDEA,
        FINE,
        "không đăng nhập được, app khóa tài khoản của tôi",
    ]
    rows = [row(text, days) for text in said for days in (1, 90)]
    import_rows([*rows, row("ok", rating=1), {"content": "quá tệ"}])
    act(workspace, "Lan", [12], status="handling")
    act(workspace, "Lan", [3], status="done")

    def queued():
        with workspace.db.read() as connection:
            columns = "gravity, kind, posted_at, queued_until, waiting_since IS NULL"
            return connection.exec_driver_sql(
                f"SELECT {columns} FROM facts ORDER BY comment_id"
            ).all()

    wanted, old = queued(), Sqlite(tmp_path / "old.db")
    schema.migrate(old, "0006")
    with old.connect_to_write() as connection:
        connection.execute("ATTACH ? AS new", [str(workspace.back_up())])
        needed = "settings names texts comments imports import_rows models scores readings remarks"
        for table in f"{needed} segments facts".split():
            found = connection.execute(f"PRAGMA main.table_info({table})")
            names = ", ".join(f'"{name}"' for _, name, *_ in found if name != "note")
            connection.execute(
                f"REPLACE INTO main.{table} ({names}) SELECT {names} FROM new.{table}"
            )
        connection.execute("UPDATE main.facts SET gravity = 0.5 WHERE gravity >= 2")
        connection.execute("UPDATE main.comments SET note = 'Đã đổi hàng' WHERE id = 4")
    if isinstance(workspace.db, Sqlite):
        workspace.restore(old.path)
    else:
        with workspace.db.write() as connection:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        schema.migrate(workspace.db, "0006")
        copying.into_postgres(old, workspace.db)
        schema.migrate(workspace.db)
    assert queued() == wanted
    [noted] = listed(workspace, "all", search="doi hang")["comments"]
    assert [(e["value"], e["at"]) for e in noted["history"]] == [("Đã đổi hàng", None)]


def test_replies_fit_the_comment_and_a_brand_can_rewrite_them(workspace, import_rows, stored):
    listing = "[Mã giảm 10k] Áo thun nam {brand} - cotton 100%, freeship"
    import_rows([row(text, product=listing) for text in (LATE, ASKED, HARM)], brand="Sao")
    import_rows([row(f"{LATE} luôn")], brand="Mây")

    def drafts():
        return [replies.draft(workspace, comment) for comment in stored()]

    ours = drafts()
    assert [each.situation for each in ours[:3]] == ["late-delivery", "question", "urgent.harm"]
    assert "chờ Áo thun nam {brand} lâu" in ours[0].text
    assert "chờ sản phẩm lâu" in ours[3].text
    undo = replies.rewrite(workspace, "Sao", "late-delivery", "{brand} hoàn tiền {0.x} nhé")
    renaming.rename(workspace, "brand", {"Sao": "Sao Mai"})
    assert [each.text for each in drafts()[::3]] == ["Sao Mai hoàn tiền {0.x} nhé", ours[3].text]
    renaming.rename(workspace, "brand", {"Sao": ""})
    undo()
    assert drafts() == ours


def test_our_templates_are_for_real_situations_and_promise_nothing():
    known = {*catalogue.issues(), *(f"topic.{topic}" for topic in TOPICS)}
    general = {"complaint", "question", "request", "praise", "mixed"}
    general |= {f"urgent.{reason}" for reason in get_args(Reason)}
    assert replies.built_in().keys() - known == general
    promises = re.compile("hoàn tiền|hoàn lại|bồi thường|đền|đổi mới|xin lỗi|lỗi|sai sót|sơ suất")
    assert list(filter(promises.search, replies.built_in().values())) == []


@pytest.mark.both_databases
def test_removing_a_topic_or_a_campaign_is_undone_whole(workspace, import_rows, stored):
    def finish_jobs():
        with workspace.db.read() as connection:
            waiting = jobs.in_state(connection, "open")
        with JobRunner(workspace) as runner:
            for job in waiting:
                runner.finish(job.id)

    import_rows([row("nắp chai rất khó mở, tệ"), row(LATE)])
    topic_editing.add_topic(workspace, "Nắp", ["nắp chai"])
    finish_jobs()
    with workspace.db.read() as connection:
        [topic] = topics.own(connection)
    code = issues.of_own_topic(topic.id, "", "negative").code
    undo_first_name = issue_editing.rename(workspace, code, "Nắp cứng")
    issue_editing.rename(workspace, code, "Nắp khó mở")
    with pytest.raises(UserError, match="changed it again"):
        undo_first_name()
    issue_editing.merge(workspace, "late-delivery", code)
    before = stored(issue=code)
    undo = topic_editing.remove_topic(workspace, topic.id)
    assert stored(issue=code) == []
    undo()
    finish_jobs()
    assert stored(issue=code) == before
    assert len(before) == 2

    today = datetime.now(UTC).date()
    for _twice in range(2):
        overview_edits.add_campaign(workspace, "Tết", today, today)
    overview_edits.remove_campaign(workspace, "Tết", today, today)()
    with workspace.db.read() as connection:
        assert [campaign.name for campaign in campaigns.every(connection)] == ["Tết"]


def test_the_commands(import_rows, monkeypatch):
    import_rows([row(LATE), row(HARM)])
    monkeypatch.setenv("LANGNGHE_PERSON", "Lan")
    app = app_for("inbox")

    def run(*words):
        return CliRunner().invoke(app, ["inbox", *words], catch_exceptions=False).stdout

    run("assign", "Lan", "1", "2")
    run("note", "đã gọi", "1")
    done = json.loads(run("status", "done", "2", "--as", "Minh", "--json"))
    [left] = json.loads(run("list", "--queue", "mine", "--json"))["comments"]
    assert [(each["person"], each["value"]) for each in left["history"]][1:] == [("Lan", "đã gọi")]
    assert re.search(r"0 +0 +1 +0\.0  person: Minh", run("team"))
    run("undo", str(done["action"]))
    assert re.findall(r"#(\d), new", run("list")) == ["2", "1"]
