"""What a person says about brands."""

from collections.abc import Collection

from db.team import own_brands
from langnghe.workspace import Workspace


def mark_as_ours(workspace: Workspace, brands: Collection[str]) -> None:
    with workspace.db.write() as connection:
        own_brands.replace(connection, brands)
