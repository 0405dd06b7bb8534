"""When two rows are one review."""

from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.analysis.filters import Filters
from db.reviews import names
from db.reviews.spacing import single_spaced
from langnghe.ingest import importing, pairing
from langnghe.ingest.files import Review, Table
from langnghe.records.figures import summarise

CASES = Path(__file__).parent / "cases"
GOOD, OTHER = "sản phẩm dùng rất tốt", "giao hàng quá chậm"
THEN, LATER, DAY = "2025-03-14 10:00", "2025-03-15 10:00", "2025-03-14"
TELLING = [
    "cổ áo bị lệch sang trái sau một lần giặt",
    "màu xanh rêu ngoài đời đậm hơn trong ảnh",
    "túi trong quá nông nên điện thoại hay rơi",
    "khuy đồng gỉ sét khi gặp trời mưa phùn",
    "ống quần dài phải đem ra tiệm cắt bớt",
]


def review(**fields):
    return {"content": GOOD} | fields


@pytest.fixture
def case(import_rows):
    return lambda name, **options: import_rows(CASES / f"{name}.csv", **options).counts


@pytest.fixture
def days(workspace, stored):
    return lambda: [
        f"{datetime.fromtimestamp(c.posted_at, workspace.zone):%d/%m}" for c in stored()
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("names", "added"),
    [
        (["masked", "masked"], [10, 0]),
        (["id1", "id2", "id3"], [3, 3, 1]),
        (["sec1", "sec2_excel"], [3, 0]),
        (["sec2_excel", "sec1"], [3, 0]),
        (["week1", "week2", "week1"], [6, 6, 0]),
    ],
)
def test_files_that_come_one_after_another(case, stored, names, added):
    assert [case(name).added for name in names] == added
    assert len(stored()) == sum(added)


@pytest.mark.parametrize(
    ("name", "start", "stars"), [("edit2", "Shop đã", 5), ("edit3", "Máy hỏng", 4)]
)
def test_an_edited_review_counts_once_as_it_is_now(case, stored, name, start, stars):
    case("edit1")
    counts = case(name)
    assert (counts.added, counts.duplicates, counts.edited) == (0, 1, 1)
    assert case("edit1").edited == 0  # The old file again is no news.
    [comment] = stored()
    assert (comment.text.startswith(start), comment.rating) == (True, stars)


def test_a_relative_date_is_a_range(case, import_rows):
    case("relanon1", crawled_on=date(2025, 3, 15))
    assert case("relanon2", crawled_on=date(2025, 5, 1)).added == 5
    aged = [{"content": "Giao hàng chậm", "date": "2 tuần trước", "rating": 1}] * 6
    assert import_rows(aged, crawled_on=date(2025, 3, 30)).counts.added == 1


def test_rows_that_are_alike_do_not_each_try_every_stored_one(import_rows, monkeypatch):
    tries, meet = [], pairing.meet
    monkeypatch.setattr(pairing, "meet", lambda *times: tries.append(times) or meet(*times))
    import_rows([review(date="1 năm trước")] * 100)
    assert import_rows([review(date="2 tuần trước")] * 101).counts.added == 101
    assert len(tries) == 100


def test_a_date_order_and_a_scale_belong_to_their_file(cli, days, stored):
    cli("import", CASES / "mfa.csv", "--month-first", "--model", "compact")
    cli("import", CASES / "scale10.csv", "--rating-scale", 10)
    cli("import", *(CASES / f"{name}.csv" for name in ("mf2", "scale5", "mfa", "scale10")))
    assert days()[:1] + days()[4:7] == ["04/03", "05/03", "06/03", "14/03"]
    assert [c.rating for c in stored()] == [5, 5, 1, 4, 1, 2, 1, 5, 5, 4]


@pytest.mark.parametrize(("undone", "left"), [(1, "04/03"), (2, "03/04")])
def test_an_undo_leaves_what_the_other_import_said(workspace, case, days, undone, left):
    case("undo_wrong")
    assert case("undo_wrong", day_first=False).edited == 1
    assert days() == ["04/03"]
    importing.undo_import(workspace, undone)
    assert days() == [left]


@pytest.mark.both_databases
def test_stars_with_no_text_count_as_ratings_and_in_nothing_else(workspace, case):
    first, again = case("stars"), case("stars")
    assert (first.added, first.empty, first.ratings, again.ratings) == (2, 8, 8, 0)
    found = summarise(workspace, Filters())
    assert [found.comments, found.ratings, found.average_rating] == [2, 10, 1.8]
    assert summarise(workspace, Filters(since=date(2025, 3, 2))).average_rating is None


def test_a_rating_that_gains_a_text_becomes_a_comment(workspace, import_rows):
    def figures():
        found = summarise(workspace, Filters())
        return found.comments, found.ratings, found.average_rating

    import_rows([review(review_id="r1", content="", rating=1), review(review_id="r2", rating=5)])
    written = import_rows([review(review_id="r1", content=OTHER, rating=2)])
    assert (written.counts.added, figures()) == (1, (2, 2, 3.5))
    importing.undo_import(workspace, written.id)
    assert figures() == (1, 2, 3)


@pytest.mark.parametrize("batch", [1, 100], ids=["in two batches", "in one"])
def test_two_rows_of_one_file(import_rows, monkeypatch, batch):
    pairs = [
        ({"review_id": "r1"}, {"review_id": "r1"}, 1),
        ({"review_id": "r2"}, {"review_id": "r3"}, 2),
        ({"review_id": "r4"}, {"review_id": "r4", "rating": 1}, 1),
        ({"review_id": "r5", "brand": "A"}, {"review_id": "r5", "brand": "B"}, 2),
        ({"author": "u1", "date": THEN}, {"author": "u1", "date": THEN}, 1),
        ({"author": "u1", "date": THEN}, {"author": "u2", "date": THEN}, 2),
        ({"author": "u1", "date": THEN}, {"author": "u1", "date": LATER}, 2),
        *(({"author": name, "date": DAY},) * 2 + (2,) for name in ("n****8", "Người dùng Google")),
        ({"author": "u1", "date": "2 tuần trước"}, {"author": "u1", "date": "2 tuần trước"}, 2),
        ({"date": THEN}, {"date": THEN}, 2),
    ]
    chunks = Table.chunks
    monkeypatch.setattr(Table, "chunks", lambda table, size=batch: chunks(table, size))
    rows = [
        review(content=f"{GOOD} {n}", **row) for n, pair in enumerate(pairs) for row in pair[:2]
    ]
    assert import_rows(rows).counts.added == sum(pair[2] for pair in pairs)
    assert import_rows(rows).counts.added == import_rows(rows[::-1]).counts.added == 0


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ({"review_id": "r1", "date": THEN}, {"date": THEN}, 0),
        ({"review_id": "r1", "date": THEN}, {"review_id": "1.23457E+13", "date": THEN}, 0),
        ({"review_id": "r1", "date": THEN}, {"review_id": "r2", "date": THEN}, 1),
        (
            {"review_id": "r1", "date": THEN},
            {"review_id": "r1", "date": LATER, "content": OTHER},
            0,
        ),
        (
            {"review_id": "r1", "author": "a"},
            {"review_id": "r1", "author": "b", "content": OTHER},
            1,
        ),
        ({"review_id": "r1", "source": "Tiki"}, {"review_id": "r1", "source": "Lazada"}, 1),
        ({"date": "2025-03-14 10:00:27"}, {"date": DAY}, 0),
        ({"date": "2025-03-14 10:00:27"}, {"date": "2025-03-14 10:00:28"}, 1),
        ({"date": "2025-03-04 10:00:27"}, {"date": "3/4/2025 10:00"}, 0),
        ({"date": "2025-03-04", "rating": 4}, {"date": "3/4/2025", "rating": 5}, 1),
        ({"date": DAY, "rating": 5}, {"date": DAY, "rating": 4}, 1),
        ({"date": DAY, "product": "Áo"}, {"date": DAY, "product": "Mũ"}, 1),
        ({"date": THEN, "author": "a", "rating": 5}, {"date": THEN, "author": "a", "rating": 4}, 0),
        ({"date": "2 tuần trước", "author": "a"}, {"date": "1 năm trước", "author": "a"}, 0),
    ],
)
def test_two_rows_of_two_files(import_rows, first, second, added):
    import_rows([review(**first)], source="Shopee")
    assert import_rows([review(**second)], source="shopee ").counts.added == added


def test_short_ids_that_another_shop_or_crawl_uses_too_lose_nothing(import_rows):
    def crawl(day, texts):
        return [review(id=901 + n, content=text, date=day) for n, text in enumerate(texts)]

    import_rows(crawl(DAY, TELLING), brand="An")
    assert import_rows(crawl(DAY, [OTHER]), brand="Bình").counts.added == 1
    assert import_rows(crawl(LATER, TELLING[::-1]), brand="An").counts.added == 5
    assert import_rows(crawl(DAY, [GOOD, *TELLING[2:]])[::-1], brand="An").counts.added == 1


def test_undated_rows_match_the_nth_with_the_nth_in_files_that_overlap(import_rows):
    import_rows([review()] * 2 + [review(content=TELLING[0])])
    assert import_rows([review(content=TELLING[0])] + [review()] * 5).counts.added == 3
    assert import_rows([review(content=TELLING[1])] + [review()] * 2).counts.added == 3


def test_a_long_text_is_known_again_where_files_barely_overlap(import_rows):
    def file(week):
        return [review(content=f"{GOOD} {week}{n}") for n in range(60)] + [
            review(content=", ".join(TELLING))
        ]

    assert [import_rows(file(week)).counts.added for week in "ab"] == [61, 60]


def test_a_rivals_stock_phrases_of_the_same_days_are_its_own(import_rows):
    for rival, day in (("áo", DAY), ("quần", DAY), ("mũ", "1 năm trước")):
        texts = [GOOD, *(f"{rival}: {text}" for text in TELLING)]
        assert (
            import_rows(
                [review(content=text, date=day) for text in texts], crawled_on=date(2026, 9, 1)
            ).counts.added
            == 6
        )


def test_an_old_export_imported_late_does_not_undo_a_dated_edit(import_rows, stored):
    import_rows([review(review_id="r1", date=LATER, content=OTHER)])
    assert import_rows([review(review_id="r1", date=THEN)]).counts.edited == 0
    assert [comment.text for comment in stored()] == [OTHER]


def test_the_api_and_a_file_bring_one_review(workspace, import_rows, stored):
    sent = [Review(text, review_id="7") for text in (GOOD, GOOD, OTHER)]
    counts = [importing.feed(workspace, [each]) for each in sent]
    assert [(c.added, c.edited) for c in counts] == [(1, 0), (0, 0), (0, 1)]
    assert import_rows([review(review_id="7", content=OTHER)]).counts.added == 0
    assert [comment.text for comment in stored()] == [OTHER]


@pytest.mark.both_databases
def test_a_review_under_many_listings_counts_once_and_under_each(import_rows, stored):
    import_rows([review(review_id="r1", product=name) for name in ("Áo", "Quần")])
    [comment] = stored()
    assert comment.products == ["Quần", "Áo"]
    assert stored(products=("Áo", "Quần")) == [comment]
    assert stored(products=("Áo",)) == [comment._replace(products=["Áo", "Quần"])]


@pytest.mark.both_databases
def test_authors_and_unmapped_columns_are_not_stored(import_rows, workspace, home):
    import_rows([review(author="nguoi_mua_bi_mat", date="2025-03-14", dia_chi="12 duong Bi Mat")])
    workspace.back_up()  # Which brings the contents of PostgreSQL to this disk too.
    on_disk = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert GOOD.encode() in on_disk
    assert b"nguoi_mua_bi_mat" not in on_disk
    assert b"duong Bi Mat" not in on_disk


@pytest.mark.both_databases
@pytest.mark.parametrize("evidence", ["review_id", "date", "nothing"])
def test_other_spacing_is_the_same_review(workspace, import_rows, stored, evidence):
    def file(*spaces):
        for n, (text, space) in enumerate(zip(TELLING, spaces, strict=True), 1):
            known = {"review_id": f"r-10000{n}", "date": f"{THEN}:0{n}", "nothing": ""}
            said = {"content": text, "product": "Áo thun", "variant": "Đen, L"}
            yield {k: v.replace(" ", space) for k, v in said.items()} | {evidence: known[evidence]}

    first = import_rows([*file("\xa0", " ", "\n", "  ", "\t")])
    importing.delete_comment(workspace, stored()[-1].id)
    texts = [comment.text for comment in stored()]
    counts = import_rows([*file(" ", "\xa0", "  ", "\n", " ")]).counts
    assert (counts.added, counts.edited, counts.duplicates, counts.deleted) == (0, 0, 5, 1)
    assert [comment.text for comment in stored()] == texts
    with workspace.db.read() as connection:
        assert len(names.in_use(connection, "product")) == 1
    importing.undo_import(workspace, first.id)
    assert [comment.text for comment in stored()] == texts


@given(st.text(st.sampled_from("aệ😊  ") | st.characters(categories=["Z", "Cc", "Cf"])))
def test_spacing_is_dropped_as_the_stored_checksums_dropped_it(text):
    assert single_spaced(text) == " ".join(text.split())
