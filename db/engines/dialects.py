"""The few expressions that SQLite and PostgreSQL write differently."""

from typing import Any

from sqlalchemy import ColumnElement, func
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler


class Either(ColumnElement[Any]):
    """Chosen when the statement is compiled, so a query can be built with no connection."""

    inherit_cache = False

    def __init__(self, *, sqlite: ColumnElement[Any], postgresql: ColumnElement[Any]) -> None:
        self.choices = {"sqlite": sqlite, "postgresql": postgresql}


@compiles(Either)
def _compile(either: Either, compiler: SQLCompiler, **options: Any) -> str:
    chosen = either.choices.get(compiler.dialect.name, either.choices["sqlite"])
    return f"({compiler.process(chosen, **options)})"


def holds(column: ColumnElement[str], part: str) -> ColumnElement[bool]:
    """Exactly, where SQLite's LIKE would ignore case."""
    return Either(sqlite=func.instr(column, part), postgresql=func.strpos(column, part)) > 0
