"""A PostgreSQL server of our own, for the tests and the benchmarks."""

import itertools
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.driving import free_port

# Debian keeps the server's programs off the PATH.
_FOUND = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="")
BIN = _FOUND and Path(_FOUND).parent


@contextmanager
def server(settings="-c fsync=off"):
    """Yields a context manager that makes an empty database and yields its address."""
    import psycopg

    # It refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    port, numbers = free_port(), itertools.count()
    root = f"postgresql://postgres@127.0.0.1:{port}/"

    def run(program, *arguments):
        command = [BIN / program, "-D", folder, *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    @contextmanager
    def new_database():
        name = f"workspace_{next(numbers)}"
        with psycopg.connect(root + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            yield root + name
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -k {folder} {settings}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
