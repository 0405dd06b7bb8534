"""Asks the stored comments a question."""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any

from typer import Argument, Option

from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.asking import answers, phrasing, reader_answers
from langnghe.asking.answers import Passage, Reply
from langnghe.asking.question import understand
from langnghe.asking.reader_answers import Group
from langnghe.cli.console import notify, print_json, progress_bars, show
from langnghe.cli.filters import filtered
from langnghe.cli.options import AsJson, Language, Reader
from langnghe.language import sentences, terms, wording
from langnghe.workspace import Workspace

_SHOWN = 5


@filtered
def ask(
    workspace: Workspace,
    filters: Filters,
    question: Annotated[str, Argument(help="Such as “pin dùng được bao lâu?”.")],
    reader: Reader = None,
    language: Annotated[Language, Option(help="The answer's language.")] = "vi",
    as_json: AsJson = False,
) -> None:
    reply, groups = answers.answer(workspace, understand(workspace, filters, question)), []
    if (reader := reader or reader_answers.chosen_reader(workspace)) and reply.passages:
        from sentiment_core.answering import Answerer  # Slow to import, and optional.

        with progress_bars() as progress:
            answerer = Answerer.load(reader, progress)
            groups = reader_answers.read_answers(answerer, question, reply.passages)
    with wording.speaking(language):
        if as_json:
            print_json(_record(workspace, reply, groups) | {"reader": reader})
        else:
            _print(reply, groups)


def _record(workspace: Workspace, reply: Reply, groups: list[Group]) -> dict[str, Any]:
    def facts(passage: Passage) -> dict[str, Any]:
        comment, at = passage.comment, passage.comment.posted_at
        posted = None if at is None else datetime.fromtimestamp(at, workspace.zone).isoformat()
        return {"sentiment": comment.sentiment, "posted_at": posted, "brand": comment.brand}

    def whole(p: Passage) -> dict[str, Any]:
        return {"text": p.comment.text, "start": p.start, "end": p.end, "score": p.score} | facts(p)

    asked, scope = reply.question, reply.question.filters
    read = [
        [asdict(answer) | {"comment": p.comment.text} | facts(p) for answer, p in group.quotes]
        for group in groups
    ]
    return {
        "understood": {"kind": asked.kind, "side": asked.side}
        | {"subject": [term.name for term in asked.subject]}
        | {name: list(getattr(scope, name)) for name in ("brands", "products", "sources")}
        | {"since": scope.since and str(scope.since), "until": scope.until and str(scope.until)},
        "left_out": reply.lacking if reply.passages else [],
        "comments": reply.comments,
        "findings": [
            {"name": phrasing.name_of(each), "comments": each.comments, "among": each.among}
            | {"quotes": [passage.quote.text for passage in each.passages]}
            for each in reply.findings
        ],
        "issues": [
            {"issue": issue.code, "name": terms.issue(issue), "topic": issue.topic}
            | {"comments": count, "quotes": [passage.quote.text for passage in quoted]}
            for issue, count, quoted, *_ in reply.issues
            if isinstance(issue, Issue)
        ],
        "passages": list(map(whole, reply.passages)),
        "closest": list(map(whole, reply.closest)),
        "answers": [
            quotes[0] | {"count": group.said_by, "quotes": quotes}
            for group, quotes in zip(groups, read, strict=True)
        ],
    }


def _print(reply: Reply, groups: list[Group]) -> None:
    subject = [term.name for term in reply.question.subject]
    notify(" · ".join(filter(None, [*subject, sentences.scope(reply.question.filters)])))
    show(" ".join(phrasing.verdict(reply)).strip())
    for finding in reply.findings[:_SHOWN]:
        show(f"{phrasing.name_of(finding)}: {phrasing.size_of(finding)}")
        for passage in finding.passages:
            show(f"    {_marked(*passage.quote[:3])}")
    for group in groups[:_SHOWN]:
        answer, passage = group.quotes[0]
        show(f"“{answer.text}” ({group.said_by})")
        show(f"    {_marked(passage.comment.text, answer.start, answer.end)}")


def _marked(text: str, start: int, end: int) -> str:
    return " ".join(f"{text[:start]}«{text[start:end]}»{text[end:]}".split())
