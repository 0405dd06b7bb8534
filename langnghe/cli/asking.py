"""Commands that ask questions: of the stored comments, and of a reader to measure it."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from langnghe.cli.console import notify, print_json, printable, progress_bars
from langnghe.cli.figures import filtered
from langnghe.cli.options import AsJson
from sentiment_core import UserError

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.asking.answers import Quote
    from langnghe.asking.retriever import Passage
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


def _facts(passage: "Passage", workspace: "Workspace") -> dict[str, Any]:
    from datetime import datetime

    comment = passage.comment
    at = comment.posted_at
    posted = None if at is None else datetime.fromtimestamp(at, workspace.zone).isoformat()
    return {"sentiment": comment.sentiment, "posted_at": posted, "brand": comment.brand}


@filtered
def ask(
    workspace: "Workspace",
    filters: "Filters",
    question: Annotated[str, Argument(help="Such as “pin dùng được bao lâu?”.")],
    reader: Reader = None,
    as_json: AsJson = False,
) -> None:
    """Quote the answer to a question from the stored comments, or say that there is none."""
    from langnghe.asking import answers

    reply = answers.Reply([], answers.find_passages(workspace, filters, question), 0)
    if reader := reader or answers.chosen_reader(workspace):
        from sentiment_core.answering import Answerer

        with progress_bars() as progress:
            reply = answers.read_answers(Answerer.load(reader, progress), question, reply.passages)
    else:
        notify(f"These are matches, not answers. {_no_reader()}")

    def quoted(quote: "Quote") -> dict[str, Any]:
        whole = {"comment": quote.passage.comment.text}
        return asdict(quote.answer) | whole | _facts(quote.passage, workspace)

    if as_json:
        groups = [
            quoted(group.quotes[0])
            | {"count": group.said_by, "quotes": [*map(quoted, group.quotes)]}
            for group in reply.groups
        ]
        passages = [
            {"text": p.comment.text, "start": p.sentence[0], "end": p.sentence[1], "score": p.score}
            | _facts(p, workspace)
            for p in reply.passages
        ]
        print_json({"answers": groups, "passages": passages, "reader": reader})
        return
    for group in reply.groups[:_SHOWN]:
        answer, passage = group.quotes[0]
        print(printable(f"{answer.text}  (said by {group.said_by})"))
        print(f"  {_marked(passage.comment.text, answer.start, answer.end)}")
    if not reply.groups:
        if reader or not reply.passages:
            print("The comments do not answer this." + " The closest:" * bool(reply.passages))
        for passage in reply.passages[:_SHOWN]:
            print(f"- {_marked(passage.comment.text, *passage.sentence)}")


def _marked(text: str, start: int, end: int) -> str:
    return printable(" ".join(f"{text[:start]}«{text[start:end]}»{text[end:]}".split()))


def evaluate_reader(questions: list["Question"], named: str | None, as_json: bool) -> None:
    from langnghe.asking.answers import chosen_reader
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
