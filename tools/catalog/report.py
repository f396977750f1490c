"""What reading a catalog found, as `shopclerk index` reports it."""

from pydantic import BaseModel, Field


class SkippedRow(BaseModel):
    line: int
    """The line of a text file where the row starts; the row's or item's number where there are no lines."""
    reason: str


class ImportReport(BaseModel):
    """The reader fills in the format, the skipped rows and the warnings; the index builder counts."""

    format: str = ""
    products: int = 0
    variants: int = 0
    with_price: int = 0
    with_category: int = 0
    with_image: int = 0
    skipped: list[SkippedRow] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(SkippedRow(line=line, reason=reason))
