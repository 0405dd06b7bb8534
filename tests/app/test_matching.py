"""When two rows are one review."""

import random

import pytest

from db.reviews.imports import Counts
from langnghe.ingest.importing import undo_import

pytestmark = pytest.mark.both_databases

GOOD = "sản phẩm dùng rất tốt"
THEN, LATER = "2025-03-14 10:00", "2025-03-15 10:00"


def review(**fields):
    return {"content": GOOD} | fields


@pytest.mark.parametrize(
    ("first", "second", "reviews"),
    [
        ({"review_id": "r1"}, {"review_id": "r1"}, 1),
        ({"review_id": "r1"}, {"review_id": "r2"}, 2),
        ({"review_id": "r1"}, {"review_id": "r1", "content": "giao hàng quá chậm"}, 2),
        ({"review_id": "r1", "brand": "A"}, {"review_id": "r1", "brand": "B"}, 2),
        ({"author": "u1", "date": THEN}, {"author": "u1", "date": THEN}, 1),
        ({"author": "u1", "date": THEN}, {"author": "u2", "date": THEN}, 2),
        ({"author": "u1", "date": THEN}, {"author": "u1", "date": LATER}, 2),
        ({"author": "u1", "date": "2 tuần trước"}, {"author": "u1", "date": "2 tuần trước"}, 2),
        ({"date": THEN}, {"date": THEN}, 2),
    ],
)
def test_two_rows_of_one_file(import_rows, stored, first, second, reviews):
    rows = [review(**first), review(**second)]
    assert import_rows(rows).counts.added == reviews
    again = import_rows(rows).counts
    assert (again.added, again.duplicates) == (0, 2)
    assert len(stored()) == reviews


def test_the_nth_anonymous_row_matches_the_nth_of_an_earlier_import(import_rows):
    import_rows([review(rating=5)] * 2)
    assert import_rows([review(rating=5)] * 5).counts == Counts(added=3, duplicates=2, undated=3)


def test_a_later_crawl_with_other_row_numbers_is_matched_by_author_and_time(import_rows):
    same = {"author": "u1", "date": THEN}
    import_rows([review(review_id="1", **same)])
    assert import_rows([review(review_id="7", **same)]).counts.added == 0


def test_a_relative_date_that_has_aged_is_still_the_same_review(import_rows):
    import_rows([review(author="u1", date="2 tuần trước")])
    assert import_rows([review(author="u1", date="1 tháng trước")]).counts.added == 0


def test_a_review_under_many_listings_counts_once_and_under_each(import_rows, stored):
    import_rows([review(review_id="r1", product=name) for name in ("Áo", "Quần")])
    [comment] = stored()
    assert comment.products == ["Quần", "Áo"]
    assert stored(products=("Áo", "Quần")) == [comment]
    assert stored(products=("Áo",)) == [comment._replace(products=["Áo", "Quần"])]


def test_authors_and_unmapped_columns_are_not_stored(import_rows, workspace, home):
    import_rows([review(author="nguoi_mua_bi_mat", date="2025-03-14", dia_chi="12 duong Bi Mat")])
    workspace.back_up()  # Which brings the contents of PostgreSQL to this disk too.
    on_disk = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert GOOD.encode() in on_disk
    assert b"nguoi_mua_bi_mat" not in on_disk
    assert b"duong Bi Mat" not in on_disk


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_crawls_and_undo_behave_as_sets(workspace, import_rows, stored, seed):
    chance = random.Random(seed)
    texts = [GOOD, "giao hàng quá chậm", "đóng gói cẩn thận lắm"]
    reviews = [review(review_id=f"r{n}", content=chance.choice(texts)) for n in range(40)]
    crawls = {}
    for _ in range(4):
        rows = chance.choices(reviews, k=25)
        ids, before = {row["review_id"] for row in rows}, set().union(*crawls.values())
        record = import_rows(rows)
        assert (record.counts.rows, record.counts.added) == (25, len(ids - before))
        crawls[record.id] = ids
    for import_id in chance.sample(list(crawls), 4):
        undo_import(workspace, import_id)
        del crawls[import_id]
        assert sorted(c.reference for c in stored()) == sorted(set().union(*crawls.values()))
