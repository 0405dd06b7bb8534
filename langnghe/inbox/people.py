"""People are names: a sign-in address, or one that they chose."""

from db.engines.database import Connection
from db.team import workload
from langnghe.ingest.files import tidy_text
from langnghe.workspace import Workspace
from sentiment_core import UserError

LONGEST_NAME = 100


def known(workspace: Workspace) -> set[str]:
    with workspace.db.read() as connection:
        return workload.people(connection)


def tidied(typed: str) -> str:
    name = " ".join(tidy_text(typed).split())
    if len(name) > LONGEST_NAME:
        raise UserError("A person's name can have at most {most} letters.", most=LONGEST_NAME)
    return name


def spelled(connection: Connection, *typed: str) -> list[str]:
    """As the team already writes them, so that "lan" and "Lan" are one person."""
    names = list(map(tidied, typed))
    in_use = workload.people(connection) if any(names) else ()
    usual = {name.casefold(): name for name in (*reversed(names), *sorted(in_use))}
    return [usual[name.casefold()] for name in names]
