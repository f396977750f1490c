"""Fine-tuning the embedding model with a low-rank adapter, in PyTorch, from the very weights that ship."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor
from torch.nn import functional

from evaluator.terminal import console
from tools.meaning.adapter import Adapter, layers_of
from tools.meaning.encoder import Encoder

UNLABELLED = -100

_RANK = 16
_ATTENTION_HEADS = 12
_WARM_UP = 0.06
_DROPOUT = 0.1
_REPORTED_EVERY = 100


class LabelledText(NamedTuple):
    first: list[int]
    second: list[int]
    """The tokens of a pair of texts. The second may be empty."""
    text: int
    tokens: list[int]
    """The labels for the two heads: one for the whole, and one for each token."""

    @property
    def size(self) -> int:
        return len(self.first) + len(self.second)


class Schedule(NamedTuple):
    epochs: int
    learning_rate: float
    tokens_a_batch: int


class Bert:
    """The encoder's forward pass. Only `trained` changes."""

    def __init__(self, encoder: Encoder, heads: dict[str, int]) -> None:
        graph = onnx.load(encoder.path).graph
        self._fixed = {tensor.name: torch.tensor(to_array(tensor)) for tensor in graph.initializer}
        self._layers = {name: torch.tensor(layer.weights()) for name, layer in layers_of(graph).items()}
        self._depth = sum(name.endswith("query") for name in self._layers)
        self._width = len(self._fixed["embeddings.LayerNorm.bias"])
        # bfloat16 only pays where the processor has instructions for it.
        self._type = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
        self._layers = {name: weights.to(self._type) for name, weights in self._layers.items()}
        self.trained: dict[str, Tensor] = {}
        for name, weights in self._layers.items():
            self.trained[f"{name}.down"] = torch.randn(len(weights), _RANK) / len(weights) ** 0.5
            self.trained[f"{name}.up"] = torch.zeros(_RANK, weights.shape[1])
        for name, labels in heads.items():
            self.trained[f"{name}.weight"] = torch.zeros(self._width, labels)
            self.trained[f"{name}.bias"] = torch.zeros(labels)
        for tensor in self.trained.values():
            tensor.requires_grad_()

    def by_token(self, ids: Tensor, is_second: Tensor, is_token: Tensor) -> Tensor:
        places, padding = torch.arange(ids.shape[1]), is_token[:, None, None].log()
        state = self._embedded("word", ids) + self._embedded("token_type", is_second)
        state = self._normed("embeddings", state + self._embedded("position", places))
        if torch.is_grad_enabled():
            state = functional.dropout(state, _DROPOUT)
        for layer in (f"encoder.layer.{number}" for number in range(self._depth)):
            query, key, value = (
                self._linear(f"{layer}.attention.self.{part}", state)
                .unflatten(-1, (_ATTENTION_HEADS, -1))
                .transpose(1, 2)
                .float()
                for part in ("query", "key", "value")
            )
            # Written out, since PyTorch's fused attention is slower on texts as short as these.
            attended = (query @ key.mT / query.shape[-1] ** 0.5 + padding).softmax(-1) @ value
            attended = self._linear(f"{layer}.attention.output.dense", attended.transpose(1, 2).flatten(2))
            state = self._normed(f"{layer}.attention.output", state + attended)
            inner = functional.gelu(self._linear(f"{layer}.intermediate.dense", state))
            state = self._normed(f"{layer}.output", state + self._linear(f"{layer}.output.dense", inner))
        return state

    def loss(self, batch: Sequence[LabelledText]) -> Tensor:
        ids = _padded([each.first + each.second for each in batch], 0)
        is_second = _padded([[0] * len(each.first) + [1] * len(each.second) for each in batch], 0)
        is_token = _padded([[1] * each.size for each in batch], 0)
        vectors = self.by_token(ids, is_second, is_token)
        mean = (vectors * is_token[..., None]).sum(1) / is_token.sum(1, keepdim=True)
        loss = self._surprise("text", mean, torch.tensor([each.text for each in batch]))
        if any(each.tokens for each in batch):
            labels = _padded([each.tokens for each in batch], UNLABELLED)
            loss = loss + self._surprise(
                "token", vectors[:, : labels.shape[1]].flatten(0, 1), labels.flatten()
            )
        return loss

    def _surprise(self, head: str, vectors: Tensor, labels: Tensor) -> Tensor:
        scores = vectors @ self.trained[f"{head}.weight"] + self.trained[f"{head}.bias"]
        return functional.cross_entropy(scores, labels, ignore_index=UNLABELLED, reduction="sum")

    def _embedded(self, table: str, rows: Tensor) -> Tensor:
        steps, zero, scale = (
            self._fixed[f"embeddings.{table}_embeddings.weight_{part}"]
            for part in ("quantized", "zero_point", "scale")
        )
        return (steps[rows].float() - zero) * scale

    def _normed(self, name: str, state: Tensor) -> Tensor:
        weight, bias = (self._fixed[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, (self._width,), weight, bias, 1e-12)

    def _linear(self, name: str, state: Tensor) -> Tensor:
        rows = state.flatten(0, 1).to(self._type)
        down, up = (self.trained[f"{name}.{part}"].to(self._type) for part in ("down", "up"))
        plain = torch.addmm(self._fixed[f"{name}.bias"].to(self._type), rows, self._layers[name])
        return torch.addmm(plain, rows @ down, up).view(*state.shape[:2], -1)


def _padded(rows: list[list[int]], padding: int) -> Tensor:
    longest = max(map(len, rows))
    return torch.tensor([row + [padding] * (longest - len(row)) for row in rows], dtype=torch.long)


def _batches(examples: list[LabelledText], tokens: int, chance: Random) -> Iterator[list[LabelledText]]:
    """Examples of about one length go together, so that little is padding."""
    batch: list[LabelledText] = []
    for example in sorted(examples, key=lambda each: each.size * chance.uniform(0.88, 1.12)):
        batch.append(example)
        if len(batch) * example.size >= tokens:
            yield batch
            batch = []
    yield from filter(None, [batch])


def fine_tuned(
    encoder: Encoder, heads: dict[str, int], draw: Callable[[Random], list[LabelledText]], schedule: Schedule
) -> Adapter:
    """`heads` has the number of labels of "text" and "token". `draw` gives the examples of one epoch."""
    chance, batches = Random(0), []
    torch.manual_seed(0)
    for _ in range(schedule.epochs):
        drawn = list(_batches(draw(chance), schedule.tokens_a_batch, chance))
        batches += chance.sample(drawn, len(drawn))
    model, losses = Bert(encoder, heads), []
    optimizer = torch.optim.AdamW(model.trained.values(), fused=True)
    for step, batch in enumerate(batches, start=1):
        done = step / (len(batches) + 1)
        share = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * share
        optimizer.zero_grad()
        torch.autograd.backward(loss := model.loss(batch))
        torch.nn.utils.clip_grad_norm_(model.trained.values(), 1.0)
        optimizer.step()
        losses.append(loss.item() / len(batch))
        if step % _REPORTED_EVERY == 0:
            console.print(f"Fine-tuning: {done:.0%} done, loss {fmean(losses[-_REPORTED_EVERY:]):.3f}")
    arrays = {name: tensor.detach().numpy() for name, tensor in model.trained.items()}
    return Adapter(encoder.name, encoder.digest, arrays)
