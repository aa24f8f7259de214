"""A real transformer, of the Llama family. It answers the n-gram's question: what comes next?

An n-gram looks its context up in a table. Here each token is a list of numbers. Every layer lets
each token gather from the tokens before it (attention), and then works on it alone. The last
token's numbers are compared with those of every token in the vocabulary, which gives the chances.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from bot.ngram import Choices, Ngram, Reason, Row

Floats = NDArray[np.float32]

_PARTS = 10**15  # a row holds whole numbers, so a chance becomes so many parts


@dataclass(frozen=True)
class Config:
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    max_position_embeddings: int
    rms_norm_eps: float
    rope_theta: float


@dataclass(frozen=True, eq=False)
class Transformer:
    config: Config
    weights: dict[str, Floats]
    tokens: list[str]  # the vocabulary. A token that starts a word begins with a space.
    encode: Callable[[str], list[int]]

    def choices(self, history: Ngram) -> Iterator[Choices]:
        """Its context is the whole history, and it never needs to fall back."""
        [likelihoods], _ = self.forward([self.encode("".join(history))])
        ranking = np.argsort(-likelihoods, kind="stable")
        counts = tuple((likelihoods[ranking] * _PARTS + 1).astype(np.int64).tolist())
        row = Row(tuple(self.tokens[at] for at in ranking.tolist()), counts, sum(counts))
        yield Choices(history, Reason.USUAL, row, counts)

    def forward(self, texts: list[list[int]]) -> tuple[NDArray[np.float64], Floats]:
        """Each text's chances for the next token, and where each head of the last text's last
        token looked.

        The texts are laid end to end, since one long pass is quicker than many short ones.
        """
        position = np.concatenate([np.arange(len(text)) for text in texts])
        start = np.arange(len(position)) - position
        can_see = (start[:, None] == start) & (position[:, None] >= position)
        embeddings = self.weights["model.embed_tokens.weight"]
        x, looked = embeddings[np.concatenate(texts)], []
        for layer in (f"model.layers.{n}" for n in range(self.config.num_hidden_layers)):
            gathered, attention = self._attention(
                layer, self._norm(f"{layer}.input_layernorm", x), position, can_see
            )
            x = x + gathered
            x = x + self._feed_forward(layer, self._norm(f"{layer}.post_attention_layernorm", x))
            looked.append(attention[:, -1, -len(texts[-1]) :])
        lasts = self._norm("model.norm", x[np.cumsum([len(text) for text in texts]) - 1])
        scores = lasts @ self.weights.get("lm_head.weight", embeddings).T
        return _softmax(scores.astype(np.float64)), np.concatenate(looked)

    def _attention(
        self, layer: str, x: Floats, position: Any, can_see: Any
    ) -> tuple[Floats, Floats]:
        """Each token asks a query, and takes the values of the tokens whose keys match it."""
        heads = self.config.num_attention_heads

        def by_head(name: str, distinct: int) -> Floats:
            split = self._linear(f"{layer}.self_attn.{name}_proj", x).reshape(len(x), distinct, -1)
            return split.transpose(1, 0, 2).repeat(heads // distinct, axis=0)

        queries = self._turned(by_head("q", heads), position)
        keys = self._turned(by_head("k", self.config.num_key_value_heads), position)
        matches = queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5
        attention = _softmax(np.where(can_see, matches, -np.inf))
        gathered = attention @ by_head("v", self.config.num_key_value_heads)
        joined = gathered.transpose(1, 0, 2).reshape(len(x), -1)
        return self._linear(f"{layer}.self_attn.o_proj", joined), attention

    def _turned(self, x: Floats, position: Any) -> Floats:
        """Word order: pairs of numbers are turned by angles that grow with the position."""
        a, b = np.split(x, 2, axis=-1)
        speeds = self.config.rope_theta ** -(np.arange(a.shape[-1]) / a.shape[-1])
        angles = np.outer(position, speeds).astype(np.float32)
        cos, sin = np.cos(angles), np.sin(angles)
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], axis=-1)

    def _feed_forward(self, layer: str, x: Floats) -> Floats:
        gate, value = (self._linear(f"{layer}.mlp.{name}_proj", x) for name in ("gate", "up"))
        opening = gate * (1 + np.tanh(gate / 2)) / 2  # SiLU: near 0 for a gate well below 0
        return self._linear(f"{layer}.mlp.down_proj", opening * value)

    def _linear(self, name: str, x: Floats) -> Floats:
        return (self.weights[f"{name}.weight"] @ x.T).T

    def _norm(self, name: str, x: Floats) -> Floats:
        size = np.sqrt(np.mean(x * x, axis=-1, keepdims=True) + self.config.rms_norm_eps)
        return cast(Floats, x / size * self.weights[f"{name}.weight"])


def _softmax(scores: NDArray[Any]) -> NDArray[Any]:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return cast(NDArray[Any], powers / powers.sum(axis=-1, keepdims=True))
