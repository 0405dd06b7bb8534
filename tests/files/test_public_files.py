import pytest

from langnghe.ingest.files import inspect_mapping


@pytest.mark.parametrize(
    ("name", "reviews", "empty", "undated", "roles"),
    [
        ("google_play_banks.csv", 5108, 0, 0, {"brand": "app_name", "date": "at"}),
        ("tiki_books.csv", 6550, 636, 0, {"text": "content", "date": "created_at"}),
        ("hasaki_cosmetics.csv", 19192, 901, 1, {"time": "gio_binh_luan", "rating": "so_sao"}),
        (
            "shopee_fashion_tabs.csv",
            2836,
            0,
            0,
            {"rating": "rating_star", "date": "mtime", "product": "product_name"},
        ),
        ("shopee_headphones.csv", 400, 0, 0, {"text": "comment", "variant": "variant"}),
        ("shopee_two_dates.csv", 200, 0, 182, {"date": "created_time"}),
        ("google_maps.csv", 400, 0, 0, {"rating": "Rating", "author": "Review Name"}),
        ("lazada_no_header.csv", 39, 0, 39, {"rating": "column_1"}),
        ("shopee_one_column.csv", 300, 0, 300, {}),
        ("shopee_phones.jsonl", 300, 0, 300, {"product": "product_name"}),
        ("hasaki_one_column.xlsx", 300, 0, 300, {"text": "Content"}),
    ],
)
def test_exports(read, public_data, name, reviews, empty, undated, roles):
    result = read(public_data / "exports" / name)
    comments = [review for review in result.reviews if review.text]
    without_text = result.empty + result.texts.count("")
    assert (len(comments), without_text, result.rejected) == (reviews, empty, [])
    assert sum(review.posted_at is None for review in comments) == undated
    assert roles.items() <= result.roles.items()
    findings = inspect_mapping(result.table, result.mapping)
    assert not findings.day_order_assumed
    assert findings.day_first == (name != "shopee_two_dates.csv")
    assert findings.relative_dates == (name == "google_maps.csv")


@pytest.mark.parametrize(
    ("name", "rows", "text"),
    [
        ("train/aivivn_train.crash", 14423, "text"),
        ("train/aspects_lipstick_val.csv", 1432, "data"),
        ("train/aspects_cleanser.csv", 4502, "Content"),
        ("train/reviews_labelled.csv", 7577, "text"),
        ("measure/visfd_dev.csv", 1112, "comment"),
        ("measure/vsfc_dev.csv", 1583, "text"),
    ],
)
def test_labelled_sets(read, public_data, name, rows, text):
    result = read(public_data / name)
    assert (len(result.reviews), result.mapping.text) == (rows, text)


def test_every_crash_record_has_its_label(read, public_data):
    table = read(public_data / "train/aivivn_train.crash").table
    assert {label for chunk in table.chunks() for label in chunk.column("label")} == {"0", "1"}
