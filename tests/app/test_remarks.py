import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.analysis import facts
from db.analysis.filters import Filters
from db.analysis.remarks import Placed
from db.reviews import comments
from db.team.labels import correct
from langnghe.inbox import queues
from langnghe.ingest.importing import undo_import
from langnghe.insights.timeline import Timeline
from sentiment_core import Analyzer

MIXED = "Áo đẹp, giao hàng nhanh, mỗi tội vải hơi mỏng"
ADVERT = "Vay tiền nhanh, uy tín, lãi thấp, liên hệ zalo 0900000000"
ENGLISH = "The room was dirty and nobody helped us"
HARM = "Kem thơm, giao nhanh, rất ưng, chỉ là bôi xong mặt sưng phù phải đi cấp cứu"
ROWS = [{"content": text} for text in (MIXED, ADVERT, ENGLISH, HARM, "quá tệ")]


def places(remarks):
    return [(remark.start, remark.end, remark.issue.code) for remark in remarks]


@pytest.mark.both_databases
def test_what_is_stored_is_what_was_predicted_and_goes_with_its_import(
    workspace, import_rows, stored
):
    record = import_rows(ROWS)
    predictions = Analyzer.load("compact").predict(row["content"] for row in ROWS)
    assert [(c.kind, c.urgency, places(c.remarks)) for c in stored()] == [
        (p.kind, p.urgency, places(map(Placed.by_model, p.remarks))) for p in predictions
    ]
    assert [comment.text for comment in stored(issue="thin-fabric")] == [MIXED]
    undo_import(workspace, record.id)
    with workspace.db.read() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM remarks").scalar() == 0


def test_adverts_are_neutral_and_other_languages_uncounted_until_corrected(
    workspace, import_rows, stored
):
    import_rows(ROWS[1:3])
    advert, english = stored()
    assert (advert.sentiment, english.sentiment, english.is_foreign) == ("neutral", None, True)
    assert Timeline.of(workspace, Filters()).total() == (0, 1, 0, 1)
    with workspace.db.write() as connection:
        correct(connection, {advert.id: "positive", english.id: "negative"})
    assert Timeline.of(workspace, Filters()).total() == (1, 0, 1, 0)


def test_harm_is_among_the_worst_whatever_the_sentiment(workspace, import_rows):
    import_rows(ROWS)
    with workspace.db.write() as connection:
        connection.exec_driver_sql(
            "UPDATE scores SET label = 'positive', negative = 0, positive = 1 "
            "WHERE text_id IN (SELECT text_id FROM readings WHERE urgency > 2)"
        )
        facts.refresh_all(connection)
    with workspace.db.read() as connection:
        worst = comments.page(connection, queues.narrow(workspace, Filters(), "reply"), "worst", 9)
    assert [(c.text, c.sentiment, c.reasons) for c in worst] == [
        (HARM, "positive", ["harm"]),
        ("quá tệ", "negative", []),
        ("Áo đẹp, giao hàng nhanh, mỗi tội vải hơi mỏng", "positive", []),
    ]


def test_a_text_passes_through_the_model_once(import_rows, monkeypatch):
    asked, predict = [], Analyzer.predict

    def noting(self, texts):
        asked.extend(texts)
        return predict(self, texts)

    monkeypatch.setattr(Analyzer, "predict", noting)
    import_rows(ROWS)
    assert sorted(asked) == sorted(row["content"] for row in ROWS)


def test_predict_and_export_give_them(cli, import_rows, tmp_path):
    [mixed, english] = json.loads(
        cli("predict", MIXED, ENGLISH, "--json", "--model", "compact").stdout
    )
    assert (mixed["kind"], english["readable"]) == ("opinion", False)
    assert mixed["remarks"][-1] == {
        **{"text": "vải hơi mỏng", "start": 33, "end": 45},
        **{"sentiment": "negative", "topic": "quality", "issue": "thin-fabric"},
    }
    import_rows(ROWS)
    cli("export", "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        mixed, advert, english, harm, _ = csv.DictReader(file)
    assert (mixed["issues"], mixed["topics"]) == (
        "thin-fabric",
        "delivery:positive;quality:negative",
    )
    assert (advert["kind"], english["sentiment"], english["p_neutral"]) == ("advert", "", "")
    assert float(harm["urgency"]) > 2 > float(mixed["urgency"])


def test_a_command_finds_the_remarks_of_an_upgraded_workspace(cli, home, tmp_path):
    home.mkdir()
    with closing(sqlite3.connect(home / "langnghe.db")) as old:
        old.executescript((Path(__file__).parent / "released/0001.sql").read_text(encoding="utf-8"))
        old.executescript(
            "UPDATE topics SET name = 'room' WHERE phrases IS NOT NULL;"
            "DELETE FROM comments WHERE id NOT IN (SELECT comment_id FROM facts);"
            "DELETE FROM texts WHERE id NOT IN (SELECT text_id FROM comments);"
            "DELETE FROM match_keys WHERE comment_id NOT IN (SELECT id FROM comments);"
            "DELETE FROM listings WHERE comment_id NOT IN (SELECT id FROM comments);"
            "DELETE FROM stale; DELETE FROM jobs;"
        )
    assert "once" in cli("export", "-o", tmp_path / "out.csv").stderr
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        late = list(csv.DictReader(file))[1]
    assert "late-delivery" in late["issues"].split(";")
    assert "room 2:negative" in late["topics"].split(";")
    assert cli("summary").stderr == ""
