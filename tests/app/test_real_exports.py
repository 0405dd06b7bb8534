"""Public files, as people really have them, from file to stored comments."""

import pytest

from db import jobs
from db.reviews import imports
from langnghe.ingest.files import guess_mapping, open_table
from langnghe.ingest.importing import start_import
from langnghe.ingest.store_file import Request, store_file
from langnghe.task import Task

# Reviews added, and empty rows.
COUNTS = {
    "google_play_banks.csv": (5108, 0),
    "tiki_books.csv": (pytest.approx(3230, abs=15), pytest.approx(640, abs=15)),
    "hasaki_cosmetics.csv": (pytest.approx(7140, abs=15), 901),
}


def store_unscored(workspace, path):
    table = open_table(path)
    job = start_import(workspace, path, table, guess_mapping(table))
    with workspace.db.write() as connection:
        jobs.claim(connection, job, "test")
    task = Task(workspace, job, "test", lambda *_: None)
    store_file(task, job.import_id, Request(**job.request))
    with task.commit(state="done") as connection:
        return imports.get(connection, job.import_id).counts


def test_every_file_is_stored_with_no_option_and_adds_nothing_twice(public_data, workspace):
    counts = {}
    for path in sorted((public_data / "exports").iterdir()):
        first, second = (store_unscored(workspace, path) for _ in range(2))
        assert first.added > 0, path.name
        assert (first.rejected, second.rows) == (0, first.rows), path.name
        assert (second.added, second.ratings, second.edited) == (0, 0, 0), path.name
        counts[path.name] = first.added, first.empty
    assert {name: counts[name] for name in COUNTS} == COUNTS


def test_the_first_comments_of_every_file_are_scored(public_data, import_rows, stored):
    tables = map(open_table, sorted((public_data / "exports").iterdir()))
    texts = [text for table in tables for text in table.sample[guess_mapping(table).text][:30]]
    import_rows([{"content": text} for text in texts])
    assert len(stored()) > 250
    assert all(comment.sentiment or comment.is_foreign for comment in stored())
