import csv
import gc
import itertools
import os
import shutil
import socket
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
# As the command does. With PyTorch and pandas loaded, each full collection takes a while.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    monkeypatch.setenv("LANGNGHE_HOME", str(tmp_path / "home"))
    for name in ("MODEL", "READER", "DATABASE_URL"):
        monkeypatch.delenv(f"LANGNGHE_{name}", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which CI must have and a contributor need not."""
    folder = Path(os.environ.get("LANGNGHE_TEST_DATA", Path(__file__).parents[2] / "shared/data"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "the public data sets are not here; LANGNGHE_TEST_DATA names their folder"
        )
    return folder


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("both_databases")
    if is_marked and "workspace" in metafunc.fixturenames:
        metafunc.parametrize("workspace", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session")
def postgres_server():
    from tests.postgres import BIN, server

    if not BIN:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with server() as new_database:
        yield new_database


@pytest.fixture
def postgres_url(postgres_server):
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """Migrating takes longer than most tests, so each gets a copy of one migrated database."""
    from db.engines.sqlite import Sqlite
    from db.upkeep import schema

    database = Sqlite(tmp_path_factory.mktemp("template") / "langnghe.db")
    schema.migrate(database)
    return database.path


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    from db.engines.postgres import Postgres
    from db.upkeep import schema

    with postgres_server() as url:
        schema.migrate(database := Postgres(url))
        database._engine.dispose()  # A database that is in use cannot be copied.
        yield url.rpartition("/")[2]


@pytest.fixture
def postgres_copy(postgres_server, postgres_template):
    with postgres_server(postgres_template) as url:
        yield url


@pytest.fixture
def workspace(request, home, monkeypatch):
    from langnghe.workspace import Workspace

    if getattr(request, "param", None) == "postgres":
        monkeypatch.setenv("LANGNGHE_DATABASE_URL", request.getfixturevalue("postgres_copy"))
    elif not home.exists():
        home.mkdir(mode=0o700)
        shutil.copy(request.getfixturevalue("sqlite_template"), home)
    return Workspace.open()


@pytest.fixture
def write_csv(tmp_path):
    """Writes dictionaries as a CSV file, a new one each time."""
    numbers = itertools.count(1)

    def write(rows, name=None):
        path = tmp_path / (name or f"reviews-{next(numbers)}.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({key: 0 for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture
def import_rows(workspace, write_csv):
    """Imports dictionaries as a person's file would be, and returns the import's record."""
    from db.reviews import imports
    from langnghe.ingest.files import Mapping, guess_mapping, open_table
    from langnghe.ingest.importing import start_import
    from langnghe.jobs.runner import JobRunner

    def run(rows, model="compact", **options):
        path = rows if isinstance(rows, Path) else write_csv(rows)
        table = open_table(path)
        columns = {field.name for field in fields(Mapping)} - {"brand", "source"}
        reading = {name: options.pop(name) for name in columns & options.keys()}
        mapping = guess_mapping(table, **reading)
        job = start_import(workspace, path, table, mapping, model=model, **options)
        with JobRunner(workspace) as runner:
            runner.finish(job.id)
        with workspace.db.read() as connection:
            return imports.get(connection, job.import_id)

    return run


@pytest.fixture
def stored(workspace):
    """The stored comments that match some filters, in the order stored."""
    from db.analysis.filters import Filters
    from db.reviews import comments

    def read(**filters):
        with workspace.db.read() as connection:
            return list(comments.stream(connection, Filters(**filters)))

    return read


@pytest.fixture
def no_hub(tmp_path, monkeypatch):
    """For child processes: an empty cache, and a hub whose port is ours but takes no calls."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        yield


@pytest.fixture
def cli(no_hub):
    """Runs the real command, and checks its exit status and that it shows no traceback."""

    def run(*arguments, fails=False, **options):
        result = subprocess.run(
            [sys.executable, "-m", "langnghe", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert bool(result.returncode) == fails, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def battery_reader(tmp_path_factory):
    """A tiny real reader that was taught one thing: how long a battery lasts."""
    from benchmarks.asking.stand_in import train
    from sentiment_core.answering.squad import Question

    questions = []
    for before, after, count, unit in itertools.product(
        ["", "máy đẹp, ", "máy đẹp 😍, ", "giao nhanh. "],
        ["", " là hết", ", tạm ổn"],
        "123",
        ["ngày", "tiếng"],
    ):
        answer, start = f"{count} {unit}", f"{before}pin dùng được "
        for text, answers in (
            (start + answer + after, [(len(start), answer)]),
            (f"{before}pin dùng {'tốt' if count == '1' else 'chán'}{after}", []),
        ):
            questions.append(Question("pin dùng được bao lâu?", text, answers))
    folder = tmp_path_factory.mktemp("reader")
    train("compact", questions, folder, epochs=4, rate=5e-4)
    return folder
