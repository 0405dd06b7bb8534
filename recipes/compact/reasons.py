"""Why a labelled comment is urgent, worked out from its issues, for the model to learn from."""

import re

from recipes.compact.remarks import Labelled
from sentiment_core.results import REASONS
from sentiment_core.text.preparation import cleaned

_ISSUES = {
    "harm": """fire-or-shock injury-hazard baby-stomach-upset expired-goods spoiled-goods pests
        foreign-object food-poisoning side-effects unsafe-driving threats-or-harassment stinging
        swollen-battery allergic-reaction causes-breakouts diaper-rash unhygienic-food-handling""",
    "fraud": "fake-goods scam parcel-swapped data-leak money-stolen weak-security",
    "money": """money-not-received unexplained-deduction subscribed-without-consent wrong-bill
        refund-not-received funds-held money-stolen charged-more-than-quoted""",
}
_THREAT = re.compile(
    r"công an|cảnh sát|luật sư|(khởi|sẽ|đi|thưa|tôi|tao|đơn) kiện|ra toà|tố (cáo|giác)|báo chí|"
    r"(lên|nhà|đăng) báo|phốt|tẩy chay|(cơ quan|ngân hàng|bộ|sở|cục|hội) (chức năng|nhà nước|"
    r"công thương|y tế|thông tin|bảo vệ)|quản l[ýí] thị trường|pháp luật|thanh tra|vtv"
)


def reasons_of(row: Labelled) -> tuple[float, ...]:
    """One for each of REASONS. Empty for a grave comment whose issues do not tell."""
    tags = {span.tag for span in row.spans} if row.urgency >= 2 else set()
    found = {reason for reason, issues in _ISSUES.items() if tags.intersection(issues.split())}
    if row.urgency == 3 and _THREAT.search(" ".join(word.text for word in cleaned(row.text))):
        found.add("threat")
    return tuple(float(reason in found) for reason in REASONS) if found or row.urgency < 3 else ()
