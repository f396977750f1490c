"""Parquet files. Importing this module needs the `parquet` extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow
import pyarrow.parquet
from pydantic_core import from_json

from tools.catalog.readers.file_limits import check_columns, check_unpacked
from tools.catalog.readers.source import Source
from tools.catalog.readers.table import Record, Table
from tools.errors import CatalogError

_BATCH_ROWS = 256


def read_parquet(source: Source) -> Table:
    with _opened(source) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_unpacked(sum(group.total_byte_size for group in groups), source.size)
        check_columns(len(file.schema_arrow))
        return Table("Parquet", file.schema_arrow.names, _records(source))


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    try:
        with pyarrow.parquet.ParquetFile(source.path) as file:
            yield file
    except (pyarrow.ArrowException, ValueError, KeyError) as error:
        raise CatalogError(f"the Parquet file is damaged ({type(error).__name__}).") from error


def _records(source: Source) -> Iterator[Record]:
    number = unpacked = 0
    with _opened(source) as file:
        json_maps = [field.name for field in file.schema_arrow if _is_map_of_json(field.type)]
        for batch in file.iter_batches(_BATCH_ROWS):
            # The stated sizes are those before repeated values are spelled out.
            unpacked += batch.nbytes
            check_unpacked(unpacked, source.size)
            for row in batch.to_pylist(maps_as_pydicts="strict"):
                for name in json_maps:
                    row[name] = {key: value and from_json(value) for key, value in (row[name] or {}).items()}
                number += 1
                yield Record(number, row)


def _is_map_of_json(kind: Any) -> bool:
    return bool(pyarrow.types.is_map(kind)) and isinstance(kind.item_type, pyarrow.JsonType)
