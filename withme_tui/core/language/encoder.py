"""The sentence encoder: likeness by meaning, with word overlap wherever it cannot serve."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import Sentence

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

    Vector = NDArray[float32]

MODEL_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"

# What a sentence is about shows early, and the model's time grows faster than its input.
_MOST_CHARACTERS, _MOST_TOKENS = 1000, 128
_REMEMBERED = 8192


class Encoder:
    """The `Likeness` of the model in a folder. Any thread may call it, and it never raises."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.fault = ""
        """Why the files that are there could not be loaded."""
        self._model: _Model | None = None
        self._tried = False
        self._lock = threading.RLock()

    @property
    def is_present(self) -> bool:
        return all((self.folder / name).is_file() for name in (MODEL_FILE, TOKENIZER_FILE))

    def load(self) -> bool:
        """Load the model now, which takes about half a second. False if that cannot be done."""
        with self._lock:
            self._tried = True
            try:
                if self._model is None and self.is_present:
                    self._model, self.fault = _Model(self.folder), ""
            # The two libraries raise plain `Exception`s for a damaged file.
            except Exception as error:
                self.fault = str(error) or type(error).__name__
            return self._model is not None

    def __call__(self, sentence: Sentence, others: Sequence[Sentence]) -> list[float]:
        if not others or sentence.is_unspaced:
            return word_overlap(sentence, others)
        with self._lock:
            if not self._tried:
                self.load()
            if self._model is None:
                return word_overlap(sentence, others)
            # The model knows English only.
            texts = [s.text for s in (sentence, *others) if not s.is_unspaced]
            own, *theirs = map(self._model.vector, texts)
        cosines = iter(_cosines(own, theirs))
        return [
            word_overlap(sentence, [other])[0] if other.is_unspaced else next(cosines)
            for other in others
        ]


def _cosines(own: Vector, theirs: list[Vector]) -> list[float]:
    import numpy

    return numpy.clip(numpy.array(theirs) @ own, 0, 1).tolist() if theirs else []


class _Model:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A pool of threads gains nothing on one sentence, and spins while the person types.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(folder / MODEL_FILE), options, providers=["CPUExecutionProvider"]
        )
        self.vector = lru_cache(_REMEMBERED)(self._encoded)
        # Some other model may load and still not fit. That has to show here, not in a turn.
        self.vector("A first sentence.")

    def _encoded(self, text: str) -> Vector:
        """The text's direction, of length 1.

        Texts go one at a time. The model scales its numbers to the whole batch, so in a batch a
        likeness would depend on which other sentences happened to be new.
        """
        import numpy

        # The tokeniser refuses lone surrogates.
        opening = text[:_MOST_CHARACTERS].encode(errors="ignore").decode()
        tokens = numpy.array([self._tokenizer.encode(opening).ids], dtype=numpy.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": numpy.ones_like(tokens),
            "token_type_ids": numpy.zeros_like(tokens),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        unit: Vector = mean / numpy.linalg.norm(mean)
        return unit
