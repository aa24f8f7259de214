"""A text's meaning as a list of numbers, from a small neural model. It never writes a word."""

import os
import unicodedata
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.text import well_formed

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, tokenizer_file: Path, model_file: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to its maker unless told not to
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # its errors are raised, and need not be printed too
        self._model = onnxruntime.InferenceSession(model_file, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file)).compile()

    def vector(self, text: str) -> Vectors:
        """Its length is 1. Texts that mean much the same get vectors that point the same way."""
        readable = unicodedata.normalize("NFKC", well_formed(text))
        tokens = np.array([self._tokenizer.encode(readable, padding=None).ids], np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        [[vector_of_each_token]] = self._model.run(None, inputs)
        average: Vectors = vector_of_each_token.mean(axis=0)
        return average / np.linalg.norm(average)

    def knows(self, word: str) -> bool:
        """It spells out a rare word in pieces, and can only guess what that one means."""
        return self._tokenizer.token_to_id(word) is not None
