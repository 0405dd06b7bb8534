import math
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.alerts import count, read_listings, shuffled
from langnghe.demo import REVIEWS
from langnghe.insights.spike_baseline import History
from langnghe.insights.spike_odds import odds
from langnghe.insights.spikes import find_issue_spikes, find_spikes

FIRST = date(2025, 1, 1)
COLUMNS = ["brand", "product", "day", "negative", "total"]


def calm(days=100, complaints=(1, 0, 2, 1), others=(9, 7, 11, 8, 10)):
    """A series as one line a day: complaints, other comments."""
    return np.column_stack([np.resize(complaints, days), np.resize(others, days)])


def hit(series, day, *extra):
    series = series.copy()
    series[day : day + len(extra), 0] += extra
    return series


def table(products, brand="", whole=None):
    whole = sum(products.values()) if whole is None else whole
    rows = [
        (brand, product, FIRST.toordinal() + day, negative, negative + others)
        for product, series in {None: whole, **products}.items()
        for day, (negative, others) in enumerate(series.tolist())
        if negative + others
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def alone(series, brand=""):
    return table({}, brand, series)


def found(counts):
    return [(s.product, (s.first - FIRST).days, (s.last - FIRST).days) for s in find_spikes(counts)]


def shop(size, **special):
    return {f"p{number}": np.roll(calm(), number, axis=0) for number in range(size)} | special


def test_the_chances_match_a_plain_calculation():
    series = calm(81, complaints=(0, 5, 1, 0, 3, 2, 6), others=(9, 2, 14, 20, 3))
    series[50], series[80] = (40, 5), (14, 6)
    got = odds(History(alone(series)), np.array([80]))

    past = pd.DataFrame(series, columns=["bad", "other"]).iloc[24:80].drop([49, 50, 51])
    days, size = len(past), past.bad + past.other
    trust = (days - 1) / (days + 5)
    mean = (past.bad.sum() + 0.5) / days
    dispersion = (1 + 1.5 * trust * (past.bad.var() / past.bad.mean() - 1)) * (1 + 1 / days)
    shape, term, fewer = mean / (dispersion - 1), dispersion ** (-mean / (dispersion - 1)), 0
    for k in range(14):
        fewer += term
        term *= (shape + k) / (k + 1) * (1 - 1 / dispersion)
    assert got.expected[0] == pytest.approx(mean)
    assert got.number[0] == pytest.approx(1 - fewer)

    p = (past.bad.sum() + 0.5) / (size.sum() + 1)
    pearson = ((past.bad - size * p) ** 2 / (size * p * (1 - p))).sum()
    correlation = trust * (pearson - days - 2 * math.sqrt(days)) / (size.sum() - days)
    assert correlation > 0
    correlation += (1 - trust) * 0.03
    firmness = 1 / (correlation + (1 - correlation) / (size.sum() + 3)) - 1
    a = firmness * (past.bad.sum() + 1) / (size.sum() + 2)

    def rising(x, n):
        return math.prod(x + i for i in range(n))

    ways = sum(
        math.comb(20, k) * rising(a, k) * rising(firmness - a, 20 - k) for k in range(14, 21)
    )
    assert got.share[0] == pytest.approx(ways / rising(firmness, 20))


def test_a_spike_has_its_days_its_count_and_what_was_usual():
    series = hit(calm(), 80, 15, 15)
    (spike,) = find_spikes(table({"tea": series, "milk": calm()}, "Mây"))
    assert spike[:5] == ("Mây", "tea", date(2025, 3, 22), date(2025, 3, 23), series[80:82, 0].sum())
    assert spike.expected == pytest.approx(2, abs=0.05)
    assert (type(spike.negative), type(spike.expected)) == (int, float)


@pytest.mark.parametrize(
    "before",
    [
        calm(),
        calm(complaints=[0], others=[1] + [0] * 9),
        calm(complaints=(1, 2, 0, 1, 2), others=(1, 0, 2, 0, 1)),
        calm(complaints=(1, 2, 0), others=[0]),
        np.vstack([np.zeros((97, 2), int), calm(3)]),
    ],
    ids=["ordinary", "spotless", "60% negative", "complaints only", "three days old"],
)
def test_a_crisis_surfaces_on_its_first_day(before):
    crisis = hit(before, 99, 15)
    assert found(alone(crisis)) == [(None, 99, 99)]
    assert found(table(shop(200, tea=crisis))) == [("tea", 99, 99)]


def test_a_launch_that_goes_wrong_alerts_from_day_one():
    launch = hit(np.zeros((100, 2), int), 98, 15, 15)
    assert found(table(shop(50, tea=launch))) == [("tea", 98, 99)]


@pytest.mark.parametrize(
    ("extra", "spans"),
    [
        ((15, 0, 0, 15), [(60, 63)]),
        ((15, 0, 0, 0, 15), [(64, 64), (60, 60)]),
        ((4, 4, 4), [(60, 62)]),
        ((4,), []),
        ((3, 5, 8, 8, 6, 4, 0, 0, 0, 0, 0, 12), [(71, 71), (60, 65)]),
        ((200,) * 10 + (0,) * 5 + (10,), [(75, 75), (60, 69)]),
    ],
    ids=["lull", "apart", "build-up", "too few", "after a slow one", "after a huge one"],
)
def test_each_incident_is_one_alert(extra, spans):
    quiet = calm(complaints=[0] * 9 + [1])
    assert found(alone(hit(quiet, 60, *extra))) == [(None, *span) for span in spans]


def test_a_lasting_new_level_alerts_once_and_becomes_the_baseline():
    series = hit(hit(calm(300), 100, *[10] * 200), 250, 40)
    later, (_, start, end) = found(alone(series))
    assert later == (None, 250, 250)
    assert start == 100
    assert end < 130


@pytest.mark.parametrize(("products", "others"), [(2, 0), (20, 0), (20, 300)])
def test_reviews_shown_under_many_products_are_one_brand_alert(products, others):
    crisis = hit(calm(), 90, 15, 15)
    listings = {f"listing {number}": crisis for number in range(products)}
    rest = shop(others)
    assert found(table(listings | rest, whole=crisis + sum(rest.values()))) == [(None, 90, 91)]


def test_a_little_more_in_every_product_is_a_brand_alert():
    products = {name: hit(series, 90, 2) for name, series in shop(30).items()}
    assert found(table(products)) == [(None, 90, 90)]


def test_separate_incidents_stay_separate():
    crisis = hit(calm(), 90, 15)
    first = table(shop(3, tea=crisis, milk=crisis, cake=hit(calm(), 70, 15)), "A")
    spikes = find_spikes(pd.concat([first, table(shop(3, tea=crisis), "B")]))
    assert [s[:2] for s in spikes] == [("A", "milk"), ("A", "tea"), ("B", "tea"), ("A", "cake")]


def test_a_sale_day_is_no_crisis_but_can_hold_one():
    volume = np.ones((100, 1))
    volume[90] = 10
    chance = np.random.default_rng(0)
    products = {f"p{number}": chance.poisson(volume * [0.5, 1.5]) for number in range(200)}
    assert [spike for spike in found(table(products)) if spike[2] >= 90] == []
    products["p0"] = hit(products["p0"], 90, 60)
    assert found(table(products))[0] == ("p0", 90, 90)


def test_two_points_more_on_a_huge_sale_day_are_no_crisis():
    series = calm(complaints=[100], others=[900])
    series[90] = 1200, 8800
    assert found(alone(series)) == []


@pytest.mark.parametrize("old_days", [[], [0], [0, 9, 30, 31, 55]])
def test_the_start_of_a_crawl_is_no_spike(old_days):
    series = calm(complaints=(19, 13, 21), others=(23, 25, 19, 34))
    series[:80] = 0
    for day in old_days:
        series[day, day % 2] = 1
    assert found(table({"app": series})) == []


def test_a_jumpy_series_needs_more_than_a_steady_one():
    steady, jumpy = (
        calm(complaints=[5], others=[40]),
        calm(complaints=(9, 0, 12, 1, 3), others=[40]),
    )
    steady[99, 0] = jumpy[99, 0] = 20
    assert found(alone(steady)) == [(None, 99, 99)]
    assert found(alone(jumpy)) == []


def test_one_of_many_series_needs_more_than_a_lone_one():
    series = calm(others=[3])
    series[99, 0] = 8
    assert found(alone(series)) == [(None, 99, 99)]
    assert found(table(shop(2000, tea=series))) == []


def test_a_date_decades_away_changes_nothing():
    counts = alone(hit(calm(), 90, 15))
    strays = [("", None, date(year, 1, 1).toordinal(), 1, 1) for year in (1, 1970, 9999)]
    both = pd.concat([counts, pd.DataFrame(strays, columns=COLUMNS)])
    assert find_spikes(both) == find_spikes(counts) != []


def test_no_comments_no_spikes():
    assert find_spikes(pd.DataFrame(columns=COLUMNS)) == []


DAYS = st.lists(st.tuples(st.sampled_from([0, 0, 1, 3, 40]), st.integers(0, 9)), max_size=30)


@pytest.mark.filterwarnings("error")
@given(st.dictionaries(st.sampled_from(["", "a", "b", "c"]), DAYS, min_size=1))
def test_any_counts_in_any_order_give_the_same_true_figures(days):
    products = {name: np.array(d + [(0, 0)] * (30 - len(d))) for name, d in days.items()}
    counts = table(products)
    spikes = find_spikes(counts)
    assert find_spikes(counts.sample(frac=1, random_state=0)) == spikes
    for spike in spikes:
        series = products.get(spike.product, sum(products.values()))
        within = series[(spike.first - FIRST).days : (spike.last - FIRST).days + 1]
        assert spike.negative == within[:, 0].sum() >= 5
        assert 0 < spike.expected < math.inf


def test_the_demo_has_one_incident():
    demo = pd.read_csv(REVIEWS)
    day, negative = FIRST.toordinal() - demo["days_ago"], (demo["rating"] <= 2).astype(int)
    (spike,) = find_spikes(
        count(demo.assign(review=demo.index, brand="", day=day, negative=negative))
    )
    assert spike.product == "Trà đào đóng chai"
    assert FIRST - timedelta(26) == spike.first < spike.last <= FIRST - timedelta(20)


def test_real_bank_reviews_show_their_bad_days_and_shuffled_ones_few(public_data):
    listings = read_listings(public_data / "exports/google_play_banks.csv")
    spikes = find_spikes(count(listings))
    assert ("Vietcombank", date(2025, 12, 10)) in [(s.brand, s.first) for s in spikes]
    begins = listings.groupby("brand")["day"].min()
    assert all(spike.first.toordinal() > begins[spike.brand] for spike in spikes)
    assert len(spikes) <= 6

    counts = shuffled(listings, np.random.default_rng(0))
    assert len(find_spikes(counts)) < counts.groupby(["brand", counts["day"] // 7]).ngroups / 100


def issue_spikes(by_issue, totals):
    """`by_issue` has a line for each issue, and a column for each day."""
    days = FIRST.toordinal() + np.arange(len(totals))
    counts = pd.DataFrame({"brand": "An", "product": None, "day": days, "total": totals})
    issue, day = np.nonzero(by_issue)
    cells = {"brand": "An", "issue": issue.astype(str), "day": days[day]}
    found = find_issue_spikes(counts, pd.DataFrame(cells | {"negative": by_issue[issue, day]}))
    return [(s.issue, (s.first - FIRST).days, (s.last - FIRST).days, s.negative) for s in found]


def test_an_issue_that_builds_up_is_one_incident_and_a_sale_is_none():
    by_issue, totals = np.zeros((2, 80), int), np.full(80, 30)
    by_issue[0], by_issue[1, 70:73] = 2, 4
    by_issue[0, 40], totals[40] = 20, 300
    assert issue_spikes(by_issue, totals) == [("1", 70, 72, 12)]


def test_a_year_of_a_hundred_steady_issues_raises_no_alert():
    chance = np.random.default_rng(0)
    totals = 1 + chance.poisson(chance.gamma(2, 25, 364))
    assert issue_spikes(chance.binomial(totals, 0.1 / np.arange(1, 101)[:, None]), totals) == []
