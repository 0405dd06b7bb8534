"""Stores each text's kind, urgency, remarks, topics and words."""

from collections.abc import Mapping, Sequence

from db import jobs
from db.analysis import analyses, facts, issues, scores, topics
from db.analysis.analyses import StoredText
from db.analysis.to_do import ToDo
from db.engines.database import Connection
from langnghe.failing_texts import all_that_work
from langnghe.pipeline.blocks import claimed_blocks
from langnghe.task import Task
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, Prediction
from sentiment_core.text.words import search_words
from sentiment_core.topics import TOPICS, TopicFinder

_SKIMMED_AT_ONCE = 10_000


def _version(compact: Analyzer) -> str:
    """When it changes, every text is analysed again."""
    return f"{analyses.REVISION}/{compact.version[:8]}"


def _words_alone(body: str) -> Prediction:
    return Prediction("neutral", {}, "", search_words=" ".join(search_words(body)))


def _safe_bodies(connection: Connection, batch: Sequence[StoredText]) -> list[str]:
    """What killed the scoring could kill this too."""
    given_up = scores.given_up(connection, [text.id for text in batch])
    return [text.body for text in batch if text.id not in given_up]


def has_unfinished_work(workspace: Workspace) -> bool:
    """After an upgrade, or a job that was cancelled part of the way."""
    version = _version(Analyzer.load("compact"))
    with workspace.db.read() as connection:
        return bool(
            any(topic.applied_to is not None for topic in topics.own(connection))
            or issues.unmatched(connection)
            or analyses.left_to_analyse(connection, version).total
            or facts.stale_ids(connection)
        )


def queue_analysis(workspace: Workspace) -> jobs.Job:
    with workspace.db.write() as connection:
        return jobs.enqueue_once(connection, "", "analyse")


class TextAnalysis:
    """Scoring hands its predictions to `store`, so that a text passes through `compact` once."""

    def __init__(self, task: Task) -> None:
        self._task, self.compact = task, Analyzer.load("compact")
        self.version = _version(self.compact)
        with task.commit() as connection:
            topics.register(connection, TOPICS)
            self.own = topics.own(connection)
        self._finder = TopicFinder(self.compact, {t.name: t.phrases or [] for t in self.own})

    def lacking(self, connection: Connection, ids: range) -> list[StoredText]:
        return analyses.unanalysed(connection, self.version, ids)

    def store(self, batch: Sequence[StoredText], predicted: Mapping[str, Prediction]) -> None:
        """A text that could not be predicted is stored with its words alone."""
        if not batch:
            return
        bodies = [text.body for text in batch if text.body in predicted]
        found = all_that_work(lambda some: self._finder.find(some, predicted), bodies)
        made = {id: predicted.get(body) or _words_alone(body) for id, body in batch}
        with self._task.commit() as connection:
            kept = analyses.still_stored(connection, batch)
            ids = [text.id for text in kept]
            analyses.save(connection, self.version, {id: made[id] for id in ids})
            topics.clear(connection, ids)
            topics.save(connection, {id: found.get(body, {}) for id, body in kept})
            facts.mark_texts_stale(connection, ids)

    def run_pass(self, to_do: ToDo) -> None:
        for block in claimed_blocks(self._task, "topics", to_do):
            with self._task.workspace.db.read() as connection:
                batch = self.lacking(connection, block)
                bodies = _safe_bodies(connection, batch)
            self.store(batch, all_that_work(self.compact.predict, bodies))


def analyse_texts(task: Task) -> None:
    """Those that scoring has not seen to."""
    analysis, ids = TextAnalysis(task), None
    while True:
        with task.commit() as connection:
            to_do = analyses.left_to_analyse(connection, analysis.version, ids)
            if not to_do.total:
                analyses.note_all_analysed(connection, analysis.version)
                break
        analysis.run_pass(to_do)
        ids = to_do.ids
    for topic in analysis.own:
        if topic.applied_to is not None:
            _look_for_new_topic(task, topic, analysis.compact)


def _look_for_new_topic(task: Task, topic: topics.Topic, compact: Analyzer) -> None:
    """In the texts that were analysed before it existed."""
    finder = TopicFinder(compact, {topic.name: topic.phrases or []}, built_in=False)
    after = topic.applied_to
    while after is not None:
        with task.workspace.db.read() as connection:
            batch = topics.texts_after(connection, after, _SKIMMED_AT_ONCE)
            bodies, last = _safe_bodies(connection, batch), topics.last_text_id(connection)
        task.report("topics", min(after, last), last)
        found = all_that_work(finder.find, bodies)
        after = batch[-1].id if batch else None
        with task.commit() as connection:
            speaking = analyses.still_stored(connection, [t for t in batch if found.get(t.body)])
            topics.save(connection, {id: found[body] for id, body in speaking})
            facts.mark_texts_stale(connection, [text.id for text in speaking])
            topics.advance(connection, topic.id, after)
