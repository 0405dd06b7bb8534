"""Turns text into a model's token ids word by word, so that each id has a place in the text."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sentiment_core.models.checkpoint import Checkpoint, refusing_if_damaged
from sentiment_core.models.phobert_pieces import PhobertPieces
from sentiment_core.text.cleaning import Token
from sentiment_core.text.preparation import PREPARATIONS

Pieces = tuple[int, ...]


class Encoded(NamedTuple):
    words: list[Token]
    pieces: list[Pieces]
    """The ids of each word; none for a word that the vocabulary cannot spell."""


class Encoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._prepare = PREPARATIONS[checkpoint.preparation]
        with refusing_if_damaged(checkpoint.folder):
            encode = _encoder(checkpoint)
            framed, bare = encode("a", True), encode("a", False)
            at = framed.index(bare[0])
        self.prefix, self.suffix = framed[:at], framed[at + len(bare) :]
        self.room = checkpoint.token_limit - len(self.prefix) - len(self.suffix)
        """How many of a text's own tokens fit in one window."""
        self.pieces = lru_cache(maxsize=100_000)(
            lambda word: tuple(encode(word, False)[: self.room])
        )
        self._later_pieces = lru_cache(maxsize=100_000)(
            lambda word: tuple(encode(f" {word}", False)[: self.room])
        )

    def encode(self, text: str) -> Encoded:
        words = self._prepare(text)
        return Encoded(words, self.spell([word.text for word in words]))

    def spell(self, words: list[str]) -> list[Pieces]:
        # Byte-level vocabularies spell a word differently after a space.
        return [*map(self.pieces, words[:1]), *map(self._later_pieces, words[1:])]

    def frame(self, pieces: list[Pieces]) -> list[int]:
        """The model's input for words that fit in one window."""
        return [*self.prefix, *chain.from_iterable(pieces), *self.suffix]

    def both_ends(self, text: str) -> list[int]:
        """One window to train on: a review's verdict is nearly always at its start or its end."""
        ids = [piece for word in self.encode(text).pieces for piece in word]
        if len(ids) > self.room:
            ids = ids[: self.room // 2] + ids[-(self.room // 2) :]
        return self.frame([tuple(ids)])


def _encoder(checkpoint: Checkpoint) -> Callable[[str, bool], list[int]]:
    """A function of a word, and of whether to add the special tokens around it."""
    if checkpoint.is_phobert:
        return PhobertPieces(checkpoint.folder).encode
    own_file = checkpoint.folder / "tokenizer.json"
    if checkpoint.preparation == "cleaned" and own_file.is_file():
        # We wrote this file, so it can be used as it is, without the slow import of transformers.
        from tokenizers import Tokenizer

        quick = Tokenizer.from_file(str(own_file))
        quick.no_padding()
        return lambda word, framed: list(quick.encode(word, add_special_tokens=framed).ids)

    tokenizer = checkpoint.load_tokenizer()

    def encode(word: str, framed: bool) -> list[int]:
        # A customer who types "</s>" has typed text, not a control token.
        return list(tokenizer.encode(word, add_special_tokens=framed, split_special_tokens=True))

    return encode
