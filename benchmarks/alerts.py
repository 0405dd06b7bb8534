"""False alarms, incidents caught and speed of spike alerts, beside a mean-plus-3-sigma rule.

python -m benchmarks.alerts DATA_FOLDER [SEED]

Alerts for one issue come last, as `compact` must first read the files.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from functools import partial
from itertools import product
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from db.analysis.alerts import Alert as Spike
from langnghe.ingest.files import guess_mapping, open_table, read_reviews
from langnghe.insights.spike_baseline import HISTORY_DAYS
from langnghe.insights.spike_odds import MIN_NEGATIVE
from langnghe.insights.spikes import find_issue_spikes, find_spikes
from sentiment_core import Analyzer

# The thresholds were chosen on seeds below 100.
REPORTED_SEED = 1000
ZONE = ZoneInfo("Asia/Ho_Chi_Minh")
FIRST_DAY = date(2024, 1, 1).toordinal()
FILES = {
    "cosmetics": "exports/hasaki_cosmetics.csv",
    "books": "exports/tiki_books.csv",
    "phones": "measure/visfd_train.csv",
    "banks": "exports/google_play_banks.csv",
}
SHUFFLES, INCIDENTS, EXTRA_COMPLAINTS = 6, 200, 15
ISSUE_YEARS, ISSUE_INCIDENTS, ISSUE_COMPLAINTS, DAILY_REVIEWS = 20, 40, 6, 30
# Complaints expected, for each series and day.
VOLUMES = {
    "steady": lambda chance, shape: np.ones(shape),
    "uneven days": lambda chance, shape: chance.gamma(1, 1, shape),
    "monthly sale": lambda chance, shape: np.ones(shape) + 9 * (np.arange(shape[1]) % 30 == 29),
}

Alert = tuple[str, str | None, int, int]  # brand, product, first day, last day
Rule = Callable[[pd.DataFrame], list[Alert]]


def read_listings(path: Path) -> pd.DataFrame:
    """One row for each review and product that lists it; 1 or 2 stars is a complaint."""
    table = open_table(path)
    rows = [
        (
            (review.brand, review.text, review.author, review.posted_at),
            review.brand or "",
            review.product,
            datetime.fromtimestamp(review.posted_at, ZONE).toordinal(),
            int(review.rating <= 2),
            review.text or "",
        )
        for batch in read_reviews(table, guess_mapping(table), zone=ZONE, now=datetime.now(UTC))
        for review in batch.reviews
        if review.posted_at and review.rating and not review.approximate
    ]
    listings = pd.DataFrame(rows, columns=["review", "brand", "product", "day", "negative", "text"])
    listings["review"] = pd.factorize(listings["review"])[0]
    return listings.drop_duplicates(["review", "product"])


def count(listings: pd.DataFrame) -> pd.DataFrame:
    whole = listings.drop_duplicates("review").assign(product=None)
    rows = pd.concat([whole, listings.dropna(subset="product")])
    days = rows.groupby(["brand", "product", "day"], dropna=False)["negative"]
    return days.agg(negative="sum", total="size").reset_index()


def shuffled(listings: pd.DataFrame, chance: np.random.Generator) -> pd.DataFrame:
    """The file's dates dealt out again, so that its busy days stay busy."""
    days = chance.permutation(listings.drop_duplicates("review")["day"].to_numpy())
    return count(listings.assign(day=days[listings["review"]]))


def dealt(
    stars: np.ndarray, volume: np.ndarray, brands: int, chance: np.random.Generator
) -> pd.DataFrame:
    """Real reviews drawn for each series and day of `volume`, which is in complaints a day."""
    total = chance.poisson(volume / stars.mean())
    series, day = np.nonzero(total)
    sizes = total[series, day]
    negative = np.add.reduceat(chance.choice(stars, sizes.sum()), sizes.cumsum() - sizes)
    rows = {"brand": series % brands, "product": series, "day": day + FIRST_DAY}
    return pd.DataFrame({**rows, "negative": negative, "total": sizes})


def with_brands(products: pd.DataFrame) -> pd.DataFrame:
    """Names the series and adds each brand's own. A lone series is a brand with no products."""
    days = products.groupby(["brand", "product", "day"], as_index=False).sum()
    whole = days.groupby(["brand", "day"], as_index=False).sum().assign(product=None)
    if days["product"].nunique() > 1:
        whole = pd.concat([whole, days.astype({"product": str})], ignore_index=True)
    return whole.astype({"brand": str})


def ours(counts: pd.DataFrame) -> list[Alert]:
    return [
        (spike.brand, spike.product, spike.first.toordinal(), spike.last.toordinal())
        for spike in find_spikes(counts)
    ]


def three_sigma(counts: pd.DataFrame, at_least: int = 1) -> list[Alert]:
    """Above the mean and three deviations of the days before; days in a row are one alert."""
    series, names = pd.factorize(
        counts["brand"] + "\t" + counts["product"].astype("str").fillna("")
    )
    first = counts["day"].min()
    grid = np.full((counts["day"].max() - first + 1, len(names)), np.nan)
    grid[counts["day"] - first, series] = counts["negative"]
    begun = np.logical_or.accumulate(~np.isnan(grid))
    days = pd.DataFrame(np.where(begun, np.nan_to_num(grid), np.nan))
    before = days.shift().rolling(HISTORY_DAYS, min_periods=7)
    high = (days > before.mean() + 3 * before.std()) & (days >= at_least)
    column, edge = np.nonzero(np.diff(high.to_numpy().T, prepend=False, append=False))
    pairs = [name.split("\t") for name in names]
    return [
        (pairs[at][0], pairs[at][1] or None, first + start, first + stop - 1)
        for at, start, stop in zip(column[::2], edge[::2], edge[1::2], strict=True)
    ]


RULES: dict[str, Rule] = {
    "ours": ours,
    "3 sigma": three_sigma,
    f"3 sigma, {MIN_NEGATIVE} or more": partial(three_sigma, at_least=MIN_NEGATIVE),
}


def false_alarms(samples: list[pd.DataFrame]) -> Iterator[str]:
    """Only weeks in which a product has a comment count. Brands' alerts count against it too."""
    weeks = 0
    for counts in samples:
        products = counts.dropna(subset="product") if counts["product"].notna().any() else counts
        weeks += len(products[["brand", "product"]].assign(w=products.day // 7).drop_duplicates())
    yield f"{weeks:,}"
    for rule in RULES.values():
        alarms = sum(len(rule(counts)) for counts in samples)
        yield f"{100 * alarms / weeks:.3f} ({alarms})"


def caught(
    stars: np.ndarray, volume: str, series: int, chance: np.random.Generator
) -> Iterator[str]:
    """One product of each brand gets two bad days. The alert must name that product."""
    brands, days = min(series, 20), 70
    start = FIRST_DAY + days - 2
    planted = pd.DataFrame(
        (brand, brand, day, EXTRA_COMPLAINTS, EXTRA_COMPLAINTS)
        for brand in range(brands)
        for day in (start, start + 1)
    ).set_axis(["brand", "product", "day", "negative", "total"], axis=1)
    wanted = {(str(brand), str(brand) if series > 1 else None) for brand in range(brands)}
    hits = np.zeros((2, 2))
    for _ in range(INCIDENTS // brands):
        usual = dealt(stars, VOLUMES[volume](chance, (series, days)), brands, chance)
        counts = with_brands(pd.concat([usual, planted]))
        # The first day is judged with the second cut off, as it would be on that evening.
        for column, known in enumerate((counts, counts[counts["day"] <= start])):
            for row, rule in enumerate((ours, three_sigma)):
                hits[row, column] += len(wanted & {a[:2] for a in rule(known) if a[3] >= start})
    return (f"{share:.1%}" for share in hits.ravel() / INCIDENTS)


def with_issues(listings: pd.DataFrame) -> pd.DataFrame:
    """One row a review, with the issues that `compact` finds in it."""
    reviews = listings[listings["text"] != ""].drop_duplicates("review").assign(product=None)
    found = Analyzer.load("compact").predict(list(reviews["text"]))
    return reviews.assign(issue=[sorted({r.issue for r in p.remarks if r.issue}) for p in found])


def issue_spikes(reviews: pd.DataFrame) -> list[Spike]:
    by_issue = reviews.explode("issue").groupby(["brand", "issue", "day"]).size()
    return find_issue_spikes(count(reviews), by_issue.reset_index(name="negative"))


def issue_false_alarms(samples: list[pd.DataFrame]) -> Iterator[str]:
    """Per brand-week, as an issue is a series of a whole brand. Each is counted, told or not."""
    weeks = sum(len(s.assign(w=s["day"] // 7).drop_duplicates(["brand", "w"])) for s in samples)
    yield f"{weeks:,}"
    for rule in (lambda reviews: ours(count(reviews)), issue_spikes):
        alarms = sum(len(rule(reviews)) for reviews in samples)
        yield f"{100 * alarms / weeks:.3f} ({alarms})"


def drawn(reviews: pd.DataFrame, volume: np.ndarray, chance: np.random.Generator) -> pd.DataFrame:
    """One brand's days, each with about `volume` real reviews."""
    days = np.repeat(FIRST_DAY + np.arange(len(volume)), chance.poisson(volume))
    picked = reviews.iloc[chance.integers(len(reviews), size=len(days))]
    return picked.assign(brand="", day=days, review=range(len(days))).reset_index(drop=True)


def issue_caught(reviews: pd.DataFrame, rank: int, chance: np.random.Generator) -> str:
    """On two days, some of the reviews are about one issue instead. No total changes."""
    issue = reviews["issue"].explode().value_counts().index[rank]
    hits, start = 0, FIRST_DAY + 68
    for _ in range(ISSUE_INCIDENTS):
        days = drawn(reviews, np.full(70, DAILY_REVIEWS), chance)
        planted = days[days["day"] >= start].groupby("day").head(ISSUE_COMPLAINTS).index
        days["issue"] = days["issue"].mask(days.index.isin(planted), issue)
        hits += any(s.issue == issue and s.last.toordinal() >= start for s in issue_spikes(days))
    return f"{hits / ISSUE_INCIDENTS:.0%}"


def show_issues(reviews: dict[str, pd.DataFrame], chance: np.random.Generator) -> None:
    show("false alarms in 100 brand-weeks (number)", "weeks", "the total", "one issue")
    for name, own in reviews.items():
        samples = [own.assign(day=chance.permutation(own["day"])) for _ in range(SHUFFLES)]
        show(f"{name}, dates shuffled", *issue_false_alarms(samples))
    for name, shape in VOLUMES.items():
        volumes = (DAILY_REVIEWS * shape(chance, (1, 364))[0] for _ in range(ISSUE_YEARS))
        samples = [drawn(reviews["banks"], volume, chance) for volume in volumes]
        show(f"banks, {DAILY_REVIEWS} reviews a day, {name}", *issue_false_alarms(samples))
    print()
    show("one issue's incidents caught", "the commonest issue", "the 20th")
    for name, own in reviews.items():
        show(name, *(issue_caught(own, rank, chance) for rank in (0, 19)))


def speed(stars: np.ndarray, chance: np.random.Generator) -> str:
    volume = chance.lognormal(-3.2, 1.9, (2000, 1)).clip(max=30) * np.ones(1095)
    counts = with_brands(dealt(stars, volume, 20, chance))
    start = time.process_time()
    three_sigma(counts)
    plain = time.process_time() - start
    counts.loc[0, "day"] = date(1970, 1, 1).toordinal()
    start = time.process_time()
    find_spikes(counts)
    seconds = time.process_time() - start
    tracemalloc.start()
    find_spikes(counts)
    peak = tracemalloc.get_traced_memory()[1]
    return (
        f"2,000 products, 3 years, {len(counts):,} rows and a stray date in 1970: "
        f"{seconds:.1f} s of CPU, {peak / 1e6:.0f} MB (3 sigma without that date: {plain:.1f} s)"
    )


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(folder: Path, seed: int) -> None:
    chance = np.random.default_rng(seed)
    files = {name: read_listings(folder / path) for name, path in FILES.items()}
    stars = {name: f.drop_duplicates("review")["negative"].to_numpy() for name, f in files.items()}

    show("false alarms in 100 product-weeks (number)", "series", "weeks", *RULES)
    for name, listings in files.items():
        samples = [shuffled(listings, chance) for _ in range(SHUFFLES)]
        series = len(samples[0].drop_duplicates(["brand", "product"]))
        show(f"{name}, dates shuffled", series, *false_alarms(samples))
    for name in VOLUMES:
        for series, runs in ((1, 60), (300, 1)):
            samples = [
                with_brands(dealt(stars["banks"], VOLUMES[name](chance, (series, 364)), 1, chance))
                for _ in range(runs)
            ]
            show(f"banks, 1 complaint a day, {name}", series, *false_alarms(samples))

    print()
    show("incidents caught", "series", "ours", "on day one", "3 sigma", "on day one")
    for name in ("cosmetics", "banks"):
        for volume, series in product(("steady", "uneven days"), (1, 300)):
            label = f"{name} ({stars[name].mean():.0%} negative), {volume}"
            show(label, series, *caught(stars[name], volume, series, chance))
    print("", speed(stars["phones"], chance), "", sep="\n")
    show_issues({name: with_issues(listings) for name, listings in files.items()}, chance)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else REPORTED_SEED)
