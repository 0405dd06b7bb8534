"""Gives products readable names. Products with one name are merged, in later imports too."""

from collections.abc import Mapping

from db import names
from langnghe.reading import Table, tidy_text
from langnghe.workspace import Workspace
from sentiment_core import UserError


def rename_products(workspace: Workspace, new_names: Mapping[str, str]) -> None:
    """A blank new name gives the product its own name back."""
    shown = {name: tidy_text(new) or name for name, new in new_names.items() if name}
    with workspace.db.write() as connection:
        names.rename_products(connection, shown)


def read_new_names(workspace: Workspace, table: Table) -> dict[str, str]:
    """From a file of two columns: the product as reviews name it, and its new name."""
    if len(table.columns) != 2:
        raise UserError(
            "{name} should have two columns, the product as your files name it and its new name, "
            "but it has {count}.",
            name=table.name,
            count=len(table.columns),
        )
    with workspace.db.read() as connection:
        known = names.product_names(connection)
    pairs = [
        pair
        for chunk in table.chunks()
        for pair in zip(*map(chunk.column, table.columns), strict=True)
    ]
    if table.has_header and known.keys() & table.columns:  # What looked like a header is a product.
        pairs.append((table.columns[0], table.columns[1]))
    if sum(right in known for _, right in pairs) > sum(left in known for left, _ in pairs):
        pairs = [(right, left) for left, right in pairs]
    found: dict[str, str] = {}
    for name, new in pairs:
        if name and new and found.setdefault(name, new) != new:
            raise UserError(
                "{name} gives the product {product} two names: {first} and {second}. Keep one.",
                name=table.name,
                product=name,
                first=found[name],
                second=new,
            )
    return found
