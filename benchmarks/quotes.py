"""Writes a workspace's first ten issues with ten quotes each, for somebody to judge.

python -m benchmarks.quotes WORKSPACE > quotes.txt

A quote is right if its marked words are a complaint, and one that the issue's name describes.
"""

import os
import sys

from db.analysis.filters import Filters
from langnghe.insights import issues
from langnghe.insights.timeline import Timeline
from langnghe.language import terms, wording
from langnghe.workspace import Workspace

ISSUES = QUOTES = 10


def main() -> None:
    os.environ["LANGNGHE_HOME"] = sys.argv[1]
    workspace = Workspace.open()
    first = issues.rank(workspace, Timeline.of(workspace, Filters()))[:ISSUES]
    for place, found in enumerate(issues.describe(workspace, first, QUOTES), 1):
        with wording.speaking("vi"):
            print(f"\n{place}. {terms.issue(found.ranked.issue)} ({found.ranked.comments})")
        for number, (text, start, end, *_) in enumerate(found.quotes, 1):
            marked = f"{text[:start]}[{text[start:end]}]{text[end:]}"
            print(f"  {place}.{number} {' '.join(marked.split())}")


if __name__ == "__main__":
    main()
