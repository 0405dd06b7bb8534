"""Issues that no catalogue has: complaints that resemble each other.

An issue is known by its example quotes alone, so nothing else needs storing. For a new file, first
`assign` the complaints that `may_be_new` to the issues there are, and then `discover` in the rest.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

import numpy as np

from sentiment_core.models.loading import compact_engine
from sentiment_core.text.words import search_words
from sentiment_core.topics.catalogue import issues
from sentiment_core.topics.issue_words import IssueWords, issue_words, terms_in, terms_of
from sentiment_core.topics.likeness import Rows, centres, clusters, telling_terms, vectors
from sentiment_core.topics.understanding import understand

FEWEST_COMMENTS = 5
EXAMPLES = 30
BATCH = 3000
"""Complaints that are compared with each other at once, which takes memory by its square."""
DOUBTFUL = 0.6
"""A complaint whose words fit its catalogue issue less well than this may be taken from it."""
BELONGS = 0.4
"""A complaint this like an issue's examples joins it."""
_OWN_SHARE = 0.55
"""A group must hold this share of all the uses of one of its terms."""
_TERSE = 0.25
"""The likeness of complaints that say hardly more than the one syllable that they share."""
_KNOWN_IN_ALL, _KNOWN_SHARED, _KNOWN_BESIDES = 0.35, 0.62, 0.45
"""The catalogue covers a group if it fits all its words, those it shares or the rest so well."""
_RIVAL_SHARE = 0.2
"""An issue that the model gave to this share of a group may be what the group is about."""
_SAME_NAME = 0.5
_CANDIDATE_NAMES, _NAME_WORDS = 12, range(3, 10)
_WHOLE, _SAYS_LITTLE = 0.7, 0.4

Key = TypeVar("Key", bound=Hashable)


class Complaint(NamedTuple):
    comment: Hashable
    """Whatever tells comments apart. Give copies of one text the same, and they count once."""
    text: str
    topic: str
    issue: str | None = None
    """The catalogue's, if the model gave one. A group takes such a complaint away from it."""


class Group(NamedTuple):
    name: str
    """Its most typical short quote that is a complaint by itself, as the customer wrote it."""
    topic: str
    members: list[int]
    """Places among the complaints given."""
    examples: list[str]
    """Quotes to keep for `assign`, most typical first."""


def may_be_new(quote: str, issue: str | None, words: IssueWords | None = None) -> bool:
    """Whether it has no catalogue issue, or one that seldom is put in such words."""
    return issue is None or (words or issue_words()).fit(terms_of(quote), issue) < DOUBTFUL


def discover(complaints: Sequence[Complaint], words: IssueWords | None = None) -> list[Group]:
    """The largest group comes first. Give the complaints in order of time; most join no group."""
    words = words or issue_words()
    places = [at for at, it in enumerate(complaints) if may_be_new(it.text, it.issue, words)]
    groups: list[Group] = []
    for batch in np.array_split(places, len(places) // BATCH + 1):
        known = {at: group.examples for at, group in enumerate(groups)}
        homes = assign([complaints[at].text for at in batch], known, words)
        left: list[int] = []
        for at, home in zip(batch.tolist(), homes, strict=True):
            (left if home is None else groups[home].members).append(at)
        groups += _grouped({at: complaints[at] for at in left}, words)
    return sorted(groups, key=lambda group: -len(group.members))


def assign(
    quotes: Sequence[str], examples: Mapping[Key, Sequence[str]], words: IssueWords | None = None
) -> list[Key | None]:
    """For each quote, the issue whose examples it is most like, or None if it is like none."""
    keys = [key for key in examples if examples[key]]
    if not keys:
        return [None] * len(quotes)
    known = [quote for key in keys for quote in examples[key]]
    rows = vectors([*known, *quotes], len(known), words or issue_words())
    owners = np.repeat(np.arange(len(keys)), [len(examples[key]) for key in keys])
    middles = centres(rows[: len(known)], owners).T.tocsr()
    homes: list[Key | None] = []
    for start in range(len(known), rows.shape[0], BATCH):
        likeness = (rows[start : start + BATCH] @ middles).toarray()
        homes += [keys[row.argmax()] if row.max() >= BELONGS else None for row in likeness]
    return homes


def _grouped(complaints: dict[int, Complaint], words: IssueWords) -> list[Group]:
    if len(complaints) < FEWEST_COMMENTS:
        return []
    places = np.array(list(complaints))
    rows = vectors([it.text for it in complaints.values()], len(complaints), words)
    uses = Counter(term for it in complaints.values() for term in telling_terms(it.text))
    groups = []
    for inside in clusters(rows):
        members = places[inside].tolist()
        own = [complaints[at] for at in members]
        if not _is_one_problem(own, rows[inside], uses) or _is_covered(own, words):
            continue
        quotes = _by_typicality([it.text for it in own], rows[inside])
        name = _name_among(quotes[:_CANDIDATE_NAMES])
        if name and not _repeats_the_catalogue(name, own, words):
            topic = Counter(it.topic for it in own).most_common(1)[0][0]
            groups.append(Group(name, topic, members, quotes[:EXAMPLES]))
    return groups


def _name_among(quotes: list[str]) -> str | None:
    """The first short one that is a whole complaint without its comment, as "phòng học" is not.

    None if they say little alone, as the name of an issue that nobody could act on would.
    """
    wholeness = [
        said.probabilities["negative"]
        * sum(len(remark.text) for remark in said.remarks if remark.sentiment == "negative")
        / len(quote)
        for quote, said in zip(quotes, understand(compact_engine(), quotes), strict=True)
    ]
    if fmean(wholeness) < _SAYS_LITTLE:
        return None

    def merit(at: int) -> tuple[bool, float]:
        return len(quotes[at].split()) in _NAME_WORDS, min(wholeness[at], _WHOLE)

    return quotes[max(range(len(quotes)), key=merit)]


def _is_one_problem(group: list[Complaint], rows: Rows, uses: Counter[str]) -> bool:
    """Enough comments, which share more than a word that everyone in the trade uses."""
    shared = _shared([telling_terms(it.text) for it in group])
    has_own_term = any(count >= _OWN_SHARE * uses[term] for term, count in shared.items())
    sums = rows.sum(0)
    alike = (sums @ sums - (rows * rows).sum()) / max(len(group) * (len(group) - 1), 1)
    # One syllable is often half of different words, unless it is about all that they say.
    says_enough = sum(" " not in term for term in shared) > 1 or alike >= _TERSE
    return has_own_term and says_enough and len({it.comment for it in group}) >= FEWEST_COMMENTS


def _is_covered(group: list[Complaint], words: IssueWords) -> bool:
    """Whether these are only oddly worded complaints of catalogue issues, where they then stay."""
    shared = _shared([terms_of(it.text) for it in group])
    placed = [(it.text, it.issue) for it in group if it.issue]
    votes = Counter(issue for _, issue in placed)
    rivals = [issue for issue in votes if votes[issue] >= _RIVAL_SHARE * len(group)]
    in_all = sum(words.fit(terms_of(quote), issue) for quote, issue in placed)
    # Complaints of different issues can share just a habit of speech, such as "kg" for "không".
    besides = sum(words.fit(_without(quote, shared), issue) for quote, issue in placed)
    return (
        in_all >= _KNOWN_IN_ALL * len(group)
        or besides >= _KNOWN_BESIDES * len(group)
        or any(words.fit(shared, issue) >= _KNOWN_SHARED for issue in rivals)
    )


def _repeats_the_catalogue(name: str, group: list[Complaint], words: IssueWords) -> bool:
    """Whether the quote that would name it is nearly the name of that quote's own issue."""
    issue = next(issues().get(it.issue or "") for it in group if it.text == name)
    if issue is None:
        return False
    rows = vectors([name, issue.vi], 0, words)
    return bool((rows @ rows.T)[0, 1] >= _SAME_NAME)


def _without(quote: str, shared: Collection[str]) -> list[str]:
    return terms_in(word for word in search_words(quote) if word not in shared)


def _shared(terms: Sequence[Iterable[str]]) -> dict[str, int]:
    """Those that at least half of the complaints have."""
    uses = Counter(term for some in terms for term in some)
    return {term: count for term, count in uses.items() if 2 * count >= len(terms)}


def _by_typicality(quotes: list[str], rows: Rows) -> list[str]:
    likeness = rows @ rows.sum(0)
    return list(dict.fromkeys(quotes[at] for at in np.argsort(-likeness, kind="stable")))
