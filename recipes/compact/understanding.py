"""Step 3: the student learns remarks, kind and urgency as well. A kill loses an epoch."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from recipes.compact.lessons import UNKNOWN, Lesson
from recipes.compact.network import Network
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.encoding import Encoder
from sentiment_core.topics.heads import COMMENT_OUTPUTS

BATCH_TOKENS = 1400
RATE, QUICK_RATE = 4e-4, 1.5e-3
"""The second is for the new heads and the word vectors, most of which are seldom seen."""
WINDOW_TOKENS = 128
"""Few labelled comments are longer, so a longer one is read in parts."""
WARM_UP_EPOCHS, COOLING_SHARE = 0.2, 0.6


def _batches(rows: list[Lesson], chance: Random) -> list[list[Lesson]]:
    batches: list[list[Lesson]] = [[]]
    for row in sorted(rows, key=lambda row: len(row.ids) * chance.uniform(0.96, 1.04)):
        if len(batches[-1]) * len(row.ids) >= BATCH_TOKENS:
            batches.append([])
        batches[-1].append(row)
    chance.shuffle(batches)
    return batches


def _summed(logits: torch.Tensor, wanted: list[int] | torch.Tensor) -> torch.Tensor:
    return functional.cross_entropy(
        logits, torch.as_tensor(wanted), reduction="sum", label_smoothing=0.02
    )


def _loss(network: Network, batch: list[Lesson]) -> torch.Tensor:
    """Summed, not averaged, so that a comment weighs the same in a batch of any length."""
    ids = pad_sequence([torch.tensor(row.ids) for row in batch], batch_first=True)
    mask = torch.arange(ids.shape[1]) < torch.tensor([len(row.ids) for row in batch])[:, None]
    found = network(ids, mask)

    wanted = torch.tensor([row.sentiment for row in batch])
    two_sided = torch.tensor([row.is_two_sided for row in batch])
    loss = _summed(found.sentiment[~two_sided], wanted[~two_sided])
    loss += _summed(found.sentiment[two_sided][:, ::2], wanted[two_sided][:, ::2])
    kinds, levels, reasons = found.comment.split(COMMENT_OUTPUTS, 1)
    loss += _summed(kinds, [row.kind for row in batch])
    loss += 0.8 * _summed(levels, [row.urgency for row in batch])
    if given := [at for at, row in enumerate(batch) if row.reasons]:
        wanted = torch.tensor([batch[at].reasons for at in given])
        loss += 0.5 * functional.binary_cross_entropy_with_logits(
            reasons[given], wanted, reduction="sum"
        )

    tags = torch.tensor([[*row.tags, *[UNKNOWN] * (ids.shape[1] - len(row.tags))] for row in batch])
    loss += 0.2 * _summed(found.tags.flatten(0, 1), tags.flatten())
    spans = [(at, *span) for at, row in enumerate(batch) for span in row.spans]
    if spans:
        places = [at * ids.shape[1] + place for at, inside, _ in spans for place in inside]
        owners = torch.tensor([n for n, (_, inside, _) in enumerate(spans) for _ in inside])
        names = torch.tensor([name for *_, name in spans])
        by_word = found.classes.flatten(0, 1)[places]
        sums = torch.zeros(len(spans), by_word.shape[1]).index_add(0, owners, by_word)
        loss += 0.5 * _summed(sums / owners.bincount()[:, None], names)
        loss += 0.08 * _summed(by_word, names[owners])
    return loss / 50


def _optimiser(network: Network) -> torch.optim.AdamW:
    groups: dict[tuple[float, float], list[torch.Tensor]] = {}
    for name, weight in network.named_parameters():
        is_quick = not name.startswith("classifier.") or "word_embeddings" in name
        settings = (QUICK_RATE if is_quick else RATE, 0.05 if weight.ndim > 1 else 0)
        groups.setdefault(settings, []).append(weight)
    return torch.optim.AdamW(
        [
            {"params": ws, "peak": rate, "weight_decay": decay}
            for (rate, decay), ws in groups.items()
        ],
        betas=(0.9, 0.98),
        fused=True,
    )


def train(
    start: Path, shown: Callable[[Encoder, Random], Iterable[Lesson]], output: Path, epochs: int
) -> None:
    checkpoint = Checkpoint.open(start)
    torch.manual_seed(0)
    encoder, network = Encoder(checkpoint), Network(checkpoint.load_model()[0]).train()
    network.classifier.config.window_tokens = WINDOW_TOKENS
    optimiser, done = _optimiser(network), 0
    state = output.with_suffix(".pt")
    if state.exists():
        done, weights, moments = torch.load(state)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    checkpoint.load_tokenizer().save_pretrained(output)
    for epoch in range(done, epochs):
        began, chance, total = time.monotonic(), Random(epoch), 0.0
        torch.manual_seed(epoch)
        batches = _batches(list(shown(encoder, chance)), chance)
        for step, batch in enumerate(batches, 1):
            at = epoch + step / len(batches)
            pace = min(at / WARM_UP_EPOCHS, 1, (1 - at / epochs) / COOLING_SHARE)
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * pace
            (loss := _loss(network, batch)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 3)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
        torch.save((epoch + 1, network.state_dict(), optimiser.state_dict()), output / "state")
        (output / "state").replace(state)
        network.save(output)
        seconds, loss = time.monotonic() - began, total / len(batches)
        print(f"epoch {epoch + 1}: {len(batches)} steps, {seconds:.0f} s, {loss=:.3f}", flush=True)
