"""Named arrays in one file that is mapped and not read, so that every process shares one copy in memory."""

import mmap
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

PACK_SUFFIX = ".vectors"

Arrays = dict[str, NDArray[Any]]


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """As .npy files end to end, the names first. NumPy cannot map the members of an .npz."""
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        for array in (np.array(list(arrays)), *arrays.values()):
            file.write(bytes(-file.tell() % npy.ARRAY_ALIGN))
            npy.write_array(file, np.ascontiguousarray(array), version=(1, 0))
    partial.replace(path)


def map_arrays(path: Path) -> Arrays:
    """Raises ValueError if the file is cut short or is no pack."""
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

        def next_array() -> NDArray[Any]:
            file.seek(-file.tell() % npy.ARRAY_ALIGN, 1)
            npy.read_magic(file)
            shape, _, dtype = npy.read_array_header_1_0(file)
            array = np.frombuffer(content, dtype, prod(shape), file.tell()).reshape(shape)
            file.seek(array.nbytes, 1)
            return array

        return {name: next_array() for name in next_array().tolist()}
