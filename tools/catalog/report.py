"""What reading a catalog found, as `shopclerk index` reports it."""

from pydantic import BaseModel, Field


class SkippedRow(BaseModel):
    line: int
    """The line of a text file where the row starts; the row's or item's number where there are no lines."""
    reason: str


class ColumnUse(BaseModel):
    heading: str
    use: str
    shown: bool
    """Whether shoppers can see what the column holds."""


class Sample(BaseModel):
    """A product as it was read, cut short enough to check at a glance."""

    id: str
    title: str
    facts: dict[str, str]


class ImportReport(BaseModel):
    """The index builder counts; the reader fills in the rest."""

    format: str = ""
    products: int = 0
    variants: int = 0
    with_price: int = 0
    with_category: int = 0
    with_image: int = 0
    skipped: list[SkippedRow] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    columns: list[ColumnUse] = Field(default_factory=list)
    samples: list[Sample] = Field(default_factory=list)

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(SkippedRow(line=line, reason=reason))
