"""A shop's export file with its shop file: indexing the two, and publishing the result to servers."""

import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from tools.catalog.catalog import INDEX_VERSION, Catalog
from tools.catalog.index import index_folder, index_path, open_catalog, open_index, remove_unused, writing_in
from tools.catalog.publication import (
    RECORD_SUFFIX,
    Publication,
    Refusal,
    publications_in,
    read_publication,
    write_publication,
)
from tools.catalog.shop import SHOP_FILE, Shop, load_shop
from tools.errors import CatalogError


class Indexed(NamedTuple):
    catalog: Catalog
    publication: Publication
    """Its record, whether or not that has been published."""


class Export:
    def __init__(self, path: Path, home: Path, shop_path: Path | None) -> None:
        self.path = path
        self._home = home
        self._shop_path = shop_path
        self._shop_file = (shop_path or path.parent / SHOP_FILE).absolute()
        self._folder = index_folder(path, home)
        name = xxh3_64_hexdigest(bytes(self._shop_file.parent.resolve() / self._shop_file.name))
        self.record = self._folder / f"{name}{RECORD_SUFFIX}"

    def index(self, progress: Callable[[int], None] | None = None) -> Indexed:
        """The files as they are now. Servers do not see the result until it is published."""
        catalog = open_catalog(self.path, self._home, load_shop(self.path, self._shop_path), progress)
        with self.path.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            last_byte, exported_at = file.read(), os.fstat(file.fileno()).st_mtime
        publication = Publication(
            index=catalog.index_path.name,
            index_version=INDEX_VERSION,
            built_at=catalog.built_at,
            shop_file=str(self._shop_file).encode(errors="replace").decode(),
            shop_text=self._shop_text(),
            products=catalog.size,
            ends_in_newline=last_byte == b"\n",
            exported_at=exported_at,
        )
        return Indexed(catalog, publication)

    def is_as_published(self, publication: Publication) -> bool:
        index = index_path(self.path, self._home, load_shop(self.path, self._shop_path))
        same = (index.name, self._shop_text()) == (publication.index, publication.shop_text)
        return same and index.is_file()

    def published(self) -> Publication | None:
        return read_publication(self.record)

    def published_with_other_shop_files(self) -> list[Publication]:
        ours = self.published()
        return [each for each in publications_in(self._folder) if each != ours]

    def open(self, publication: Publication) -> Indexed:
        """It needs neither the export nor the shop file."""
        if publication.index_version != INDEX_VERSION:
            raise CatalogError("The published index was built by another version of Shopclerk.")
        try:
            table = tomllib.loads(publication.shop_text)
            shop = Shop.model_validate({key: value for key, value in table.items() if key != "version"})
        except ValueError:
            raise CatalogError("The published shop file is for another version of Shopclerk.") from None
        catalog = open_index(self._folder / publication.index, shop)
        if catalog is None:
            raise CatalogError("The published index is missing or damaged.")
        return Indexed(catalog, publication)

    def publish(self, publication: Publication) -> None:
        with writing_in(self._folder):
            if not (self._folder / publication.index).is_file():
                raise CatalogError(f"{self.path} was indexed again meanwhile. Try once more.")
            write_publication(self.record, publication)
            remove_unused(self._folder)

    def annotate(self, seen: Publication, refusal: Refusal | None, exported_at: float) -> None:
        """Does nothing if another edition has been published since `seen`."""
        with writing_in(self._folder):
            if (now := self.published()) and now.edition == seen.edition:
                notes = {"refusal": refusal, "exported_at": exported_at}
                write_publication(self.record, now.model_copy(update=notes))

    def _shop_text(self) -> str:
        return self._shop_file.read_text(encoding="utf-8-sig") if self._shop_file.is_file() else ""


def loss_between(before: Publication | None, after: Publication) -> str | None:
    """In words, if more than half of the products are gone."""
    if before is None or 2 * after.products >= before.products:
        return None
    return f"The export has lost more than half its products ({before.products:,} to {after.products:,})."
