"""Ours, the word lists of release 0.2.0, and BERTopic."""

import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.understanding.figures import Found
from sentiment_core import Analyzer

WORD_LISTS_COMMIT = "8dd3a0c"
EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_WORD_LISTS = """
import json, sys
from sentiment_core import Analyzer
from sentiment_core.signals import read_signals
from sentiment_core.topics import TopicFinder

texts, analyzer, found = json.load(sys.stdin), Analyzer.load("compact"), []
for text, said, topics in zip(texts, analyzer.predict(texts), TopicFinder(analyzer).find(texts)):
    signals = read_signals(text)
    complaints = [topic for topic, label in topics.items() if label == "negative"]
    kind = "filler" if signals.is_filler else "opinion"
    urgency = 3 * signals.severity * said.probabilities["negative"]
    found.append([complaints, complaints, said.probabilities, kind, urgency])
json.dump(found, sys.stdout)
"""


def ours(texts: list[str]) -> list[Found]:
    return [
        Found(
            [remark.issue for remark in said.remarks if remark.issue],
            [remark.topic for remark in said.remarks if remark.sentiment == "negative"],
            said.probabilities,
            said.kind,
            said.urgency,
            [(remark.start, remark.end) for remark in said.remarks],
        )
        for said in Analyzer.load("compact").predict(texts)
    ]


def word_lists(texts: list[str]) -> list[Found]:
    """Run from this repository's history, with that release's `compact`."""
    command = ["git", "archive", WORD_LISTS_COMMIT, "sentiment_core"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        output = subprocess.check_output(
            [sys.executable, "-c", _WORD_LISTS], cwd=folder, input=json.dumps(texts), text=True
        )
    return [Found(*row) for row in json.loads(output)]


def bertopic(texts: list[str]) -> list[Found]:
    """On sentences, with small clusters: the setting in which it does best."""
    from bertopic import BERTopic
    from umap import UMAP

    sentences = [
        (at, part) for at, text in enumerate(texts) for part in re.split(r"[.!?,\n]+", text)
    ]
    owners, parts = zip(*((at, part) for at, part in sentences if part.strip()), strict=True)
    reducer = UMAP(n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    model = BERTopic(embedding_model=EMBEDDER, umap_model=reducer, min_topic_size=3)
    found = [Found([]) for _ in texts]
    for at, cluster in zip(owners, model.fit_transform(list(parts))[0], strict=True):
        found[at].issues.extend([f"cluster {cluster}"] * (cluster >= 0))
    return found
