"""How well and how fast questions are answered.

python -m benchmarks.asking DATA_FOLDER [--reader MODEL] [--workspace FOLDER]

With neither option it measures the retriever. `--workspace` is one that benchmarks.workspaces made.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.asking.stand_in import is_held_out
from db.analysis.filters import Filters
from langnghe.asking import answers
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.answering import Answerer, squad
from sentiment_core.models import catalog
from sentiment_core.text.spelling import strip_accents

QUESTIONS = [
    "pin dùng được bao lâu?",
    "vì sao khách không đăng nhập được?",
    "giao hàng mất mấy ngày?",
    "sản phẩm có tốt không?",
    "son co bi kho moi khong",
    "shop đóng gói như thế nào?",
    "da dầu mụn dùng có bị kích ứng không?",
    "sách dịch có hay không?",
]


def unheard(*progress: object) -> None:
    pass


def retrieval(path: Path, scratch: Path) -> None:
    questions = squad.read_questions(path) or []
    contexts = list(dict.fromkeys(question.context for question in questions))
    os.environ["LANGNGHE_HOME"] = str(scratch / path.stem)
    (file := scratch / "passages.json").write_text(json.dumps([{"text": c} for c in contexts]))
    command = [sys.executable, "-m", "langnghe", "import", str(file), "--model", "compact"]
    subprocess.run(command, check=True, capture_output=True)
    workspace, answerable = Workspace.open(), [q for q in questions if q.answers]

    def is_found(asked: str, context: str) -> bool:
        try:
            first = answers.find_passages(workspace, Filters(), asked)[:5]
        except UserError:
            return False
        return any(p.comment.text.split()[1:30] == context.split()[1:30] for p in first)

    for name, typed in (("as written", str), ("accents stripped", strip_accents)):
        share = statistics.fmean(is_found(typed(q.text), q.context) for q in answerable)
        print(f"{path.name}, {len(contexts)} passages, {name}: {share:.3f} in the first five")


def reading(data: Path, reader: str) -> None:
    answerer = Answerer.load(reader)
    xquad = squad.read_questions(data / "measure/xquad_vi.json") or []
    viquad = squad.read_questions(data / "measure/viquad2_dev.json") or []
    elsewhere = zip(xquad[::4], (xquad[600:] + xquad[:600])[::4], strict=True)
    sets = {
        "XQuAD": xquad,
        "XQuAD, each question put to another article": [
            squad.Question(question.text, other.context, []) for question, other in elsewhere
        ],
        "ViQuAD, held-out paragraphs": list(filter(is_held_out, viquad)),
    }
    for name, questions in sets.items():
        for kind, part in squad.evaluate(answerer, questions, unheard).items():
            print(f"{name}, {kind} ({part.questions}): EM {part.exact_match:.3f}, F1 {part.f1:.3f}")


def speed(folder: Path, scratch: Path) -> None:
    os.environ["LANGNGHE_HOME"] = str(folder)
    workspace = Workspace.open()
    os.environ["LANGNGHE_HOME"] = str(scratch)
    # The default reader's shape and tokenizer with a fresh head: true for speed alone.
    base = replace(catalog.fetch("FacebookAI/xlm-roberta-base", unheard), task="answer")
    for part in (base.load_model()[0], base.load_tokenizer()):
        part.save_pretrained(scratch / "base-size")
    answerer = Answerer.load(str(scratch / "base-size"))
    [facts] = scratch.glob("cache/converted/*/facts.json")
    print(f"A base-size reader in {json.loads(facts.read_bytes())['precision']}")
    for question in QUESTIONS:
        began = time.perf_counter()
        passages = answers.find_passages(workspace, Filters(), question)
        found = time.perf_counter() - began
        reply = answers.read_answers(answerer, question, passages)
        whole = time.perf_counter() - began
        print(f"passages {found:.2f} s, answers {whole:.2f} s from {reply.read}: {question}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reader", help="measures it")
    parser.add_argument("--workspace", type=Path, help="times questions to it")
    arguments = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        if arguments.workspace:
            speed(arguments.workspace, Path(temporary))
        if arguments.reader:
            reading(arguments.data, arguments.reader)
        if not arguments.workspace and not arguments.reader:
            retrieval(arguments.data / "measure/xquad_vi.json", Path(temporary))
