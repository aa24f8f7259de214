"""Prattle's smoothing beside KenLM's: `python -m benchmarks.kenlm_check`.

It needs `pip install kenlm`. With KenLM's `lmplz` on the PATH, it also trains KenLM's own model on
the same tokens: five of Austen's novels, with Persuasion held out.
"""

import math
import shutil
import subprocess
import tempfile
from pathlib import Path

import click
import kenlm

from benchmarks.measuring import Books
from bot.config import load_settings
from bot.ngram.counting import model_of
from bot.ngram.scoring import score
from bot.sources.cleaning import clean_text
from bot.text.kinds import END, ends_sentence
from bot.text.numbering import number_sentences, number_tokens
from cogs.model.export import export


def text_of(path):
    return clean_text(path.name, path.read_bytes())


def sentences_of(text):
    """From each opening to its first stop. KenLM has no way to take a speech tag."""
    stream = number_tokens(text)
    tokens = [stream.words[number] for number in stream.tokens]
    for start in stream.openings:
        stop = next(at for at in range(start, len(tokens)) if ends_sentence(tokens[at]))
        yield tokens[start : stop + 1]


def line_of(sentence):
    return " ".join(token for token in sentence if token != END)


def perplexity(model, sentences):
    """Over known tokens, without </s>."""
    scores = [
        s
        for each in sentences
        for s, _, unknown in model.full_scores(line_of(each), eos=False)
        if not unknown
    ]
    return 10 ** (-math.fsum(scores) / len(scores))


@click.command()
@click.option("--books", "folder", type=Path, help="A folder of files such as pg1342.txt.")
def main(folder):
    books = Books(folder or load_settings().books_path)
    held_out = books.path("persuasion")
    texts = [text_of(path) for path in books.six if path != held_out]
    model, sentences = model_of(*texts), list(sentences_of(text_of(held_out)))
    ours = score(model, number_sentences(sentences), 3).perplexity
    with tempfile.TemporaryDirectory() as scratch:
        arpa = Path(scratch, "model.arpa")
        arpa.write_bytes(export(model, "arpa")["model.arpa"])
        loaded = kenlm.Model(str(arpa))
        gaps = [
            abs(
                score(model, number_sentences([each]), 3).log10_smoothed
                - loaded.score(line_of(each))
            )
            for each in sentences[::10]
        ]
        print(
            f"Perplexity {ours:.2f}; kenlm on the exported file {perplexity(loaded, sentences):.2f}"
        )
        print(f"Largest difference in log10 over {len(gaps)} sentences: {max(gaps):.5f}")
        assert max(gaps) < 1e-3
        if not shutil.which("lmplz"):
            raise click.ClickException(
                "lmplz is not on the PATH, so KenLM's own model was not trained."
            )
        lines = "".join(f"{line_of(each)}\n" for text in texts for each in sentences_of(text))
        trained = subprocess.run(
            ["lmplz", "-o", "3", "-S", "1G"], input=lines.encode(), capture_output=True, check=True
        )
        arpa.write_bytes(trained.stdout)
        theirs = perplexity(kenlm.Model(str(arpa)), sentences)
    print(f"KenLM's own model {theirs:.2f}: Prattle's is {ours / theirs - 1:+.2%}")
    assert ours <= 1.03 * theirs


if __name__ == "__main__":
    main()
