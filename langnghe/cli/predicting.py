"""Classifies comments that are typed."""

from typing import Annotated

from typer import Argument, Option

from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import print_json, show
from langnghe.cli.options import AsJson, Model
from langnghe.records.predictions import classify
from sentiment_core import UserError
from sentiment_core.results import URGENT


def predict(
    texts: Annotated[list[str], Argument(metavar="TEXT...", help="Comments, each in quotes.")],
    explain: Annotated[bool, Option("--explain", help="Show the words behind each.")] = False,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    if not all(text.strip() for text in texts):
        raise UserError("The comment is blank. Type a few words.")
    results = classify(load_for_command(model), texts, explain)
    if as_json:
        print_json(results)
        return
    for result in results:
        verdict = f"{result.label:8}  {result.probabilities[result.label]:4.0%}"
        show(f"{verdict if result.readable else 'not Vietnamese'}  {result.text}")
        if result.kind != "opinion" or result.urgency >= URGENT:
            urgency = f"urgency {result.urgency:.1f} of 3"
            show("    " + ", ".join([result.kind, urgency, *result.reasons]))
        for remark in result.remarks:
            sign = "-" if remark.sentiment == "negative" else "+"
            show(f"    {sign} {remark.issue or remark.topic}: {remark.text}")
        for word in result.words or ():
            show(f"    effect {word.effect:+.2f}  attention {word.attention:.2f}  {word.text}")
