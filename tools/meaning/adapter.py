"""The embedding model, fine-tuned for another job by a small low-rank adapter (LoRA)."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tools.arrays import Scores
from tools.meaning.encoder import Encoder, Transformer
from tools.notices import warn_once

if TYPE_CHECKING:
    from onnx import GraphProto, TensorProto

ADAPTER_VERSION = 1

_LARGEST_STEP = 64
"""Weights have seven bits, as the model's own do: with eight, sums overflow on processors without VNNI."""


class Adapter(NamedTuple):
    model: str
    digest: str
    """Of the model's ONNX file. No other file has the weights that the adapter was fitted to."""
    arrays: dict[str, Scores]
    """`<layer>.down` @ `<layer>.up` is added to a layer's weights. A head has a `.weight` and a `.bias`."""

    def save(self, path: Path) -> None:
        halved = {name: array.astype(np.float16) for name, array in self.arrays.items()}
        np.savez_compressed(
            path, allow_pickle=False, version=ADAPTER_VERSION, model=[self.model, self.digest], **halved
        )

    @classmethod
    def load(cls, path: Path) -> "Adapter":
        with np.load(path) as saved:
            arrays = {name: saved[name].astype(np.float32) for name in saved if "." in name}
            return cls(*_fitted_to(path), arrays)


class QuantizedLayer(NamedTuple):
    steps: "TensorProto"
    scales: "TensorProto"
    """One for each output."""

    def weights(self) -> Scores:
        from onnx.numpy_helper import to_array

        weights: Scores = to_array(self.steps) * to_array(self.scales)
        return weights

    def store(self, weights: Scores) -> None:
        from onnx.numpy_helper import from_array

        scales = np.abs(weights).max(axis=0) / _LARGEST_STEP
        self.steps.CopyFrom(from_array((weights / scales).round().astype(np.int8), self.steps.name))
        self.scales.CopyFrom(from_array(scales, self.scales.name))


def layers_of(graph: "GraphProto") -> dict[str, QuantizedLayer]:
    """The linear layers, under names such as "encoder.layer.0.output.dense"."""
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    return {
        node.name[1:].rpartition("/")[0].replace("/", "."): QuantizedLayer(
            tensors[node.input[1]], tensors[node.input[1].removesuffix("quantized") + "scale"]
        )
        for node in graph.node
        if node.op_type == "MatMulInteger" and node.input[1] in tensors
    }


class TunedModel:
    def __init__(self, encoder: Encoder, adapter: Adapter) -> None:
        import onnx

        model = onnx.load(encoder.path)
        for name, layer in layers_of(model.graph).items():
            layer.store(layer.weights() + adapter.arrays[f"{name}.down"] @ adapter.arrays[f"{name}.up"])
        self._heads = {
            name: each for name, each in adapter.arrays.items() if not name.endswith((".down", ".up"))
        }
        self.by_token = Transformer(model.SerializeToString()).by_token

    def scores(self, head: str, vectors: Scores) -> Scores:
        scores: Scores = vectors @ self._heads[f"{head}.weight"] + self._heads[f"{head}.bias"]
        return scores


_tuned: dict[Path, TunedModel] = {}
"""An adapter fits one model, so every catalog of a process shares it."""


def tuned_model(encoder: Encoder, path: Path) -> TunedModel | None:
    """None if the adapter at `path` was fitted to another model."""
    model, digest = _fitted_to(path)
    if digest != encoder.digest:
        warn_once(f"Going without the tagger and the cross-encoder: they only fit the quantized {model}.")
        return None
    if path not in _tuned:
        _tuned[path] = TunedModel(encoder, Adapter.load(path))
    return _tuned[path]


@cache
def _fitted_to(path: Path) -> tuple[str, str]:
    with np.load(path) as saved:
        model, digest = saved["model"].tolist()
    return model, digest
