"""What the API takes, and the answers to its writes. Its other answers are in `records`."""

from datetime import date, datetime
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from db.analysis.filters import Status
from db.analysis.queues import QueueName
from langnghe.inbox.comment_edits import LONGEST_NOTE
from langnghe.inbox.people import LONGEST_NAME
from langnghe.ingest.files import MAX_COMMENT_CHARS, Review, tidy_text
from langnghe.ingest.files.dates import span_of
from langnghe.records.inbox import MOST_LISTED

MOST_AT_ONCE = 1_000
MOST_EXPLAINED = 20
MOST_DETAILS = 10


def _not_blank(text: str) -> str:
    if not tidy_text(text):
        raise ValueError("it is blank")
    return text


def _plausible(moment: datetime) -> datetime:
    if not 1990 <= moment.year < 2100:
        raise ValueError("it should be between the years 1990 and 2100")
    return moment


Text = Annotated[str, Field(max_length=MAX_COMMENT_CHARS), AfterValidator(_not_blank)]
Name = Annotated[str, Field(max_length=500), AfterValidator(tidy_text)]
Filled = Annotated[Name, AfterValidator(_not_blank)]
Person = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(tidy_text)]


class _Request(BaseModel):
    # A misspelt field would otherwise be dropped without a word.
    model_config = ConfigDict(extra="forbid")


class Texts(_Request):
    texts: list[Text] = Field(min_length=1, max_length=MOST_AT_ONCE)
    explain: bool = Field(False, description=f"For at most {MOST_EXPLAINED} texts.")


class NewComment(_Request):
    id: Filled | int = Field(
        description="Your own id for the review. With other text or stars, it is an edit."
    )
    text: Text | None = Field(None, description="Left out, the review is a rating.")
    brand: Name | None = None
    product: Name | None = None
    variant: Name | None = None
    source: Name | None = None
    reference: Annotated[str, Field(max_length=4_000), AfterValidator(tidy_text)] | None = None
    posted_at: Annotated[datetime, AfterValidator(_plausible)] | None = Field(
        None, description="Without a zone, it is in the workspace's. Left out, it is undated."
    )
    rating: float | None = Field(None, ge=1, le=5)
    answered: bool = Field(False, description="Whether the shop has replied.")
    details: dict[Filled, Filled] = Field(
        {}, max_length=MOST_DETAILS, description="To filter and compare by."
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.text is None and self.rating is None:
            raise ValueError("it needs a text or a rating")
        return self

    def as_review(self, zone: ZoneInfo) -> Review:
        at = self.posted_at
        return Review(
            tidy_text(self.text or ""),
            review_id=str(self.id),
            posted_at=int(at.replace(tzinfo=at.tzinfo or zone).timestamp()) if at else None,
            precision=span_of(at.hour * 3600 + at.minute * 60 + at.second) if at else 1,
            details=tuple(self.details.items()),
            **self.model_dump(exclude={"id", "text", "posted_at", "details"}),
        )


class NewComments(_Request):
    comments: list[NewComment] = Field(min_length=1, max_length=MOST_AT_ONCE)


class Added(BaseModel):
    added: int
    duplicates: int
    undated: int
    edited: int
    deleted: int
    ratings: int


class Narrowing(_Request):
    brand: list[Name] = []
    product: list[Name] = []
    source: list[Name] = []
    detail: list[Annotated[Name, Field(pattern="=")]] = Field([], description="COLUMN=VALUE")
    imports: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field([], alias="import")
    since: date | None = None
    until: date | None = None
    skip_noise: bool = False


class WantedIssues(Narrowing):
    praise: bool = Field(False, description="What customers love, in place of their complaints.")
    limit: int | None = Field(None, ge=1)
    language: Literal["vi", "en"] = "vi"


class WantedQueue(Narrowing):
    queue: QueueName = "reply"
    person: Person = Field("API", description="Whose queue `mine` is.")
    assignee: Person | None = Field(None, description="Empty for comments that nobody has.")
    search: Name = Field("", description="Words in the comment or in its notes.")
    limit: int = Field(20, ge=1, le=MOST_LISTED)
    after: Name = Field("", description="The `next` of the page before.")


class Action(_Request):
    comments: list[int] = Field(min_length=1, max_length=MOST_AT_ONCE)
    status: Status | None = None
    assignee: Person | None = Field(None, description="Empty takes them from whoever has them.")
    note: Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(tidy_text)] = ""
    person: Person = Field("API", description="Who did it, for the history.")
    key: Filled | None = Field(None, description="Sent again with the same key, it is done once.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.status is None and self.assignee is None and not self.note:
            raise ValueError("it needs a status, an assignee or a note")
        return self


class Undoing(_Request):
    action: int
    person: Person = "API"


class Done(BaseModel):
    action: int
    changed: int
    skipped: int
