import pytest

from db import jobs
from db.reviews import deleting, names
from langnghe import demo
from langnghe.ingest import importing
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.jobs.runner import JobRunner
from sentiment_core import UserError

SECRET = "gọi lại cho tôi số bí mật nhé zqxwvk"


def on_disk(workspace):
    return b"".join(path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("way", ["comment", "brand", "import"])
def test_deleted_text_leaves_every_file(workspace, import_rows, stored, way):
    import_rows([{"content": f"hàng tốt lần thứ {n}"} for n in range(300)], brand="Kept")
    reader = workspace.db.connect()  # An open dashboard keeps the log file from being removed.
    reader.execute("SELECT 1 FROM texts").fetchall()
    record = import_rows([{"content": SECRET, "product": "Món lạ"}], brand="Gone")
    assert SECRET.encode() in on_disk(workspace)

    if way == "comment":
        importing.delete_comment(workspace, stored(brands=("Gone",))[0].id)
        assert b"xwvk" not in workspace.back_up().read_bytes()
        deleting.erase_remains(workspace.db)
    elif way == "brand":
        importing.delete_brand(workspace, "Gone")
    else:
        importing.undo_import(workspace, record.id)

    assert b"xwvk" not in on_disk(workspace)
    assert stored(search="zqxwvk") == []
    assert len(stored()) == reader.execute("SELECT count(*) FROM scores").fetchone()[0] == 300
    with workspace.db.read() as connection:
        assert names.in_use(connection, "brand") == ["Kept"]
        assert names.in_use(connection, "product") == [""]
    reader.close()


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["comment", "brand"])
def test_an_earlier_version_and_an_earlier_reading_go_too(workspace, import_rows, stored, way):
    rows = [{"content": SECRET, "review_id": "r1"}] * 2
    import_rows(rows, review_id=None, brand="Gone")
    import_rows(rows)
    import_rows([{"content": "đã sửa lại", "review_id": "r1"}])
    [comment] = stored()
    if way == "comment":
        importing.delete_comment(workspace, comment.id)
    else:
        importing.delete_brand(workspace, "Gone")
    assert b"xwvk" not in workspace.back_up().read_bytes()
    assert import_rows(rows).counts.added == (way == "brand")


def test_a_cancelled_import_leaves_its_words_in_no_file(workspace, import_rows, write_csv):
    import_rows([{"content": "sản phẩm rất tốt"}])
    table = open_table(path := write_csv([{"content": SECRET}]))
    job = importing.start_import(workspace, path, table, guess_mapping(table))

    def cancel(stage, done, total):
        if stage == "count":
            assert b"xwvk" in on_disk(workspace)
            with workspace.db.write() as connection:
                jobs.ask_to_cancel(connection, job.id)

    with JobRunner(workspace, cancel) as runner, pytest.raises(UserError, match="cancelled"):
        runner.finish(job.id)
    assert b"xwvk" not in on_disk(workspace)


def test_a_text_that_another_brand_shares_keeps_its_score(workspace, import_rows, stored):
    import_rows([{"content": "sản phẩm rất tốt", "brand": brand} for brand in "AB"])
    importing.delete_brand(workspace, "A")
    assert [(comment.brand, comment.sentiment) for comment in stored()] == [("B", "positive")]


def test_real_reviews_replace_the_demo(workspace, import_rows, stored):
    import_rows([{"content": "sản phẩm rất tốt"}])
    with JobRunner(workspace) as runner:
        runner.finish(demo.load_demo(workspace).id)
    assert len(stored(brands=(demo.BRAND,))) > 300
    import_rows([{"content": "giao hàng quá chậm"}])
    assert [comment.brand for comment in stored()] == ["", ""]
