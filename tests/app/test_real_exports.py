"""Public files, as people really have them, from file to stored comments."""

import pytest


@pytest.mark.parametrize(
    ("name", "added", "empty"),
    [
        ("google_play_banks.csv", 5108, 0),
        ("tiki_books.csv", pytest.approx(3230, abs=15), pytest.approx(640, abs=15)),
        ("hasaki_cosmetics.csv", pytest.approx(7140, abs=15), 901),
    ],
)
def test_the_counts(public_data, import_rows, name, added, empty):
    counts = import_rows(public_data / "exports" / name).counts
    assert (counts.added, counts.empty, counts.rejected) == (added, empty, 0)


def test_every_file_imports_with_no_option_and_adds_nothing_twice(public_data, import_rows, stored):
    for path in sorted((public_data / "exports").iterdir()):
        first, second = (import_rows(path, brand=path.stem).counts for _ in range(2))
        assert first.added > 0, path.name
        assert (second.rows, second.added) == (first.rows, 0), path.name
    assert all(comment.sentiment for comment in stored())
