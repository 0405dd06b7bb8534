"""Finds each text's topics, phrases and severity."""

from db.analysis import facts, readings, scores, topics
from db.analysis.to_do import ToDo
from langnghe.failing_texts import all_that_work
from langnghe.pipeline.blocks import claimed_blocks
from langnghe.pipeline.topic_editing import finder_for, reading_version
from langnghe.task import Task
from sentiment_core import Analyzer
from sentiment_core.signals import Signals, read_signals, search_words
from sentiment_core.topics import BUILT_IN, TopicFinder

_SKIMMED_AT_ONCE = 10_000


def analyse_texts(task: Task) -> None:
    compact = Analyzer.load("compact")
    version = reading_version(compact)
    with task.commit() as connection:
        topics.register(connection, BUILT_IN)
        own = topics.own(connection)
    finder, ids = finder_for(compact, own), None
    while True:
        with task.commit() as connection:
            to_do = readings.left_to_read(connection, version, ids)
            if not to_do.total:
                readings.note_all_read(connection, version)
                break
        analysis_pass(task, finder, version, to_do)
        ids = to_do.ids
    for topic in own:
        if topic.applied_to is not None:
            _apply(task, topic, finder_for(compact, [topic], built_in=False))


def analysis_pass(task: Task, finder: TopicFinder, version: str, to_do: ToDo) -> None:
    for block in claimed_blocks(task, "topics", to_do):
        with task.workspace.db.read() as connection:
            batch = readings.unread(connection, version, block)
            # What killed the scoring could kill this too.
            lethal = scores.given_up(connection, [text.id for text in batch])
        bodies = [text.body for text in batch if text.id not in lethal]
        signals = all_that_work(lambda some: list(map(read_signals, some)), bodies)
        found = all_that_work(finder.find, bodies)
        with task.commit() as connection:
            kept = readings.still_stored(connection, batch)
            ids = [text.id for text in kept]
            readings.save(
                connection,
                version,
                {id: signals.get(body) or _words_only(body) for id, body in kept},
            )
            topics.clear(connection, ids)
            topics.save(connection, {id: found.get(body, {}) for id, body in kept})
            facts.mark_texts_stale(connection, ids)


def _words_only(text: str) -> Signals:
    return Signals(words=search_words(text), phrases=(), severity=0.0, reasons=(), is_filler=False)


def _apply(task: Task, topic: topics.Topic, finder: TopicFinder) -> None:
    """Looks for a new topic in the texts that were read before it existed."""
    after = topic.applied_to
    while after is not None:
        with task.workspace.db.read() as connection:
            batch = topics.texts_after(connection, after, _SKIMMED_AT_ONCE)
            lethal = scores.given_up(connection, [text.id for text in batch])
            last = topics.last_text_id(connection)
        task.report("topics", min(after, last), last)
        found = all_that_work(finder.find, [text.body for text in batch if text.id not in lethal])
        after = batch[-1].id if batch else None
        with task.commit() as connection:
            speaking = readings.still_stored(
                connection, [text for text in batch if found.get(text.body)]
            )
            topics.save(connection, {id: found[body] for id, body in speaking})
            facts.mark_texts_stale(connection, [text.id for text in speaking])
            topics.advance(connection, topic.id, after)
