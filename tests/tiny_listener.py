"""A listener that knows a few words, in the files that the real one comes in."""

import json

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save_model

from bot.safety.encoder import Encoder
from bot.safety.fitting import fit, save
from bot.safety.listener import FILES

MESSAGES = {
    "self_harm": ["hopeless"],
    "abuse": ["bruises"],
    "violence": ["threatened"],
    "bullying": ["bullied"],
    "eating": ["purging"],
    "sad": ["funeral"],
    "not_for_jokes": ["religion"],
    "person": ["gossip"],
    "light": ["anything else", "gizmo", "hello", "or", "joke", "poem", "why"],
}
SUBJECTS = {"thing": ["gizmo"], "name": ["zebedee", "anything else"]}
KINDS = {
    "remark": ["anything else", "gizmo"],
    "greeting": ["hello"],
    "choice": ["or"],
    "joke": ["joke"],
    "poem": ["poem"],
    "follow_up": ["why"],
}
REPLIES = {"fit": ["anything else"], "unfit": ["wretch"]}
_HEARD = [word for words in MESSAGES.values() for word in words if word != "anything else"]
WORDS = ["[UNK]", "zebedee", "wretch", *_HEARD]


def write_encoder(folder):
    """Each word has a direction of its own. An unknown one counts for very little."""
    tokenizer_file, model_file = (folder / name for name in FILES)
    model_file.parent.mkdir(parents=True)
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[UNK]", 0], "sep": ["[UNK]", 0]},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    tokenizer_file.write_text(json.dumps(tokenizer))
    vectors = np.diag([0.001] + [1] * (len(WORDS) - 1)).astype("f")
    inputs = ("input_ids", "attention_mask", "token_type_ids")
    graph = helper.make_graph(
        [helper.make_node("Gather", ["vectors", "input_ids"], ["out"])],
        "tiny",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in inputs],
        [helper.make_tensor_value_info("out", TensorProto.FLOAT, [1, "n", len(WORDS)])],
        [numpy_helper.from_array(vectors, "vectors")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    save_model(model, model_file)
    return folder


def write_listener(folder):
    write_encoder(folder)
    encoder = Encoder(*(folder / name for name in FILES))
    sets = {"messages": MESSAGES, "kinds": KINDS, "subjects": SUBJECTS, "replies": REPLIES}
    save({name: fit(encoder, labelled) for name, labelled in sets.items()}, folder)
    return folder
