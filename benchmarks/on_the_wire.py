"""A real bot process and the real terminal command, timed from outside."""

import asyncio
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import quantiles

from benchmarks import peers
from benchmarks.measuring import duration, print_table, seconds, verdict
from benchmarks.memory import long_text, peak_mb
from bot.config import load_settings
from bot.core.transformer import transformer_files
from bot.sources.hub import fetch
from tests.sources.samples import MAKERS
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn, Upload

TINY, LARGE = 701, 702
# Each command's options, and its terminal twin's arguments.
COMMANDS = [
    ("generate", {"explain": True}, "generate --explain"),
    ("generate", {"strategy": "haiku"}, "generate --strategy haiku"),
    ("generate", {"method": "lesson"}, "generate --method lesson"),
    ("generate", {"model": "6-gram"}, "generate --model 6-gram"),
    ("reply", {"message": "any cake?"}, "reply cake"),
    ("predict", {"context": "the"}, "predict the"),
    ("compare", {}, "compare"),
    ("compare", {"by": "context"}, "compare --by context"),
    ("score", {"sentence": "She was a hen."}, "score She was a hen."),
    ("model show", {}, "model show"),
    ("model table", {}, "model table"),
    ("model table", {"form": "grid"}, "model table --form grid"),
    ("model export", {}, "model export --force"),
    ("model export", {"format": "arpa"}, "model export --force --format arpa"),
    ("model sources", {}, "model sources"),
    ("play next-word", {}, ""),
    ("play real-or-fake", {}, ""),
    ("lab beam", {}, "lab beam"),
    ("lab collapse", {}, "lab collapse"),
    ("lab similar", {}, "lab similar"),
    ("lab facts", {}, "lab facts"),
    ("lab bias", {}, "lab bias"),
    ("lab memory", {}, "lab memory"),
    ("lab rewards", {}, ""),
    ("lab booklet", {"pages": 40}, "lab booklet --force --pages 40"),
    ("train", {"text": "The cat sat."}, "train --text Cats."),
    ("teacher weight", {"source": "The cat sat.", "weight": 2}, "teacher weight Cats. 2"),
    ("model remove", {"source": "The cat sat."}, "model remove Cats."),
    ("forget-me", {}, "forget-me 5"),
]


@asynccontextmanager
async def connected(books, **more):
    command = [sys.executable, "-m", "benchmarks.watched_bot"]
    with tempfile.TemporaryDirectory() as folder:
        env = {"PRATTLE_BOOKS_FOLDER": str(books.folder), "PRATTLE_USER_TEXT_MB": "100"}
        env["PRATTLE_LISTENER_FOLDER"] = str(load_settings().listener_path.absolute())
        env |= {f"PRATTLE_{scope}_PER_MINUTE": "1000000" for scope in ("USER", "CHANNEL", "SERVER")}
        async with StandIn() as discord, BotProcess(discord, folder, command, env | more) as bot:
            await bot.terminal("train", "--corpus", "hungry-hen", "--channel", TINY)
            await bot.terminal("train", "--corpus", "austen", "--channel", LARGE)
            while not (bot.folder / "stalls.txt").exists():
                await asyncio.sleep(0.1)
            yield discord, bot


def worst_stall(bot, since):
    stalls = [
        map(float, line.split()) for line in (bot.folder / "stalls.txt").read_text().splitlines()
    ]
    return max((late for at, late in stalls if at >= since), default=0.002)


async def answered(exchange):
    await exchange
    is_card = exchange.text.startswith(("Forgotten", "How far back"))
    assert is_card or not exchange.private, exchange.text
    return exchange.answered_at - exchange.sent_at


async def every_command(books):
    rows, slowest_first_response, too_slow = [], 0, []
    async with connected(books) as (discord, bot):
        began = time.perf_counter()
        for user, (name, options, _) in enumerate(COMMANDS, 1):
            times = {}
            for channel in (TINY, LARGE):
                # A change first, so that nothing about the whole model is left over.
                await discord.command("train", user=user, channel=channel, text="The dog sat.")
                exchange = discord.command(
                    name, user=user, channel=channel, teacher=True, **options
                )
                if name == "forget-me":
                    exchange = discord.press(await exchange, "Forget me", user)
                times[channel] = await answered(exchange)
                slowest_first_response = max(
                    slowest_first_response, exchange.acknowledged_at - exchange.sent_at
                )
            shown = [
                f"{key}:{value}"
                for key, value in options.items()
                if key in ("strategy", "method", "form", "format", "pages", "model", "by")
            ]
            label = f"`{' '.join([name, *shown])}`"
            rows.append([label, *map(duration, times.values())])
            if times[LARGE] > 0.3 and name not in ("lab booklet", "model export"):
                too_slow.append(label)
        stall, peak = worst_stall(bot, began), peak_mb(bot.process.pid)

        for row, (_, _, twin) in zip(rows, COMMANDS, strict=True):
            for channel in (TINY, LARGE):

                async def run_twin(twin=twin, channel=channel):
                    (await bot.terminal(*twin.split(), "--channel", channel)).check_returncode()

                row.append(duration(await seconds(run_twin)) if twin else "")
    heading = [
        "command",
        "Discord, tiny",
        "Discord, six novels",
        "terminal, tiny",
        "terminal, six novels",
    ]
    print_table("Every command", heading, rows)
    print(
        f"\nSlowest first response {duration(slowest_first_response)}. Longest event-loop stall "
        f"{duration(stall)}. The bot's peak memory was {peak:.0f} MB."
    )
    target = verdict(not too_slow, "300 ms")
    print(f"Any command on six novels but booklets and exports, {target}.", *too_slow)


async def transformer(books):
    settings = load_settings()
    await fetch(transformer_files(settings), settings, lambda status: None)
    prompts = [f"The {number} geese walked up the lane and into the" for number in range(2, 32)]
    async with connected(books, PRATTLE_TRANSFORMER_FOLDER=str(settings.transformer_path)) as (
        discord,
        bot,
    ):

        def ask(user, prompt):
            return discord.command(
                "lab transformer", user=user, channel=LARGE, teacher=True, prompt=prompt
            )

        first, warm = [await answered(ask(1, prompt)) for prompt in ("It is a", "It is a truth")]
        crowd = [ask(user, prompt) for user, prompt in enumerate(prompts, 1)]
        await asyncio.sleep(1)
        sentence = await answered(discord.command("generate", user=99, channel=LARGE))
        slowest = max([await answered(each) for each in crowd])
        acknowledged = max(each.acknowledged_at - each.sent_at for each in crowd)
        windows = [discord.press(each, "Window", user, True) for user, each in enumerate(crowd, 1)]
        slowest_window = max([await answered(each) for each in windows])
        peak = peak_mb((await bot.worker()).pid)
    rows = [
        ["the first answer, with loading", duration(first), ""],
        ["a later one", duration(warm), ""],
        [
            "30 different ten-word prompts at once: slowest answer",
            duration(slowest),
            verdict(slowest < 10, "10 s"),
        ],
        [
            "the same: slowest first response",
            duration(acknowledged),
            verdict(acknowledged < 3, "3 s"),
        ],
        ["a /generate meanwhile", duration(sentence), ""],
        [
            "all 30 press Window: slowest answer",
            duration(slowest_window),
            verdict(slowest_window < 10, "10 s"),
        ],
        ["the worker's peak memory", f"{peak:.0f} MB", verdict(peak < 1_000, "1 GB")],
    ]
    print_table("The transformer", ["", "result", "target"], rows)


async def crowd(books):
    upload = Upload(
        "long.txt", long_text(books, 2_000_000).encode()[:10_000_000].rpartition(b" ")[0]
    )
    async with connected(books) as (discord, bot):
        await discord.command("generate", channel=LARGE)  # the class has used this channel today
        began, exchanges = time.perf_counter(), []
        training = discord.command("train", user=99, channel=LARGE, file=upload)
        while not training.answered_at:
            burst = [discord.command("generate", user=n, channel=LARGE) for n in range(1, 31)]
            exchanges += await asyncio.gather(*burst)
            await asyncio.sleep(0.1)
        taken, stall = await answered(training), worst_stall(bot, began)
        p99 = quantiles([await answered(each) for each in exchanges], n=100, method="inclusive")[98]
        slowest = max(each.acknowledged_at - each.sent_at for each in [training, *exchanges])

        began = time.perf_counter()
        for _ in range(300):
            await asyncio.gather(
                *(discord.command("generate", user=n, channel=LARGE) for n in range(1, 31))
            )
        later_stall = worst_stall(bot, began)
    rows = [
        [f"p99 of {len(exchanges)} replies", duration(p99), verdict(p99 < 0.15, "150 ms")],
        ["slowest first response", duration(slowest), verdict(slowest < 3, "3 s")],
        ["longest event-loop stall", duration(stall), verdict(stall < 0.05, "50 ms")],
        ["the upload itself", duration(taken), ""],
        ["longest stall over 9,000 more replies", duration(later_stall), ""],
    ]
    print_table(
        "Thirty students generate at once while 10 MB trains", ["", "result", "target"], rows
    )


async def formats(books):
    paragraphs = [
        " ".join(each.split())
        for each in peers.text_of([books.path("persuasion"), books.path("northanger-abbey")]).split(
            "\n\n"
        )
        if each.strip()
    ]
    rows = []
    async with connected(books) as (discord, bot):
        await discord.command("train", corpus="sherlock-holmes")  # starts the worker
        for number, (suffix, make) in enumerate(MAKERS.items(), 800):
            path = Path(bot.folder, f"novel{suffix}")
            path.write_bytes(make(paragraphs))
            upload = Upload(path.name, path.read_bytes())
            in_discord = await answered(discord.command("train", channel=number, file=upload))

            async def in_terminal(path=path):
                (await bot.terminal("train", path, "--db", f"{path}.db")).check_returncode()

            rows.append([suffix, duration(in_discord), duration(await seconds(in_terminal))])
    words = sum(len(each.split()) for each in paragraphs)
    print_table(f"Training on {words:,} words, by format", ["format", "Discord", "terminal"], rows)
