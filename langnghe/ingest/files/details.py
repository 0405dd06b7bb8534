"""Which of a file's other columns may be kept with its reviews. None that identifies a person."""

import re

from langnghe.ingest.files.layout import is_value
from langnghe.ingest.files.mapping import COLUMN_FIELDS, Mapping
from langnghe.ingest.files.names import mentions
from langnghe.ingest.files.people import is_full_name, is_given_name
from langnghe.ingest.files.profiles import Profile, profiles
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.vocabulary import CONTACTS, DETAILS, PEOPLE

_LONGEST_VALUE = 60
_CONTACT = re.compile(
    r"@\w|://|www\.|\.(?:com|vn|me)/|(?<![\d.])(?:\+?84|0)(?:[ .()-]{0,2}[\dx*]){9}|\*\*"
    r"|^[35789]\d{8}$"  # A phone number whose zero Excel has dropped.
)
_STREET_ADDRESS = re.compile(r"(?:số )?\d+[a-z]?(?:/\d+[a-z]?)*,? [^\W\d]+ [^\W\d]", re.IGNORECASE)


def detail_columns(table: Table, mapping: Mapping) -> list[str]:
    """The columns to offer for `Mapping.details`, in the file's order."""
    used = {getattr(mapping, field) for field in COLUMN_FIELDS}
    return [
        column.name
        for column in profiles(table)
        if column.name not in used
        and column.named
        and column.filled
        and (mentions(column.name, DETAILS) or (_has_groups(column) and not table.is_own_export))
        and column.share(lambda cell: len(cell) > _LONGEST_VALUE or cell[0] in "[{") < 0.2
        and not _is_personal(column)
    ]


def _has_groups(column: Profile) -> bool:
    """A few short phrases that repeat, under a name that we do not know."""
    return (
        not column.roles - {"brand", "variant", "source"}
        and column.variety <= 0.5
        and 1 < len(set(column.filled)) <= 50
        and column.share(is_value) < 0.2
    )


def _is_personal(column: Profile) -> bool:
    if mentions(column.name, CONTACTS) or any(map(_CONTACT.search, set(column.filled))):
        return True
    full_names = column.share(is_full_name)
    addresses = column.share(_STREET_ADDRESS.match)
    if mentions(column.name, DETAILS):
        # Branches are called after their streets, and streets after people, but they repeat.
        return column.variety > 0.8 and max(full_names, addresses) > 0.7
    capitalised = column.share(lambda cell: " " in cell and cell.istitle() and cell[-1].isalpha())
    given_names = column.share(is_given_name)
    return mentions(column.name, PEOPLE) or full_names + addresses + capitalised + given_names > 0.3
