"""A known set of reviews, cut into files and mistreated. The workspace must equal the truth."""

import random
from collections import Counter
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from db.analysis.filters import Filters
from langnghe.inbox.comment_edits import Edit, act
from langnghe.ingest.correcting import edit_import
from langnghe.ingest.files import Table
from langnghe.ingest.importing import delete_comment, undo_import
from langnghe.records.figures import summarise

STOCK = ["Tốt", "Giao hàng chậm", "sản phẩm rất tốt", ""]
WORDS = "cổ tay gấu khuy khóa túi lót viền màu size rách lệch phai xù nhăn bung co giãn".split()  # noqa: SIM905
REVIEWS, WIDTH = 60, 30
TIMES = {
    "whole": "{:%Y-%m-%d %H:%M:%S}",
    "by Excel": "{0.day}/{0.month}/{0.year} {0.hour}:{0.minute:02}",
    "by an American Excel": "{0.month}/{0.day}/{0.year} {0.hour}:{0.minute:02}",
    "day": "{:%d/%m/%Y}",
}


def make_truth(chance, world):
    """In each third of a day, one telling text and maybe two customers who say the same."""
    truth = []
    for n in range(REVIEWS):
        at = datetime(2025, 3, 1, 1 + n % 3 * 8) + timedelta(n // 3, chance.randrange(1, 3000))
        text, stars = " ".join(chance.sample(WORDS, 7)), chance.randint(1, 5)
        if n % 3 == 1 and world != "bare":
            text = chance.choice(STOCK)
        elif n % 3 == 2 and chance.random() < 0.5:
            text, stars = truth[-1]["content"], truth[-1]["rating"]
            text = text if world != "bare" else " ".join(chance.sample(WORDS, 7))
        author = chance.choice([f"khach{n}", "Người dùng ẩn danh"])
        truth.append({"n": n, "content": text, "rating": stars, "at": at, "author": author})
    return truth


def as_file(chance, world, reviews):
    ids = "real" if world == "edited" else chance.choice(["real", "rounded", "rows", None])
    time, has_author = TIMES[chance.choice(list(TIMES))], chance.random() < 0.5
    rows = []
    for number, review in enumerate(chance.sample(reviews, len(reviews)), 1):
        row = {"content": review["content"], "rating": review["rating"]}
        if world != "bare":
            real = 12_345_678_900_001 + review["n"]
            named = {"real": real, "rounded": f"{real:.5E}", "rows": number}
            row |= {"date": time.format(review["at"])} | ({"review_id": named[ids]} if ids else {})
            row |= {"username": review["author"]} if has_author else {}
        rows.append(row)
    return rows, {"day_first": "month}/{0.day" not in time}


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("world", "seed"), [("mixed", 0), ("mixed", 1), ("edited", 2), ("bare", 3)]
)
def test_the_workspace_always_equals_the_truth(
    workspace, import_rows, stored, monkeypatch, world, seed
):
    chance, chunks = random.Random(seed), Table.chunks
    monkeypatch.setattr(Table, "chunks", lambda table, size=11: chunks(table, size))
    truth, files, notes, deleted = make_truth(chance, world), {}, {}, set()

    def expected():
        newest = {review["n"]: review for reviews in files.values() for review in reviews}
        return [review for n, review in newest.items() if n not in deleted]

    def check():
        reviews, found = expected(), stored()
        written = Counter((r["content"], r["rating"]) for r in reviews if r["content"])
        assert Counter((c.text, c.rating) for c in found) == written
        summary = summarise(workspace, Filters())
        assert (summary.comments, summary.ratings) == (written.total(), len(reviews))
        stars = sum(review["rating"] for review in reviews)
        assert (summary.average_rating or 0) * len(reviews) == pytest.approx(stars)
        for n in notes.keys() - {review["n"] for review in reviews}:
            del notes[n]
        assert {c.id: c.note for c in found if c.note} == {id: str(n) for n, id in notes.items()}

    def pick():
        review = chance.choice([review for review in expected() if review["n"] % 3 == 0])
        return review["n"], next(c.id for c in stored() if c.text == review["content"])

    for step in range(6):
        start = 3 * chance.randrange((REVIEWS - WIDTH) // 3 + 1)
        for n in chance.sample(range(0, REVIEWS, 3), 5) if world == "edited" else ():
            truth[n] = truth[n] | chance.choice([{"content": f"sửa lại {n} {step}"}, {"rating": 1}])
        reviews = truth[start : start + WIDTH]
        rows, reading = as_file(chance, world, reviews)
        typed = {kind: chance.choice([None, "Mây", "may ngan"]) for kind in ("brand", "source")}
        had = {review["n"] for review in expected() if review["content"]} | deleted
        record = import_rows(rows, **typed, **reading)
        assert record.counts.rows == WIDTH
        assert record.counts.added == sum(r["n"] not in had for r in reviews if r["content"])
        files[record.id] = reviews
        check()

        n, comment_id = pick()
        if step == 2:
            delete_comment(workspace, comment_id)
            deleted.add(n)
            workspace.change_zone(ZoneInfo("America/Los_Angeles"))
        else:
            if n not in notes:
                act(workspace, "Lan", [comment_id], Edit(note=str(n)))
            notes[n] = comment_id
        edit_import(workspace, chance.choice(list(files)), brand=f"Hiệu {step}")
        if step in (3, 4):
            undo_import(workspace, undone := chance.choice(list(files)))
            del files[undone]
        check()

    for undone in chance.sample(list(files), len(files)):
        undo_import(workspace, undone)
        del files[undone]
        check()
