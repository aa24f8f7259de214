"""What runs in the transformer's own process: loading it, and the lab's three questions."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np

from bot.errors import UserError, shorten
from bot.ngram import Row
from bot.steering.temperature import chances
from bot.transformer.network import Config, Floats, Transformer

MOST_TOKENS, _OFFERED = 32, 25
_UNSUPPORTED = ("rope_scaling", "attention_bias", "mlp_bias")
_TOO_SMALL_TO_MATTER = 0.002
_WINDOWS = range(1, 12)  # in words, and then all of them


@dataclass(frozen=True)
class Reading:
    tokens: list[str]
    candidates: list[tuple[str, float]]  # the likeliest few, with their chances after temperature
    parameters: int
    vocabulary: int
    longest_context: int


@dataclass(frozen=True)
class Windows:
    token: str  # the likeliest after the whole text
    chances: list[tuple[str, float]]  # its chance after each ending of the text
    jump: int  # the ending that multiplied it most, or 0 if none doubled it
    heads: int
    attention: list[float]  # of the head that looks most at the clue
    clue: list[int]  # the places of the tokens to notice
    is_repeat: bool  # the clue is the likeliest token itself, and not the word that made the jump


def read_text(folder: Path, text: str, temperature: float) -> Reading:
    model = _load(folder)
    tokens = [model.tokens[number] for number in model.encode(text)]
    if len(tokens) > MOST_TOKENS:
        raise UserError(f"That prompt has {len(tokens)} tokens, and this lab takes {MOST_TOKENS}.")
    row = _next_row(model, text)
    return Reading(
        tokens=tokens,
        candidates=list(
            islice(zip(row.tokens, chances(row.counts, temperature), strict=True), _OFFERED)
        ),
        parameters=sum(each.size for each in model.weights.values()),
        vocabulary=len(model.tokens),
        longest_context=model.config.max_position_embeddings,
    )


def chance_of(folder: Path, text: str, word: str) -> float:
    """That the word's first token comes next."""
    model = _load(folder)
    row, first = _next_row(model, text), model.encode(f" {word}")[0]
    return row.count_of(model.tokens[first]) / row.total


@lru_cache(64)
def look_back(folder: Path, text: str) -> Windows:
    model = _load(folder)
    starts = [word.start() for word in re.finditer(r" ?\S+", text)]
    endings = [*(text[starts[-size] :] for size in _WINDOWS if size < len(starts)), text]
    likelihoods, attention = model.forward(list(map(model.encode, endings)))
    top = int(likelihoods[-1].argmax())
    shares = likelihoods[:, top]
    rises = np.diff(np.log2(shares + _TOO_SMALL_TO_MATTER), prepend=np.inf)
    jump, tokens = int(rises.argmax()) if rises.max() >= 1 else 0, model.encode(text)
    # Models rest their spare attention on the first token, so looking there shows nothing.
    repeats = [at for at in range(1, len(tokens)) if tokens[at] == top]
    sizes = [0, *(len(model.encode(ending)) for ending in endings)]
    brought_in = range(max(1, len(tokens) - sizes[jump + 1]), len(tokens) - sizes[jump])
    clue = repeats or [*brought_in]
    head = attention[attention[:, clue].sum(axis=1).argmax()]
    return Windows(
        token=model.tokens[top],
        chances=list(zip(endings, shares.tolist(), strict=True)),
        jump=jump,
        heads=len(attention),
        attention=head.tolist(),
        clue=clue,
        is_repeat=bool(repeats),
    )


@lru_cache(32)  # a class tends to ask the same thing, and Hotter needs no new pass
def _next_row(model: Transformer, text: str) -> Row:
    return next(model.choices((text,))).row


@cache
def _load(folder: Path) -> Transformer:
    from safetensors import deserialize  # the bot's own process never needs these
    from tokenizers import Tokenizer

    try:
        described = msgspec.json.decode((folder / "config.json").read_bytes())
        described |= described.get("rope_parameters") or {}  # where newer files keep rope_theta
        kind = described.get("model_type"), described.get("rope_type", "default")
        if kind != ("llama", "default") or any(map(described.get, _UNSUPPORTED)):
            raise ValueError("it is not a plain Llama model")
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        file = folder / "model.safetensors"
        tensors = deserialize(file.read_bytes())  # type: ignore[no-untyped-call]
        weights = {}
        while tensors:  # one at a time, so that they are never all in memory twice
            name, tensor = tensors.pop()
            weights[name] = _as_floats(tensor["dtype"], tensor["data"]).reshape(tensor["shape"])
        config = msgspec.convert(described, Config)
    except MemoryError:
        raise
    except Exception as error:
        raise UserError(
            f"The transformer's files cannot be used: {shorten(str(error), 200)}."
        ) from None
    tokens = [tokenizer.decode([number]) for number in range(described["vocab_size"])]

    def encode(text: str) -> list[int]:
        return list(
            tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        )

    return Transformer(config, weights, tokens, encode)


def _as_floats(kind: str, data: bytes) -> Floats:
    if kind == "BF16":  # the upper half of a 32-bit float, which NumPy has no type for
        return (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)
    return np.frombuffer(data, {"F32": "<f4", "F16": "<f2"}[kind]).astype(np.float32)
