"""What commands that read the workspace do first."""

import unicodedata
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches

from db import jobs
from db.analysis import analyses, facts
from db.analysis.filters import Filters
from db.analysis.segments import DETAIL, Kind
from db.reviews import imports, names
from langnghe.cli.console import notify, progress_bars
from langnghe.workspace import Workspace
from sentiment_core import UserError


def resume_imports(workspace: Workspace) -> None:
    """Finishes imports that a kill interrupted, so that no figure comes from half a file."""
    with workspace.db.read() as connection:
        unfinished = [job for job in jobs.in_state(connection, "open") if job.import_id]
    unfinished = [job for job in unfinished if not workspace.is_elsewhere(job)]
    if not unfinished:
        return

    from langnghe.jobs.runner import Runner

    with progress_bars() as progress, Runner(workspace, progress) as runner:
        for job in unfinished:
            notify(f"Finishing the import of {job.title} first.")
            try:
                runner.finish(job.id)
            except UserError as error:
                notify(f"That import did not finish. {error}")


def _count_accepted_comments(workspace: Workspace) -> None:
    """Comments that were posted or typed wait for a worker, which may be gone."""
    with workspace.db.read() as connection:
        scoring = [job for job in jobs.in_state(connection, "open") if job.kind == "score"]
        # A change of model can take hours, and an import that is still open is another's.
        waiting = [job for job in scoring if not job.import_id and not job.model]
        if not facts.any_uncounted(connection) or (scoring and not waiting):
            return

    from langnghe.jobs.runner import Runner
    from langnghe.models import model_choice

    notify("Scoring the newest comments first.")
    try:
        with progress_bars() as progress, Runner(workspace, progress) as runner:
            for job in waiting or [model_choice.catch_up(workspace)]:
                runner.finish(job.id)
    except UserError as error:
        notify(f"They are stored, but not in these figures. {error}")


def _analyse_after_upgrade(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        if not analyses.are_of_an_earlier_release(connection):
            return

    from langnghe.jobs.runner import Runner
    from langnghe.pipeline.analyse_texts import queue_analysis

    notify("Finding the complaints in the stored comments first. This is done once.")
    with progress_bars() as progress, Runner(workspace, progress) as runner:
        runner.finish(queue_analysis(workspace).id)


def open_filtered(
    brands: list[str] | None,
    products: list[str] | None,
    sources: list[str] | None,
    since: datetime | None,
    until: datetime | None,
    skip_noise: bool,
) -> tuple[Workspace, Filters]:
    if since and until and since > until:
        raise UserError("--since is after --until. Swap the two dates.")
    workspace = Workspace.open()
    resume_imports(workspace)
    _count_accepted_comments(workspace)
    _analyse_after_upgrade(workspace)
    return workspace, Filters(
        _stored_names(workspace, "brand", brands or []),
        _stored_names(workspace, "product", products or []),
        _stored_names(workspace, "source", sources or []),
        since.date() if since else None,
        until.date() if until else None,
        skip_noise,
    )


def narrowed(
    workspace: Workspace, filters: Filters, details: list[str], numbers: list[int]
) -> Filters:
    """By kept columns, each written as COLUMN=VALUE, and by imports."""
    with workspace.db.read() as connection:
        filters = replace(filters, imports=tuple(imports.get(connection, n).id for n in numbers))
        kept = names.kept_columns(connection) if details else []
    for detail in details:
        column, sign, value = unicodedata.normalize("NFC", detail).partition("=")
        if not sign or (kind := DETAIL + column.strip()) not in kept:
            raise UserError(
                "--detail takes COLUMN=VALUE, with a column that an import kept: {columns}.",
                columns=", ".join(kind.removeprefix(DETAIL) for kind in kept) or "none so far",
            )
        filters = filters.only(kind, *filters.names(kind), *_stored_names(workspace, kind, [value]))
    return filters


def _stored_names(workspace: Workspace, kind: Kind, typed: list[str]) -> tuple[str, ...]:
    """A mistyped name matches nothing, which deserves a word: it looks like "no comments"."""
    # Bytes that are not UTF-8 arrive as lone surrogates, which no database takes.
    typed = [name.encode(errors="replace").decode() for name in typed]
    wanted = tuple(unicodedata.normalize("NFC", name).strip() for name in typed)
    with workspace.db.read() as connection:
        stored = names.in_use(connection, kind) if wanted else []
    for name in set(wanted) - set(stored):
        close = get_close_matches(name, stored, n=1)
        what = kind.removeprefix(DETAIL)
        notify(f"No comment has the {what} {name!r}." + "".join(f" Is it {c!r}?" for c in close))
    return wanted
