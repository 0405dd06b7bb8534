"""Files with one header share their columns, and nothing else."""

from dataclasses import asdict

import pytest

from db import settings
from langnghe.ingest import remembering
from langnghe.ingest.files import Mapping, open_table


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
