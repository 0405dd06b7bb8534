"""Public files, as people really have them, from file to stored comments."""

import pytest

# Reviews added, and empty rows.
COUNTS = {
    "google_play_banks.csv": (5108, 0),
    "tiki_books.csv": (pytest.approx(3230, abs=15), pytest.approx(640, abs=15)),
    "hasaki_cosmetics.csv": (pytest.approx(7140, abs=15), 901),
}


def test_every_file_imports_with_no_option_and_adds_nothing_twice(public_data, import_rows, stored):
    counts = {}
    for path in sorted((public_data / "exports").iterdir()):
        first, second = (import_rows(path).counts for _ in range(2))
        assert first.added > 0, path.name
        assert (first.rejected, second.rows) == (0, first.rows), path.name
        assert (second.added, second.ratings, second.edited) == (0, 0, 0), path.name
        counts[path.name] = first.added, first.empty
    assert {name: counts[name] for name in COUNTS} == COUNTS
    assert all(comment.sentiment or comment.is_foreign for comment in stored())
