"""A PostgreSQL database, which several machines can share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b

from sqlalchemy import (
    BigInteger,
    Connection,
    Engine,
    create_engine,
    event,
    func,
    inspect,
    literal,
    make_url,
    select,
)
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from db.engines.database import URL_VARIABLE, Database
from sentiment_core import UserError

_NO_PRIVILEGE = "42501"
_VACUUM = "VACUUM (ANALYZE, SKIP_LOCKED)"


@cache
def _engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise UserError(
            "{variable} should look like postgresql://USER:PASSWORD@HOST/DATABASE.",
            variable=URL_VARIABLE,
        )
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            # Bulk inserts pass tuples.
            paramstyle="format",
            pool_pre_ping=True,
            max_overflow=40,
            connect_args={"connect_timeout": 10, "prepare_threshold": None},
        )
    except ImportError:
        raise UserError('PostgreSQL needs an extra: pip install ".[postgres]"') from None

    @event.listens_for(engine, "connect")
    def switch_off_jit(connection: DBAPIConnection, _: object) -> None:
        # Compiling a query takes longer than any of ours runs. PgBouncer refuses this as an option.
        connection.cursor().execute("SET jit = off")
        connection.commit()

    return engine


def _key(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


class Postgres(Database):
    def __init__(self, address: str) -> None:
        self._engine = _engine(address)
        self.name = self._engine.url.set(drivername="postgresql", query={}).render_as_string()

    @contextmanager
    def _connected(self, isolation: str) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection.execution_options(isolation_level=isolation)
        except DBAPIError as error:
            is_refusal = getattr(error.orig, "sqlstate", None) == _NO_PRIVILEGE
            if not isinstance(error, OperationalError) and not is_refusal:
                raise
            raise UserError(
                "PostgreSQL at {name} failed: {reason}. What was stored before is safe.",
                name=self.name,
                reason=str(error.orig).partition("\n")[0],
            ) from error

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._connected("REPEATABLE READ") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self._connected("READ COMMITTED") as connection, connection.begin():
            connection.scalar(select(func.pg_advisory_xact_lock(literal(_key(""), BigInteger))))
            yield connection

    @contextmanager
    def hold(self, name: str, wait: bool = False) -> Iterator[bool]:
        key = literal(_key(name), BigInteger)
        take = func.pg_advisory_lock if wait else func.pg_try_advisory_lock
        with self._connected("AUTOCOMMIT") as connection:
            is_held = connection.scalar(select(take(key))) is not False
            try:
                yield is_held
            finally:
                if is_held:
                    connection.scalar(select(func.pg_advisory_unlock(key)))

    def forget_lock(self, name: str) -> None:
        """Its locks leave nothing behind."""

    def exists(self) -> bool:
        return True

    def note_growth(self) -> None:
        # Autovacuum would get to it within a minute, and plans are poor until it has.
        with self._connected("AUTOCOMMIT") as connection:
            # Named, or it would spend most of its time on PostgreSQL's own tables.
            quote = connection.dialect.identifier_preparer.quote
            ours = ", ".join(map(quote, inspect(connection).get_table_names()))
            connection.exec_driver_sql(f"{_VACUUM} {ours}")

    def erase_deleted(self) -> None:
        with self._connected("AUTOCOMMIT") as connection:
            connection.exec_driver_sql(_VACUUM)
