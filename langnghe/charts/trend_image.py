"""The trend as a still picture, which Plotly cannot make without a browser."""

from typing import Any

import altair as alt
import pandas as pd

from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period
from langnghe.language import sentiments, wording
from langnghe.language.wording import _


def chart(trend: dict[Period, Tally]) -> Any:
    with_year = max(period.days for period in trend) > 7
    frame = (
        pd.DataFrame(
            (
                period.first.isoformat() + wording.short_day(period.first, with_year),
                *(100 * value for value in (tally.net, *tally.net_interval)),
            )
            for period, tally in trend.items()
            if tally.net is not None
        )
        .reindex(columns=range(4))
        .set_axis(["when", "net", "low", "high"], axis="columns")
    )
    when = alt.Axis(
        labelExpr="slice(datum.label, 10)",
        labelAngle=0,
        labelOverlap=True,
        labelSeparation=12,
        title=None,
    )
    base = alt.Chart(frame, height=170).encode(x=alt.X("when:O", axis=when))
    scale = alt.Scale(domain=[-100, 100])
    band = base.mark_area(color=sentiments.ACCENT, opacity=0.15).encode(
        alt.Y("low:Q", scale=scale, title=_("Net sentiment")), y2="high:Q"
    )
    return band + base.mark_line(
        color=sentiments.ACCENT, point={"color": sentiments.ACCENT}
    ).encode(y="net:Q")
