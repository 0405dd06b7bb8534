"""Which words Ask knows, and what is known of each before any example is seen."""

import math
from collections import Counter
from itertools import chain, pairwise

import numpy as np
import torch
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from transformers import AutoModel, AutoTokenizer

from langnghe.asking.vocabulary import LONGEST, Floats, Vocabulary, english_stem, unit
from recipes.questions import sources
from sentiment_core.text.spelling import is_syllable
from sentiment_core.text.words import NEGATIONS

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_SOURCE, COMMON_ENGLISH = "google-bert/bert-base-uncased", 11_000
FEWEST_USES, LEAST_ASSOCIATION = 4, 0.3
"""Association is pointwise mutual information, scaled to run from -1 to 1."""
FREE_SYLLABLES, TIGHTEST_SHARE = 130, 0.7
WINDOW, WIDTH = 4, 160


def compounds(lines: list[str]) -> list[str]:
    """Pairs of syllables that are bound more tightly to each other than to their neighbours."""
    words = " . ".join(lines).split()
    singles, uses = Counter(words), Counter(pairwise(words))
    # A syllable that stands beside very many others, as "rất" does, is a word of its own.
    free = {word for word, _ in Counter(chain(*uses)).most_common(FREE_SYLLABLES)}
    association = {
        (first, second): math.log(count * len(words) / singles[first] / singles[second])
        / math.log(len(words) / count)
        for (first, second), count in uses.items()
        if count >= FEWEST_USES and is_syllable(first) and is_syllable(second) and first != second
    }
    bonds = [0, *(association.get(pair, 0) for pair in pairwise(words)), 0]
    # In "chất lượng sản phẩm", the middle pair is the loosest.
    around = zip(pairwise(words), bonds, bonds[1:], bonds[2:], strict=False)
    tightest = Counter(
        pair for pair, before, own, after in around if own >= max(before, after, LEAST_ASSOCIATION)
    )
    return [
        " ".join(pair)
        for pair, count in tightest.items()
        if count >= TIGHTEST_SHARE * uses[pair]
        if free.isdisjoint(pair) or association[pair] >= 1.5 * LEAST_ASSOCIATION
    ]


def chosen(lines: list[str], remarks: list[sources.Remark]) -> dict[str, str]:
    """Each word and its usual spelling: the Vietnamese, the commonest first, then the English."""
    entries = list(sources.glossary())
    listed = [*chain(*(each.alike + each.related for each in entries)), *sources.everyday(False)]
    english = [*chain(*(each.english for each in entries))]
    asked = [subject for remark in remarks for subject in remark.subjects[2:]]
    english += " ".join([*english, *asked, *sources.everyday(True)]).split()
    uses = Counter(chain(*(line.split() for line in lines if not line.isascii())))
    # What is typed without accents stays out, so that it is read as the word with them.
    bare = Counter(chain(*(line.split() for line in lines if line.isascii())))
    common = [w for w, n in uses.items() if n >= FEWEST_USES and w.isalpha() and n > bare[w] * 3]
    phrases = [each for each in listed if each.split()[0] not in NEGATIONS]
    words = {
        *common,
        *" ".join(listed).split(),
        *phrases,
        *compounds([line for line in lines if not line.isascii()]),
    }
    for length in range(2, LONGEST + 1):
        for line in map(str.split, lines):
            runs = (" ".join(line[at : at + length]) for at in range(len(line) - length + 1))
            uses.update(run for run in runs if run in words)
    spelt = {word: word for word in sorted(words, key=lambda word: (-uses[word], word))}
    pieces = AutoTokenizer.from_pretrained(ENGLISH_SOURCE).convert_ids_to_tokens(
        range(COMMON_ENGLISH)
    )
    for each in [*english, *(piece for piece in pieces if piece.isalpha() and len(piece) > 3)]:
        spelt.setdefault(" ".join(map(english_stem, each.split())), each)
    return {"": ""} | {
        word: its
        for word, its in spelt.items()
        if word.count(" ") < LONGEST and not word[0].isdigit()
    }


def company(vocabulary: Vocabulary, lines: list[str]) -> Floats:
    """Words that stand among the same others get like vectors."""
    ids = np.array([id for line in lines for id in [*vocabulary.ids(line), *[0] * WINDOW]])
    size = len(vocabulary.words)
    near = sum(
        sparse.csr_array(
            (np.full(len(ids) - gap, gap**-0.5), (ids[gap:], ids[:-gap])), (size, size)
        )
        for gap in range(1, WINDOW + 1)
    )
    near = (near + near.T).tocoo()
    totals = near.sum(axis=1)
    expected = totals[near.row] * totals[near.col] ** 0.75 / (totals[1:] ** 0.75).sum()
    near.data = np.log(near.data / expected).clip(0) * (near.row > 0) * (near.col > 0)
    reduced = TruncatedSVD(WIDTH, random_state=0)
    return unit((reduced.fit_transform(near) / reduced.singular_values_**0.5).astype(np.float32))


@torch.no_grad()
def teachers_view(spellings: list[str]) -> Floats:
    """It knows both languages, and words that the reviews hardly use."""
    tokenizer, teacher = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    tokens = tokenizer(spellings).input_ids
    found = np.zeros((len(tokens), teacher.config.hidden_size), np.float32)
    for length in set(map(len, tokens)):
        alike = torch.tensor([at for at, own in enumerate(tokens) if len(own) == length])
        for batch in alike.split(256):
            states = teacher(torch.tensor([tokens[at] for at in batch])).last_hidden_state
            found[batch.numpy()] = states.mean(1).numpy()
    return unit(found - found.mean(0))
