"""Commands that read the workspace."""

from langnghe.cli import options
from langnghe.cli.console import notify, print_json, progress_bars


def summary(
    brands: options.Brands = None,
    products: options.Products = None,
    sources: options.Sources = None,
    since: options.Since = None,
    until: options.Until = None,
    as_json: options.AsJson = False,
) -> None:
    """Print the overview's figures."""
    from langnghe.cli.opening import open_filtered
    from langnghe.insights.timeline import Timeline
    from sentiment_core import LABELS

    total = Timeline.of(*open_filtered(brands, products, sources, since, until)).total()
    if as_json:
        print_json({"comments": total.comments, **total._asdict(), "net_sentiment": total.net})
        return
    print(f"comments       {total.comments:>9,}")
    for label in reversed(LABELS):
        print(f"{label:14} {getattr(total, label):>9,}  {total.share(label) or 0:6.1%}")
    if total.unscored:
        print(f"not scored     {total.unscored:>9,}")
    print(f"net sentiment  {'none' if total.net is None else format(total.net, '+.3f'):>9}")


def export(
    output: options.Output,
    brands: options.Brands = None,
    products: options.Products = None,
    sources: options.Sources = None,
    since: options.Since = None,
    until: options.Until = None,
) -> None:
    """Write the stored comments, with their scores, to a .csv or .xlsx file."""
    from langnghe.cli.opening import open_filtered
    from langnghe.exporting import export_comments

    workspace, filters = open_filtered(brands, products, sources, since, until)
    with progress_bars() as progress:
        written = export_comments(workspace, filters, output, progress)
    notify(f"Wrote {written:,} comments to {output}.")
