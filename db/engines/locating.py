"""Which database a workspace uses."""

import os
from pathlib import Path

from db.engines.database import FILE_NAME, URL_VARIABLE, Database
from db.engines.sqlite import Sqlite


def locate(folder: Path) -> Database:
    """Connects to nothing yet."""
    if url := os.environ.get(URL_VARIABLE):
        from db.engines.postgres import Postgres

        return Postgres(url)

    return Sqlite(folder / FILE_NAME)
