import numpy as np
import pytest

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from tools.meaning.adapter import Adapter, TunedModel
from tools.meaning.encoder import Encoder, Transformer

torch = pytest.importorskip("torch", reason="PyTorch is not installed: it comes with the extra `fine-tune`")
from evaluator.training.fine_tuning import UNLABELLED, Bert, LabelledText, Schedule, fine_tuned  # noqa: E402
from evaluator.training.tagger import Line  # noqa: E402

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL, MODEL_FILE)


def test_the_forward_pass_is_that_of_the_shipped_model(encoder):
    first, second = encoder.tokens("a kettle"), encoder.tokens("Steel Jug Kettle, 1.7 L")[1:]
    ids = torch.tensor([[*first, *second, 0, 0]])
    is_second = torch.tensor([[0] * len(first) + [1] * len(second) + [0, 0]])
    with torch.no_grad():
        ours = Bert(encoder, {}).by_token(ids, is_second, (ids > 0).long())[0, :-2].numpy()
    theirs = Transformer(encoder.path).by_token(first, second)
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.97


def test_what_is_learned_survives_saving_and_quantizing(encoder, tmp_path):
    def example(text, label):
        tokens = encoder.tokens(text)
        return LabelledText(tokens, [], label, [UNLABELLED] * len(tokens))

    things = ("wool", "silk", "nuts", "red", "steel", "oak")
    taught = [
        example(f"{word} {thing}", label) for label, word in enumerate(("no", "only")) for thing in things
    ]
    fine_tuned(encoder, {"text": 2, "token": 2}, lambda _: taught, Schedule(20, 2e-3, 100)).save(
        path := tmp_path / "adapter.npz"
    )
    model = TunedModel(encoder, Adapter.load(path))
    vectors = [model.by_token(encoder.tokens(text)).mean(axis=0) for text in ("no glass", "only glass")]
    assert model.scores("text", np.stack(vectors)).argmax(axis=1).tolist() == [0, 1]


def test_marks_are_found_in_the_plain_text():
    line = Line("{-velvet} is a nightmare with {=cats}", None, True)
    found = [(line.text[start:end], stance) for start, end, stance in line.phrases()]
    assert found == [("velvet", "refused"), ("cats", "mentioned")]
