"""Fine-tunes a Vietnamese reader, for where the default one cannot be had. It does not ship.

python -m benchmarks.asking.stand_in DATA_FOLDER OUTPUT_FOLDER
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from sentiment_core.answering.pairs import Pairs, Window
from sentiment_core.answering.squad import Question, read_questions
from sentiment_core.models import catalog
from sentiment_core.training.examples import lot
from sentiment_core.training.loop import half_precision

BASE = "FacebookAI/xlm-roberta-base"
BATCH, CROP_CHARS, PASSES = 8, 190, 2
LAYERS, FROZEN_LAYERS, LONGEST_ANSWER_CHARS = 9, 4, 80
"""The top layers serve masked words, and the lowest need no teaching: both save time."""


def is_held_out(question: Question) -> bool:
    """By paragraph, so that none is on both sides."""
    return lot(question.context) < 10


def held_out(data: Path) -> list[Question]:
    """Cut to the length of a review, as the lessons are."""
    viquad, draws = read_questions(data / "measure/viquad2_dev.json") or [], random.Random(0)
    return [_cropped(q, draws) for q in viquad if q.answers and is_held_out(q)]


def _cropped(question: Question, chance: random.Random) -> Question:
    """About as long as a review, which is a quarter of the work."""
    at, answer = (question.answers or [(chance.randrange(len(question.context)), "")])[0]
    room = max(CROP_CHARS - len(answer), 0)
    start = question.context.rfind(" ", 0, max(at - chance.randint(0, room), 0)) + 1
    context = question.context[start : max(start + CROP_CHARS, at + len(answer))]
    return Question(question.text, context, [(at - start, answer)] if answer else [])


def _span(window: Window, question: Question) -> tuple[int, int]:
    """The first token stands for "no answer in this window"."""
    for start, text in question.answers[:1]:
        end, pieces = start + len(text), window.pieces
        inside = [at for at, piece in enumerate(pieces) if piece.end > start and piece.start < end]
        if inside and pieces[0].start <= start and pieces[-1].end >= end:
            return window.first + inside[0], window.first + inside[-1]
    return 0, 0


def train(base: str, questions: list[Question], output: Path, epochs: int, rate: float) -> None:
    checkpoint = replace(catalog.fetch(base, lambda *_: None), task="answer")
    torch.manual_seed(0)
    layers = min(checkpoint.config["num_hidden_layers"], LAYERS)
    model, _ = checkpoint.load_model(id2label={0: "start", 1: "end"}, num_hidden_layers=layers)
    # Evaluation mode turns off dropout, which takes a third of a step on a CPU.
    model.eval().get_input_embeddings().requires_grad_(False)
    if layers == LAYERS:
        model.base_model.embeddings.requires_grad_(False)
        model.base_model.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
    pairs = Pairs(checkpoint)
    rows = [(w, _span(w, q)) for q in questions for w in pairs.windows(q.text, q.context)]
    model.config.window_tokens = max(64, *(len(window.ids) for window, _ in rows))
    checkpoint.load_tokenizer().save_pretrained(output)
    chance, batches = random.Random(0), []
    for _ in range(epochs):
        rows.sort(key=lambda row: len(row[0].ids) * chance.uniform(0.9, 1.1))
        epoch = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
        batches += chance.sample(epoch, len(epoch))
    optimiser = torch.optim.AdamW([w for w in model.parameters() if w.requires_grad], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.1)
    for done, batch in enumerate(batches):
        ids = [torch.tensor(window.ids) for window, _ in batch]
        inputs = {"input_ids": ids, "attention_mask": list(map(torch.ones_like, ids))}
        if pairs.separator is not None:
            inputs["token_type_ids"] = [
                (torch.arange(len(w.ids)) >= w.first).long() for w, _ in batch
            ]
        starts, ends = torch.tensor([span for _, span in batch]).T
        padded = {name: pad_sequence(some, batch_first=True) for name, some in inputs.items()}
        with torch.autocast("cpu", torch.bfloat16, enabled=half_precision("cpu") is not None):
            loss = model(**padded, start_positions=starts, end_positions=ends).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if (len(batches) - 1 - done) % 50 == 0:
            print(f"{done} of {len(batches)}: loss {loss.item():.2f}", flush=True)
            model.save_pretrained(output)


if __name__ == "__main__":
    viquad = read_questions(Path(sys.argv[1]) / "measure/viquad2_dev.json") or []
    draws = random.Random(0)
    # ViQuAD's unanswerable questions are written to deceive, and teach so small a model never to
    # answer. A question put to another paragraph teaches it to abstain.
    short = [q for q in viquad if q.answers and len(q.answers[0][1]) <= LONGEST_ANSWER_CHARS]
    asked = [q for q in short if not is_held_out(q)] * PASSES
    strays = [Question(q.text, draws.choice(asked).context, []) for q in asked[::14]]
    lessons = [_cropped(question, draws) for question in asked + strays]
    train(BASE, lessons, Path(sys.argv[2]), epochs=1, rate=1.2e-4)
