"""The full sentence model. It is slow, so callers spend it on few and short texts."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from apps.language.model_files import model_folder

TOKENS_A_BATCH = 1024
CHARACTERS_A_TOKEN = 8


@cache
def tokenizer() -> Any:
    """It takes 300 MB and starts no thread, so a server loads it before it forks."""
    from tokenizers import Tokenizer

    loaded = Tokenizer.from_file(str(model_folder() / "tokenizer.json"))
    loaded.padding = loaded.truncation = None
    return loaded.compile()


class Encoder:
    def __init__(self, threads: int = 1) -> None:
        import onnxruntime

        folder = model_folder()
        self._tokens = np.load(folder / "tokens.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(folder / "layers.onnx", options)

    def encode(self, texts: Sequence[str], max_tokens: int) -> np.ndarray:
        by_length: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for row, text in enumerate(texts):
            *ids, closing = tokenizer().encode(text[: max_tokens * CHARACTERS_A_TOKEN]).ids
            ids = [*ids[: max_tokens - 1], closing]
            by_length[len(ids)][row] = ids
        vectors = np.zeros((len(texts), self._tokens.shape[1]), np.float32)
        for length, ids_of_row in by_length.items():
            rows, all_ids, size = (
                list(ids_of_row),
                np.array(list(ids_of_row.values())),
                TOKENS_A_BATCH // length,
            )
            for start in range(0, len(rows), size):
                embedded = self._tokens[all_ids[start : start + size]] + self._positions[:length]
                [states] = self._session.run(None, {"embedded": embedded})
                vectors[rows[start : start + size]] = states.mean(axis=1)
        return unit(vectors)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length one, or zero if it was."""
    scaled: np.ndarray = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


@cache
def _encoder() -> Encoder:
    return Encoder()


def encode(texts: Sequence[str], max_tokens: int = 64) -> np.ndarray:
    """One unit vector a text, from its first tokens."""
    return _encoder().encode(texts, max_tokens)
