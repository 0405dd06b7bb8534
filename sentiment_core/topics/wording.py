"""The side that a few words take by themselves, with no model."""

from sentiment_core.results import Label
from sentiment_core.topics.lexicon import ANY_TOPIC, LEAD_INS
from sentiment_core.topics.marks import mark
from sentiment_core.topics.opinions import about, weigh
from sentiment_core.topics.words import read_words


def plainly_says(phrase: str, side: Label) -> bool:
    """Only if every word is understood: "uy tín" is praise, but "mất uy tín" is not."""
    words = read_words(phrase)
    marks = mark(phrase, words)
    opinions = about(marks.names[0].meaning.topic if marks.names else ANY_TOPIC, marks.opinions)
    known = {at for start, end, _ in marks.names + opinions for at in range(start, end)}
    balance, is_plain = weigh(words, range(len(words)), opinions)
    return (
        is_plain
        and side == ("positive" if balance > 0 else "negative" if balance else "neutral")
        and all(at in known or word.text in LEAD_INS for at, word in enumerate(words))
    )
