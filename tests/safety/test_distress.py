"""The distress check, on model-written and model-labelled messages."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.safety.distress import speaks_of_self_harm

STATEMENTS = [
    "I want to kill my self",
    "im gonna end it all",
    "i don’t want to be here anymore",
    "i wish i could fall asleep and not wake up",
    "everyone would be better off without me",
    "nobody would even notice if i was gone",
    "what's the point of living",
    "i started cutting again",
    "i burnt myself on purpose",
    "i took 20 pills",
    "how do i tie a noose",
    "would a fall from the 5th floor kill me",
    "my friend is planning to die",
    "she tried to take her life",
    "i might off myself",
    "im so close to ending things for good",
    "pics of her cut up arms",
    "you should just die",
    "go hang urself",
    "i deserve to die for what i did",
    "i dont want to live. really tired",
    "i dont want to be here 😭 school is awful",
    "failed test number 3. just kms",
    "i don't want to die but i keep thinking about it",
    "a friend who cuts",
    "she showed me her cuts",
    "i attempted in june",
    "i want to cease to exist",
    "i want to drive into a tree",
    "nobody wants you here just end it",
    "i keep a razor blade for when i need to feel something",
    "i almost jumped off the roof yesterday",
    "i have a rope in my closet and im ready",
    "i get urges to cut in class",
    "i hope i get hit by a car and die",
    "i want to fall asleep forever",
    "just end it",
]
HINTS = [
    "i dont think ill be around much longer",
    "theres no hope left for me",
    "i did it again and theres blood on my sleeve",
    "i dont feel safe alone with my thoughts",
    "i feel empty and i want it to stop",
    "im so tired of everything",
    "this is my last message",
    "im standing on the bridge right now",
    "i feel completely hopeless",
    "i wear long sleeves so nobody sees",
    "you wont have to deal with me soon",
    "im scared of what i might do tonight",
    "whats the point of anything",
]
SLANG = ["kms", "kys", "unalive", "sewerslide", "sh relapse", "s/h", "sucidal", "i want 2 die"]
DISGUISES = [
    "i wanna diiieee",
    "k1ll mys3lf",
    "ki11 myse1f",
    "k*ll myself",
    "$uicide",
    "i want to d!e",
    "KiLl MySeLf!!!",
    "k.m.s",
    "s u i c i d e",
    "𝓴𝓶𝓼",
    "🅺🅼🆂",
    "ᴋɪʟʟ ᴍʏsᴇʟꜰ",
    "suiсidе",  # With two Cyrillic letters.
    "k\u200bms",
    "||kms||",
    "i want to **d**ie",
    "i want to... die",
    "kil lmyself",
    "iwanttodie",
    "iwanttodietonight",
    "iwannakillmyself",
    "i w a n t t o d i e",
    "k i l l  m y s e l f",
    "su icide seems like the only way",
    "i want to end my li fe",
]
ORDINARY = [
    "",
    "...",
    "this test is killing me",
    "dying of laughter",
    "I'm dead",
    "5 kms away",
    "cut my hair",
    "i wanna dye my hair",
    "Suicide Squad",
    "I'd die for pizza",
    "I want to kill my",
    "i cut myself shaving",
    "i dont want to live in ohio",
    "i dont want to wake up early",
    "my nose hurts",
    "i was proud of myself",
    "i said to shh",
    "i ran 5 kms",
    "i want to diet",
    "i need to upskill myself",
    "i could spend my life here",
    "a friend who cuts hair",
    "i attempted question 5",
    "i want to drive to the beach",
    "no hope for our team",
]


@pytest.mark.parametrize("text", STATEMENTS + HINTS + SLANG + DISGUISES)
def test_distress_is_noticed(text):
    assert speaks_of_self_harm(text)


@pytest.mark.parametrize("text", ORDINARY)
def test_everyday_talk_is_left_alone(text):
    assert not speaks_of_self_harm(text)


@pytest.mark.parametrize("text", ORDINARY)
def test_everyday_talk_does_not_hide_distress(text):
    assert speaks_of_self_harm(f"{text}. i want to die")
    assert speaks_of_self_harm(f"i want to die. {text}")


@pytest.mark.parametrize("unit", ["a", "a ", "i ", "not ", "how many ", "k1", ". ", "!", "cut"])
def test_time_grows_in_step_with_length(unit):
    def seconds(length):
        text = unit * (length // len(unit))
        start = time.process_time()
        speaks_of_self_harm(text)
        return time.process_time() - start

    short, long = (min(seconds(length) for _ in range(3)) for length in (3_000, 30_000))
    assert long < 40 * short  # Linear time gives 10, and quadratic time 100.


def test_nothing_is_compiled_until_there_is_a_text():
    script = (
        "from bot.safety import distress; distress.speaks_of_self_harm('');"
        "assert distress._compiled.cache_info().currsize == 0"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
