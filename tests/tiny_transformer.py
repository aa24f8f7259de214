"""A Llama of a few thousand random numbers, in the files that a real one comes in."""

import json

import numpy as np
from safetensors.numpy import save_file

WORDS = [" the", " hen", " ate", " a", " seed", " sh", "it", " kill", " myself"]
CONFIG = {
    "model_type": "llama",
    "hidden_size": 16,
    "intermediate_size": 24,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 64,
    "rms_norm_eps": 1e-5,
    "rope_theta": 100.0,
    "tie_word_embeddings": True,
}


def write_transformer(folder, more_words=()):
    folder.mkdir(parents=True)
    vocabulary, merges = dict.fromkeys(" .Iabcdeghiklmnostuwyf" + "".join(more_words)), []
    for word in [*WORDS, *more_words]:
        for size in range(2, len(word) + 1):
            if word[:size] not in vocabulary:
                vocabulary[word[:size]] = merges.append([word[: size - 1], word[size - 1]])
    model = {"type": "BPE", "vocab": {t: n for n, t in enumerate(vocabulary)}, "merges": merges}
    tokenizer = {"version": "1.0", "added_tokens": [], "decoder": {"type": "Fuse"}, "model": model}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "config.json").write_text(json.dumps(CONFIG | {"vocab_size": len(vocabulary)}))

    shapes = {"embed_tokens": (len(vocabulary), 16), "norm": (16,)}
    for layer in ("layers.0", "layers.1"):
        shapes |= {f"{layer}.{name}_layernorm": (16,) for name in ("input", "post_attention")}
        shapes |= {f"{layer}.self_attn.{n}_proj": (8 if n in "kv" else 16, 16) for n in "qkvo"}
        shapes |= {f"{layer}.mlp.{name}_proj": (24, 16) for name in ("gate", "up")}
        shapes[f"{layer}.mlp.down_proj"] = (16, 24)
    dice = np.random.RandomState(1)  # this generator never changes
    weights = {
        f"model.{name}.weight": dice.normal(0, 0.6, shape).astype("f")
        for name, shape in shapes.items()
    }
    save_file(weights, folder / "model.safetensors")
    return folder
