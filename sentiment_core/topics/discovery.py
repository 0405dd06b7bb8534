"""Issues that no catalogue has: complaints that resemble each other.

An issue is known by its example quotes alone, so nothing else needs storing. For a new file, first
`assign` the complaints that `may_be_new` to the issues there are, and then `discover` in the rest.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from sentiment_core.models.loading import compact_engine
from sentiment_core.topics.issue_words import IssueWords, issue_words, terms_of
from sentiment_core.topics.likeness import Rows, telling_terms, unit, vectors
from sentiment_core.topics.understanding import understand

FEWEST_COMMENTS = 5
EXAMPLES = 30
BATCH = 3000
"""Complaints that are compared with each other at once, which takes memory by its square."""
DOUBTFUL = 0.6
"""A complaint whose words fit its catalogue issue less well than this may be taken from it."""
ALIKE, SAME, JOINS, BELONGS = 0.2, 0.4, 0.3, 0.4
"""The likeness within a first cluster, of two that merge, and of a complaint to a cluster's centre
or to an issue's examples."""
_SEED, _ROUNDS = 3, 2
_OWN_SHARE = 0.55
"""A group must hold this share of all the uses of one of its terms."""
_TERSE = 0.25
_STRANGE, _KNOWN = 0.35, 0.62
"""A new group's words fit the catalogue less well: on the whole, and those that it shares."""
_RIVAL_SHARE = 0.2
_CANDIDATE_NAMES, _NAME_WORDS = 12, range(3, 10)
_WHOLE, _SAYS_LITTLE = 0.7, 0.4

Key = TypeVar("Key", bound=Hashable)
Labels = NDArray[np.intp]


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
    middles = unit(_membership(owners) @ rows[: len(known)]).T.tocsr()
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
    labels = _linked(rows, ALIKE)
    for _ in range(_ROUNDS):
        labels = _regrouped(rows, labels)
    uses = Counter(term for it in complaints.values() for term in telling_terms(it.text))
    groups = []
    for label in np.unique(labels[labels >= 0]):
        inside = np.flatnonzero(labels == label)
        members = places[inside].tolist()
        own = [complaints[at] for at in members]
        if _is_one_problem(own, rows[inside], uses) and _is_new(own, words):
            quotes = _by_typicality([it.text for it in own], rows[inside])
            topic = Counter(it.topic for it in own).most_common(1)[0][0]
            if name := _name_among(quotes[:_CANDIDATE_NAMES]):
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
    shared = _shared(telling_terms(it.text) for it in group)
    has_own_term = any(count >= _OWN_SHARE * uses[term] for term, count in shared.items())
    sums = rows.sum(0)
    alike = (sums @ sums - (rows * rows).sum()) / max(len(group) * (len(group) - 1), 1)
    # One syllable is often half of different words, unless it is about all that they say.
    says_enough = sum(" " not in term for term in shared) > 1 or alike >= _TERSE
    return has_own_term and says_enough and len({it.comment for it in group}) >= FEWEST_COMMENTS


def _is_new(group: list[Complaint], words: IssueWords) -> bool:
    """Not just the oddly worded complaints of a catalogue issue."""
    claims = [(terms_of(it.text), it.issue) for it in group if it.issue]
    if sum(words.fit(*claim) for claim in claims) >= _STRANGE * len(group):
        return False
    shared = _shared(terms_of(it.text) for it in group)
    votes = Counter(issue for _, issue in claims)
    rivals = [issue for issue in votes if votes[issue] >= _RIVAL_SHARE * len(group)]
    return all(words.fit(shared, issue) < _KNOWN for issue in rivals)


def _shared(terms: Iterable[Iterable[str]]) -> dict[str, int]:
    """Those that at least half of the complaints have."""
    terms = list(terms)
    uses = Counter(term for some in terms for term in some)
    return {term: count for term, count in uses.items() if 2 * count >= len(terms)}


def _linked(rows: Rows, alike: float) -> Labels:
    """Average linkage: clusters whose rows are at least this alike on the whole."""
    if rows.shape[0] < 2:
        return np.zeros(rows.shape[0], np.intp)
    apart = 1 - squareform((rows @ rows.T).toarray(), checks=False)
    labels: Labels = fcluster(linkage(apart.clip(0), "average"), 1 - alike, "distance") - 1
    return labels


def _membership(labels: Labels) -> Rows:
    """A row for each label from 0 up, with a one for each of its members."""
    inside = np.flatnonzero(labels >= 0)
    shape = (labels.max() + 1, len(labels))
    return sparse.csr_array((np.ones(len(inside)), (labels[inside], inside)), shape=shape)


def _regrouped(rows: Rows, labels: Labels) -> Labels:
    """Joins clusters that say the same, and gives each row to the nearest, or -1 to none.

    A cluster's centre shows what its members share, which single pairs of short quotes do not.
    """
    members = _membership(labels)
    members = members[np.flatnonzero(members.sum(1) >= _SEED)]
    if not members.shape[0]:
        return np.full_like(labels, -1)
    members = _membership(_linked(unit(members @ rows), SAME)) @ members
    sums, own = members @ rows, members.T.toarray()
    # A row is left out of its own cluster, or it would always vouch for itself.
    shared, itself = (rows @ sums.T).toarray(), (rows * rows).sum(1)[:, None]
    squares = (sums * sums).sum(1) - own * (2 * shared - itself)
    likeness = (shared - own * itself) / np.sqrt(squares.clip(1e-9))
    return np.where(likeness.max(1) >= JOINS, likeness.argmax(1), -1)


def _by_typicality(quotes: list[str], rows: Rows) -> list[str]:
    likeness = rows @ rows.sum(0)
    return list(dict.fromkeys(quotes[at] for at in np.argsort(-likeness, kind="stable")))
