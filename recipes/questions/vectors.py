"""Trains the words' vectors, so that a subject is nearer to its own remark than to any other."""

import random
from collections import defaultdict
from collections.abc import Iterator

import torch
from torch.nn.functional import cross_entropy, dropout, embedding, embedding_bag, normalize

from langnghe.asking.vocabulary import Floats, Vocabulary
from recipes.questions import sources

WIDTH, EPOCHS, BATCH, SHARPNESS = 96, 5, 256, 14
LONGEST_SUBJECT, LONGEST_REMARK = 6, 12
"""In words."""
chance = random.Random(0)

Pair = tuple[str, list[int], list[int]]
"""A topic, and the words of a subject and of what answers it."""


class Lessons:
    def __init__(self, vocabulary: Vocabulary, remarks: list[sources.Remark], clauses: list[str]):
        self.ids, self.remarks, self.entries = vocabulary.ids, remarks, list(sources.glossary())
        self.fillers = {english: sources.everyday(english) for english in (False, True)}
        self.fillers[True] = list(map(sources.stems_of, self.fillers[True]))
        self.uses = defaultdict(list)
        """Each word with the words around it, wherever a clause has it."""
        for ids in map(self.ids, clauses):
            for at, id in enumerate(ids):
                self.uses[id].append(ids[max(at - 3, 0) : at + 4])

    def _of_remarks(self) -> Iterator[tuple[str, str, str]]:
        for line, topic, names, subjects in self.remarks:
            if subjects:
                asked = [*subjects[:2], sources.stems_of(subjects[2])]
                yield from ((topic, subject, line) for subject in asked)
                yield topic, *chance.sample(asked, 2)
            if names and chance.random() < 0.3:
                yield topic, chance.choice(names), line

    def _of_glossary(self) -> Iterator[Pair]:
        for at, (_, english, alike, related) in enumerate(self.entries):
            for asked in 3 * [*alike, *map(sources.stems_of, english)] + related:
                said = self.ids(chance.choice(alike if chance.random() < 0.7 else alike + related))
                if len(said) == 1 and self.uses[said[0]] and chance.random() < 0.6:
                    said = chance.choice(self.uses[said[0]])
                yield str(at // 60), self._padded(asked), said

    def _padded(self, subject: str) -> list[int]:
        """Everyday words come and go, so they learn to say little."""
        filler = chance.choice(self.fillers[subject.isupper()]) if chance.random() < 0.3 else ""
        return self.ids(subject) + self.ids(filler)

    def batches(self) -> list[list[Pair]]:
        """Half of them are on one topic, where the wrong answers are hard to tell."""
        pairs = [(t, self._padded(asked), self.ids(said)) for t, asked, said in self._of_remarks()]
        pairs = [pair for pair in [*pairs, *self._of_glossary()] if any(pair[1]) and any(pair[2])]
        chance.shuffle(pairs)
        pairs[: len(pairs) // 2] = sorted(pairs[: len(pairs) // 2], key=lambda pair: pair[0])
        batches = [pairs[at : at + BATCH] for at in range(0, len(pairs) - BATCH, BATCH)]
        return chance.sample(batches, len(batches))


class Encoder(torch.nn.Module):
    """A word's vector is made of what was known of it, its syllables', and a part of its own."""

    def __init__(self, vocabulary: Vocabulary, known: Floats) -> None:
        super().__init__()
        self.known = torch.from_numpy(known)
        self.projection = torch.nn.Parameter(torch.pca_lowrank(self.known, WIDTH)[2])
        self.own = torch.nn.Parameter(torch.zeros(len(known), WIDTH))
        self.loudness = torch.nn.Parameter(torch.zeros(len(known), 1))
        parts = [
            [vocabulary.ids(each)[0] for each in w.split() if each != w] for w in vocabulary.words
        ]
        self.parts = _padded(parts, 3)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        kept = dropout(torch.ones(len(ids), 1), 0.2, self.training).sign()
        own = embedding(ids, self.own) * kept
        parts = embedding_bag(self.parts[ids], self.own, padding_idx=0)
        direction = normalize(
            dropout(self.known[ids], 0.1, self.training) @ self.projection + own + 0.7 * parts
        )
        return direction * self.loudness[ids].exp() * (ids > 0)[:, None]


def _padded(rows: list[list[int]], most: int) -> torch.Tensor:
    return torch.tensor([(row + [0] * most)[:most] for row in rows])


def _loss(encoder: Encoder, batch: list[Pair]) -> torch.Tensor:
    """Both as wholes and word by word, which are the two ways in which Ask compares."""
    _, subjects, remarks = zip(*batch, strict=True)
    both = torch.cat([_padded(subjects, LONGEST_SUBJECT), _padded(remarks, LONGEST_REMARK)], 1)
    ids, places = both.unique(return_inverse=True)
    vectors = encoder(ids)
    asked, said = places.split([LONGEST_SUBJECT, LONGEST_REMARK], 1)
    wholes = [normalize(embedding_bag(each, vectors, mode="sum")) for each in (asked, said)]
    as_wholes = wholes[0] @ wholes[1].T
    words, places = asked.unique(return_inverse=True)
    likeness = normalize(vectors) @ normalize(vectors[words]).T
    nearest = embedding_bag(said, likeness, mode="max").T
    weights = vectors.norm(dim=1)[asked]
    by_word = embedding_bag(
        places, nearest, per_sample_weights=weights / weights.sum(1, True), mode="sum"
    )
    right = torch.arange(len(batch))
    return sum(
        cross_entropy(SHARPNESS * each, right)
        for each in (as_wholes, as_wholes.T, by_word, by_word)
    )


def train(vocabulary: Vocabulary, known: Floats, lessons: Lessons) -> Floats:
    torch.manual_seed(0)
    encoder = Encoder(vocabulary, known)
    rates = {encoder.projection: 3e-3, encoder.own: 4e-3, encoder.loudness: 1e-2}
    optimiser = torch.optim.AdamW(
        [{"params": each, "lr": lr} for each, lr in rates.items()], weight_decay=0.05, fused=True
    )
    batches = [batch for _ in range(EPOCHS) for batch in lessons.batches()]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        _loss(encoder, batch).backward()
        optimiser.step()
        schedule.step()
    return encoder.eval()(torch.arange(len(known))).detach().numpy()
