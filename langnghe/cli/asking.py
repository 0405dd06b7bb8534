"""Commands that ask questions: of the stored comments, and of a reader to measure it."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from langnghe.cli.console import notify, print_json, printable, progress_bars
from langnghe.cli.figures import filtered
from langnghe.cli.options import AsJson
from sentiment_core import UserError

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.asking.answers import Passage, Reply
    from langnghe.asking.reader_answers import Group
    from langnghe.workspace import Workspace
    from sentiment_core.answering.squad import Question

Reader = Annotated[
    str | None,
    Option(
        envvar="LANGNGHE_READER",
        help="A question-answering model, by hub id or folder. Default: the workspace's.",
    ),
]
_SHOWN = 5


def _no_reader() -> str:
    from sentiment_core.models.catalog import READER

    return (
        f"No reader is set up. `langnghe models reader` downloads {READER.name} "
        f"({READER.size_mb:,} MB, {READER.licence})."
    )


@filtered
def ask(
    workspace: "Workspace",
    filters: "Filters",
    question: Annotated[str, Argument(help="Such as “pin dùng được bao lâu?”.")],
    reader: Reader = None,
    language: Annotated[Literal["vi", "en"], Option(help="The answer's language.")] = "vi",
    as_json: AsJson = False,
) -> None:
    """Answer a question with counts and quotes from the comments, or say that they do not tell."""
    from langnghe.asking import answers, reader_answers
    from langnghe.asking.question import understand
    from langnghe.language import wording

    reply, groups = answers.answer(workspace, understand(workspace, filters, question)), []
    if (reader := reader or reader_answers.chosen_reader(workspace)) and reply.passages:
        from sentiment_core.answering import Answerer

        with progress_bars() as progress:
            answerer = Answerer.load(reader, progress)
            groups = reader_answers.read_answers(answerer, question, reply.passages)
    with wording.speaking(language):
        if as_json:
            print_json(_record(workspace, reply, groups) | {"reader": reader})
        else:
            _print(reply, groups)


def _record(workspace: "Workspace", reply: "Reply", groups: list["Group"]) -> dict[str, Any]:
    from datetime import datetime

    from db.analysis.issues import Issue
    from langnghe.asking.phrasing import name_of
    from langnghe.language import terms

    def facts(passage: "Passage") -> dict[str, Any]:
        comment, at = passage.comment, passage.comment.posted_at
        posted = None if at is None else datetime.fromtimestamp(at, workspace.zone).isoformat()
        return {"sentiment": comment.sentiment, "posted_at": posted, "brand": comment.brand}

    def whole(p: "Passage") -> dict[str, Any]:
        return {"text": p.comment.text, "start": p.start, "end": p.end, "score": p.score} | facts(p)

    asked, scope = reply.question, reply.question.filters
    read = [
        [asdict(answer) | {"comment": p.comment.text} | facts(p) for answer, p in group.quotes]
        for group in groups
    ]
    return {
        "understood": {"kind": asked.kind, "side": asked.side}
        | {"subject": [concept.name for concept in asked.subject]}
        | {name: list(getattr(scope, name)) for name in ("brands", "products", "sources")}
        | {"since": scope.since and str(scope.since), "until": scope.until and str(scope.until)},
        "left_out": reply.left_out,
        "comments": reply.comments,
        "findings": [
            {"name": name_of(each), "comments": each.comments, "among": each.among}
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


def _print(reply: "Reply", groups: list["Group"]) -> None:
    from langnghe.asking import phrasing
    from langnghe.language import sentences

    subject = [concept.name for concept in reply.question.subject]
    notify(" · ".join(filter(None, [*subject, sentences.scope(reply.question.filters)])))
    print(printable(" ".join(phrasing.verdict(reply))))
    for finding in reply.findings[:_SHOWN]:
        print(printable(f"{phrasing.name_of(finding)}: {phrasing.size_of(finding)}"))
        for passage in finding.passages:
            print(f"    {_marked(*passage.quote[:3])}")
    for group in groups[:_SHOWN]:
        answer, passage = group.quotes[0]
        print(printable(f"“{answer.text}” ({group.said_by})"))
        print(f"    {_marked(passage.comment.text, answer.start, answer.end)}")


def _marked(text: str, start: int, end: int) -> str:
    return printable(" ".join(f"{text[:start]}«{text[start:end]}»{text[end:]}".split()))


def evaluate_reader(questions: list["Question"], named: str | None, as_json: bool) -> None:
    from langnghe.asking.reader_answers import chosen_reader
    from langnghe.workspace import Workspace
    from sentiment_core.answering import Answerer, squad

    if not (name := named or chosen_reader(Workspace.open())):
        raise UserError("{problem} Or name one with --reader.", problem=_no_reader())
    with progress_bars() as progress:
        figures = squad.evaluate(Answerer.load(name, progress), questions, progress)
    if as_json:
        parts = {kind: asdict(part) for kind, part in figures.items()}
        print_json(parts.pop("all") | parts | {"model": name})
        return
    for kind, part in figures.items():
        scores = f"exact match {part.exact_match:.3f}, F1 {part.f1:.3f}"
        print(f"{kind:<13}{part.questions:>6} questions: {scores}")
