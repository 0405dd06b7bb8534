"""The few expressions that SQLite and PostgreSQL write differently."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ARRAY, JSON, ColumnElement, FunctionElement, func, literal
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


class _Elements(FunctionElement[Any]):
    inherit_cache = True


@compiles(_Elements)
def _compile_elements(elements: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    listed = compiler.process(elements.clauses, **options)
    if compiler.dialect.name == "postgresql":
        return f"(SELECT unnest({listed}))"
    return f"(SELECT value FROM json_each({listed}))"


def is_in(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """As `in_`, for any number of values: they travel as one parameter."""
    listed = literal(list(values), JSON().with_variant(ARRAY(column.type), "postgresql"))
    return column.bool_op("IN")(_Elements(listed))
