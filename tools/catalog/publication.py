"""The record of the edition that servers are to use. It lies beside the indexes, one for each shop file.

An edition is an index together with the shop file that it was read with.
"""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tools.notices import warn_once

RECORD_SUFFIX = ".published"

Reason = Literal["unreachable", "unreadable", "being_written", "lost_products"]


class Refusal(BaseModel):
    """Why the latest export was not published. /healthz shows it, so it names no path and no address."""

    reason: Reason
    message: str


class Publication(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    index: str
    """The name of its file."""
    index_version: int
    built_at: float
    shop_file: str
    shop_text: str
    """Kept whole, so that the edition opens after the shop file has changed or gone."""
    products: int
    ends_in_newline: bool
    exported_at: float
    """When an export with this content was last written or fetched."""
    refusal: Refusal | None = None

    @property
    def edition(self) -> tuple[str, float, str]:
        """Equal in two records of the same edition."""
        return self.index, self.built_at, self.shop_text


def read_publication(record: Path) -> Publication | None:
    try:
        return Publication.model_validate_json(record.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        warn_once(f"The record {record} cannot be read. `shopclerk index` writes it again.")
        return None


def write_publication(record: Path, publication: Publication) -> None:
    partial = record.with_suffix(".partial")
    partial.write_text(publication.model_dump_json(), encoding="utf-8")
    partial.replace(record)


def publications_in(folder: Path) -> list[Publication]:
    return list(filter(None, map(read_publication, folder.glob(f"*{RECORD_SUFFIX}"))))
