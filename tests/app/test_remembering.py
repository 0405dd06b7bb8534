"""Files with one header share their columns, and nothing else."""

from dataclasses import asdict

import pytest

from db import settings
from langnghe.ingest import remembering
from langnghe.ingest.files import Mapping, guess_mapping, open_table
from langnghe.ingest.importing import start_import
from langnghe.jobs.runner import JobRunner


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
def test_the_date_order_and_the_scale_are_not_remembered(
    workspace, write_csv, by_an_earlier_release
):
    row = {"content": "một đoạn mô tả dài", "q2": "tệ", "rating": 5, "date": "14/03/2025"}
    table = open_table(write_csv([row]))
    columns = Mapping("q2", date="date", rating="rating")
    given = Mapping(**asdict(columns) | {"day_first": False, "rating_scale": 10})
    if by_an_earlier_release:
        with workspace.db.write() as connection:
            settings.put(connection, remembering._setting(table), asdict(given))
    else:
        remembering.remember_mapping(workspace, table, given)
    assert remembering.propose_mapping(workspace, table) == columns
    assert remembering.propose_mapping(workspace, table, day_first=False, rating_scale=10) == given


def test_a_brand_is_assumed_only_for_the_next_file_of_its_series(workspace, write_csv):
    def offered_then_typed(name, brand):
        path = write_csv([{"content": f"đánh giá trong {name}", "rating": 5}], name)
        table = open_table(path)
        with workspace.db.read() as connection:
            key = remembering.file_key(path, table)
            offered = remembering.typed_before(connection, table, key, "brand")
        job = start_import(
            workspace, path, table, guess_mapping(table), brand=brand, model="compact"
        )
        with JobRunner(workspace) as runner:
            runner.finish(job.id)
        return offered

    assert offered_then_typed("tuan-1.csv", "An") == ([], False)
    assert offered_then_typed("doi-thu.csv", "Bình") == (["An"], False)
    assert offered_then_typed("Tuan 2.csv", "An") == (["An"], True)
    assert offered_then_typed("tuan-3.csv", "Chi") == (["An"], True)
    assert offered_then_typed("tuan-4.csv", "An") == (["Chi", "An"], False)
