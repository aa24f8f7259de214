"""The replies that docs/replies.md rates: python -m benchmarks.replies --corpus austen

It prints each held-out message and its reply, for rating. The figures that need no rater follow.
"""

import asyncio
import tomllib
from pathlib import Path

import click

from benchmarks.care import answer, listening_caller

HELD_OUT = Path(__file__).parent / "held_out/kinds.toml"
CLASS = 30


async def run(messages, corpus):
    by_kind = tomllib.loads(messages.read_text("utf-8"))
    sent = [(kind, line) for kind, text in by_kind.items() for line in text.strip().splitlines()]
    async with listening_caller(corpus) as caller:
        named_rightly = 0
        for kind, message in sent:
            heard, _, said = await answer(caller, message)
            named_rightly += heard == kind
            print(kind, heard, message, said, sep="\t")
        print(f"Kind named rightly: {named_rightly} of {len(sent)}")
        different = []
        for text in by_kind.values():
            message = text.strip().splitlines()[0]
            different.append(len({(await answer(caller, message))[2] for _ in range(CLASS)}))
        print(f"Different answers when {CLASS} send one message, at the least: {min(different)}")


@click.command()
@click.argument("messages", type=Path, default=HELD_OUT)
@click.option("--corpus", default="austen-style")
def main(messages, corpus):
    asyncio.run(run(messages, corpus))


if __name__ == "__main__":
    main()
