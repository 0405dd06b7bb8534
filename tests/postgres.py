"""A PostgreSQL server of our own, for the tests and the benchmarks."""

import itertools
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.browser.driving import free_port, wait_for_port

# Debian keeps the server's programs off the PATH.
_DEBIAN = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
_FOUND = shutil.which("initdb") or shutil.which("initdb", path=_DEBIAN)
BIN = _FOUND and Path(_FOUND).parent
# Nor does it put this one there, but for root.
POOLER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
# Both refuse to run as root.
_USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


@contextmanager
def pooled(address):
    """Yields that database's address through PgBouncer, in session mode with its defaults."""
    direct, port = urlsplit(address), free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = session\n"
        )
        with subprocess.Popen([POOLER, "--quiet", settings], user=_USER) as process:
            try:
                wait_for_port(port, process)
                yield direct._replace(netloc=f"postgres@127.0.0.1:{port}").geturl()
            finally:
                process.kill()


@contextmanager
def server(settings="-c fsync=off"):
    """Yields a context manager that makes a database, empty or a copy, and yields its address."""
    import psycopg

    port, numbers = free_port(), itertools.count()
    root = f"postgresql://postgres@127.0.0.1:{port}/"

    def run(program, *arguments):
        command = [BIN / program, "-D", folder, *arguments]
        subprocess.run(command, user=_USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    @contextmanager
    def new_database(template="template1"):
        name = f"workspace_{next(numbers)}"
        with psycopg.connect(root + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            yield root + name
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    with TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -k {folder} {settings}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
