"""A user's error as JSON, so that whoever reads it later gets it in their own language."""

from typing import Any

from sentiment_core import UserError


def record_of(error: UserError) -> dict[str, Any]:
    plain = {
        name: value if isinstance(value, int | float) else str(value)
        for name, value in error.values.items()
    }
    return {"template": error.template, "values": plain}


def error_from(record: dict[str, Any]) -> UserError:
    return UserError(record["template"], **record["values"])
