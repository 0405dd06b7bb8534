"""Puts a question beside each window of a text, keeping every token's place in the text."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from sentiment_core.models.checkpoint import Checkpoint, refusing_if_damaged
from sentiment_core.models.encoding import Encoder

# The lengths that SQuAD models are usually trained with.
WINDOW, OVERLAP, LONGEST_QUESTION = 384, 128, 64
_LETTER = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Piece(NamedTuple):
    id: int
    start: int
    end: int


class Window(NamedTuple):
    ids: list[int]
    first: int
    """Where the text's pieces begin among the ids."""
    pieces: list[Piece]


class Pairs:
    def __init__(self, checkpoint: Checkpoint) -> None:
        tokenizer = checkpoint.load_tokenizer()
        with refusing_if_damaged(checkpoint.folder):
            window = min(_training_length(checkpoint, tokenizer), checkpoint.token_limit)
            # A pair of one-token texts shows which special tokens go before, between and after.
            [word] = tokenizer.encode("a", add_special_tokens=False)
            framed = tokenizer("a", "a")
            ids = list(framed["input_ids"])
            question, text = (at for at, id in enumerate(ids) if id == word)
        self._before, self._between = ids[:question], ids[question + 1 : text]
        self._after = ids[text + 1 :]
        has_segments = any(framed.get("token_type_ids", []))
        self.separator: int | None = self._between[0] if has_segments else None
        """The id after which BERT's second segment begins."""
        self._room = window - (len(ids) - 2)
        self._pieces = _by_word(checkpoint) if checkpoint.is_phobert else _by_offsets(tokenizer)

    def windows(self, question: str, text: str) -> list[Window]:
        longest = min(LONGEST_QUESTION, self._room // 2)
        asked = [piece.id for piece in self._pieces(question)][:longest]
        head, room = [*self._before, *asked, *self._between], self._room - len(asked)
        pieces, overlap = self._pieces(text), min(OVERLAP, room // 2)
        starts = range(0, max(len(pieces) - overlap, 1), room - overlap)
        return [
            Window([*head, *(piece.id for piece in part), *self._after], len(head), part)
            for start in starts
            if (part := pieces[start : start + room])
        ]


def _training_length(checkpoint: Checkpoint, tokenizer: Any) -> int:
    """A tokenizer that was saved after training remembers where it cut the examples."""
    cutting = getattr(getattr(tokenizer, "backend_tokenizer", None), "truncation", None) or {}
    stated = tokenizer.init_kwargs.get("max_length") or cutting.get("max_length")
    return int(checkpoint.config.get("window_tokens") or stated or WINDOW)


def _by_offsets(tokenizer: Any) -> Callable[[str], list[Piece]]:
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.no_truncation()
    # A customer who types "</s>" has typed text, not a control token.
    backend.encode_special_tokens = True

    def pieces(text: str) -> list[Piece]:
        # Vocabularies hold composed letters, so "e" and its accents are joined and mapped back.
        letters = [
            (letter, *match.span())
            for match in _LETTER.finditer(_SURROGATE.sub(" ", text))
            for letter in unicodedata.normalize("NFC", match[0])
        ]
        found = backend.encode("".join(letter for letter, *_ in letters), add_special_tokens=False)
        return [
            Piece(id, letters[start][1], letters[end - 1][2])
            for id, (start, end) in zip(found.ids, found.offsets, strict=True)
            if start < end
        ]

    return pieces


def _by_word(checkpoint: Checkpoint) -> Callable[[str], list[Piece]]:
    """PhoBERT's tokenizer gives no offsets, but its segmented words have them."""
    encoder = Encoder(checkpoint)
    return lambda text: [
        Piece(id, word.start, word.end)
        for word, ids in zip(*encoder.encode(text), strict=True)
        for id in ids
    ]
