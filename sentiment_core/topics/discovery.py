"""Issues that no catalogue has: complaints that resemble each other.

An issue is known by its example quotes alone, so nothing else needs storing. For a new file, first
`assign` its complaints to the issues there are, and then `discover` among all that have none.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from sentiment_core.text.words import search_words

FEWEST_COMMENTS = 4
EXAMPLES = 30
ALIKE, BELONGS = 0.3, 0.45
BATCH = 4000
_VAGUE = frozenset(
    """chất lượng kém tệ sản phẩm hàng không tốt quá rất hơi bị thì là mà được có lắm cũng
    dịch vụ xấu chán nhiều còn và của cho này cái nên với""".split()
)

Key = TypeVar("Key", bound=Hashable)


class Complaint(NamedTuple):
    comment: Hashable
    """Whatever tells comments apart. Give copies of one text the same, and they count once."""
    text: str
    topic: str


class Group(NamedTuple):
    name: str
    """Its most typical short quote, as the customer wrote it."""
    topic: str
    members: list[int]
    """Places among the complaints given."""
    examples: list[str]
    """Quotes to keep for `assign`, most typical first."""


def discover(complaints: Sequence[Complaint]) -> list[Group]:
    """The largest group comes first. Give the complaints in order of time; most join no group."""
    groups: list[Group] = []
    for start in range(0, len(complaints), BATCH):
        places = range(start, min(start + BATCH, len(complaints)))
        known = {at: group.examples for at, group in enumerate(groups)}
        homes = assign([complaints[at].text for at in places], known)
        left = []
        for at, home in zip(places, homes, strict=True):
            (left if home is None else groups[home].members).append(at)
        groups += _grouped(complaints, left)
    return sorted(groups, key=lambda group: -len(group.members))


def assign(quotes: Sequence[str], examples: Mapping[Key, Sequence[str]]) -> list[Key | None]:
    """For each quote, the issue whose examples it is most like, or None if it is like none."""
    keys = [key for key in examples if examples[key]]
    if not keys or not quotes:
        return [None] * len(quotes)
    rows = _vectors([*quotes, *(quote for key in keys for quote in examples[key])])
    owners = np.repeat(np.arange(len(keys)), [len(examples[key]) for key in keys])
    owned = sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))))
    likeness = (rows[: len(quotes)] @ _unit(owned @ rows[len(quotes) :]).T).toarray()
    return [keys[row.argmax()] if row.max() >= BELONGS else None for row in likeness]


def _grouped(complaints: Sequence[Complaint], places: list[int]) -> list[Group]:
    if len(places) < FEWEST_COMMENTS:
        return []
    rows = _vectors([complaints[at].text for at in places])
    likeness = (rows @ rows.T).toarray()
    tree = linkage(squareform(np.maximum(1 - likeness, 0), checks=False), "average")
    labels = fcluster(tree, 1 - ALIKE, "distance")
    groups = []
    for label in np.flatnonzero(np.bincount(labels) >= FEWEST_COMMENTS):
        inside = np.flatnonzero(labels == label)
        inside = inside[np.argsort(-likeness[np.ix_(inside, inside)].sum(1), kind="stable")]
        own = [complaints[places[at]] for at in inside]
        if len({complaint.comment for complaint in own}) >= FEWEST_COMMENTS:
            quotes = list(dict.fromkeys(complaint.text for complaint in own))[:EXAMPLES]
            topic = Counter(complaint.topic for complaint in own).most_common(1)[0][0]
            groups.append(Group(quotes[0], topic, sorted(places[at] for at in inside), quotes))
    return groups


def _vectors(quotes: Sequence[str]) -> sparse.csr_array:
    columns: dict[str, int] = {}
    rows, places = [], []
    for row, quote in enumerate(quotes):
        words = [word for word in search_words(quote) if word not in _VAGUE]
        for term in dict.fromkeys([*words, *map(" ".join, pairwise(words))]):
            rows.append(row)
            places.append(columns.setdefault(term, len(columns)))
    shape = (len(quotes), len(columns) + 1)
    return _unit(sparse.csr_array((np.ones(len(rows)), (rows, places)), shape=shape))


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt((rows * rows).sum(1))
    return sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ rows
