"""A model measured beside the workspace's own, before anything changes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from db import settings
from db.engines.database import Connection
from db.reviews.deleting import QUOTED_SETTING
from db.team import labels
from langnghe.models.stored_labels import by_stars, by_trusted_stars
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, Progress
from sentiment_core.training import comparison
from sentiment_core.training.comparison import Change, Collapse, Comparison, Difference
from sentiment_core.training.examples import Example, fingerprint

Verdict = Literal["better", "mixed", "unclear", "worse"]

MOST_MEASURED = 2_000
_OTHERS, _MOST_QUOTED = 1_000, 200
_UPHEAVAL = 0.2


@dataclass(frozen=True)
class Trial:
    source: str
    """corrections, stars or file."""
    labelled: Comparison
    others: int
    """Stored comments that nobody labelled. Corrections alone flatter any new model, because
    they are the very comments that the current one got wrong."""
    others_changed: int
    by_stars: Difference
    changes: list[Change]
    collapse: Collapse | None = None
    """Among a sample of the stored comments that nobody corrected."""

    @property
    def verdict(self) -> Verdict:
        on_labels, on_stars = self.labelled.difference.verdict, self.by_stars.verdict
        if on_labels != "better":
            return "worse" if self.collapse or "worse" in (on_labels, on_stars) else "unclear"
        is_upheaval = self.others_changed > _UPHEAVAL * self.others and on_stars != "better"
        return "mixed" if self.collapse or on_stars == "worse" or is_upheaval else "better"


def hold(
    workspace: Workspace,
    current: Analyzer,
    candidate: Analyzer,
    source: str,
    examples: Sequence[Example],
    progress: Progress,
) -> Trial:
    labelled, changes = comparison.compare(current, candidate, examples, progress, MOST_MEASURED)
    with workspace.db.read() as connection:
        sample = labels.sample(connection, _OTHERS)
    used = comparison.trained_on(current, candidate) | {fingerprint(e.text) for e in examples}
    [(said, _)] = comparison.predict_all([candidate], [c.text for c in sample], progress)
    # The stars that were too doubtful to learn from cannot judge the result either.
    judge = by_trusted_stars if source == "stars" else by_stars
    others = [
        Change(c.text, c.label, new.label, judge(c))
        for c, new in zip(sample, said, strict=True)
        if fingerprint(c.text) not in used
    ]
    moved = [change for change in others if change.before != change.after]
    # Stars never say neutral, so they would praise any model that gave it up.
    on_stars = Difference.of([c for c in moved if "neutral" not in (c.before, c.after)])
    collapse = Collapse.find([comment.label for comment in sample], said)
    quoted = changes[:_MOST_QUOTED] + [c._replace(true=None) for c in moved[:_MOST_QUOTED]]
    return Trial(source, labelled, len(others), len(moved), on_stars, quoted, collapse)


def keep(connection: Connection, trial: Trial) -> None:
    """Only the latest is kept. Its quotations stand apart, as deleting a comment erases them."""
    record = asdict(trial)
    stored = labels.still_stored(connection, [change.text for change in trial.changes])
    is_from_file = trial.source == "file"
    quoted = [c for c in record.pop("changes") if c.text in stored or (is_from_file and c.true)]
    settings.put(connection, "trial", record)
    settings.put(connection, QUOTED_SETTING, quoted)


def forget(connection: Connection) -> None:
    settings.put(connection, "trial", None)
    settings.put(connection, QUOTED_SETTING, None)


def latest(workspace: Workspace) -> Trial | None:
    from pydantic import TypeAdapter  # Slow to import, and most commands never need it.

    with workspace.db.read() as connection:
        record = settings.get(connection, "trial")
        quoted = settings.get(connection, QUOTED_SETTING) or []
    return TypeAdapter(Trial).validate_python(record | {"changes": quoted}) if record else None


def dismiss(workspace: Workspace) -> None:
    with workspace.db.write() as connection:
        forget(connection)
