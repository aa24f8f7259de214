import sys
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.ngram.counting import model_of
from bot.text import is_word
from bot.text.kinds import NEAR_UNSPACED, UNSPACED
from bot.text.tokens import split_words
from tests.ngram.helpers import follows, run_on, tokenize, tokens_of


@pytest.mark.parametrize(
    "token",
    """can't mr. mrs. dr. e.g. 3.14 1,000 well-bred https://example.org/a_b?c=1 www.example.org
    😀 👩‍👩‍👧 👍🏽 🇬🇧 ❤️ <:name:123> <a:name:123> <@123> café soñó нет नमस्ते $5 50% 11:30
    -4 .5 snake_case ann@example.com example.com #tag""".split(),
)
def test_one_token_that_ends_no_sentence(token):
    assert tokens_of(f"See {token} here.") == f"see {token} here ."


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The U.S. and U.K. at 5 P.M. today.", "the u.s. and u.k. at 5 p.m. today ."),
        (
            "J.K. Rowling met J. Smith. Plan B. Then go.",
            "j.k. rowling met j. smith . plan b . then go .",
        ),
        ("Lieut. Price met Maj. Edw. Gardiner.", "lieut. price met maj. edw. gardiner ."),
        ("A B C. D E F.", "a b c . d e f ."),
        ("Am 3. Oktober kam z. B. Herr Müller.", "am 3. oktober kam z. b. herr müller ."),
        (
            "M. Dupont vit en EE. UU. avec la Dra. López.",
            "m. dupont vit en ee. uu. avec la dra. lópez .",
        ),
        (
            "А. С. Пушкин жил в 1830 г. в Москве, т. е. дома.",
            "а. с. пушкин жил в 1830 г. в москве , т. е. дома .",
        ),
        ("Lee et al. saw Fig. 3 on Jan. 5. 6 came.", "lee et al. saw fig. 3 on jan. 5 . 6 came ."),
        (
            "Ask a.b@school.edu, spiegel.de or youtu.be/abc.",
            "ask a.b@school.edu , spiegel.de or youtu.be/abc .",
        ),
        ("https://youtu.be/a_ now", "https://youtu.be/a_ now </s>"),
        ("I`m I´m don‘t donʼt \x1b[31mred\x1b[0m.", "i'm i'm don't don't red ."),
        ("1. Buy milk\n2. Walk the\ndog.", "buy milk </s> walk the dog ."),
        ("We need. Get it.\n- eggs\n• ham", "we need . get it . eggs </s> ham </s>"),
        ("hey\nnot much\nplay?\nok\nsure!", "hey </s> not much </s> play ? ok </s> sure !"),
        ("a\nb\nc\nd\nbirds sing.", "a </s> b </s> c </s> d </s> birds sing ."),
        ("Is it\nraining?", "is it raining ?"),
        ("The quick brown\nfox jumps over\nthe dog.", "the quick brown fox jumps over the dog ."),
        ("a, b; c: d! e? f.", "a , b ; c : d ! e ? f ."),
        ("a—b--c – d - e", "a — b — c — d — e </s>"),
        ("Wait... what?! So… a . . . b", "wait ... what ?! so ... a ... b </s>"),
        ('"Hi" (a) [b] {c} _d_ *e* **f** “g” ‘h’ «i».', "hi a b c d e f g h i ."),
        ("_Mr._ X and _any_body.", "mr. x and anybody ."),
        ("can’t", "can't </s>"),
        (unicodedata.normalize("NFD", "Café."), "café ."),
        ("A <s> b </s> c.", "a s b s c ."),
        ("ﬁne soft\u00adly\u200b.", "fine softly ."),
        ("See (www.example.org).", "see www.example.org ."),
        ("John F. Kennedy and J. K. Rowling.", "john f. kennedy and j. k. rowling ."),
        ("Take vitamin C. Then rest.", "take vitamin c . then rest ."),
        ("So did I. Then he left.", "so did i . then he left ."),
        ("A well-\nbred man\nwalked.", "a well-bred man walked ."),
        ('"Go!". She went.', "go ! she went ."),
        ("One.\n\n* * *\n\n---\n\nTwo.", "one . two ."),
        ("A title\r\n\r\nThe cat\r\nsat.", "a title </s> the cat sat ."),
        ("A title\r\rThe cat\rsat.", "a title </s> the cat sat ."),
        ("hi there\nyou ok?\nyes\nnice", "hi there </s> you ok ? yes </s> nice </s>"),
    ],
)
def test_tokens(text, tokens):
    assert tokens_of(text) == tokens


@pytest.mark.parametrize(
    ("text", "openings"),
    [
        ('"Is he?" said she. "Yes."', {"is": 1, "yes": 1}),
        ("“Is he?” Emma asked. He was.", {"is": 1, "he": 1}),
        ('"Is he?" She said nothing.', {"is": 1, "she": 1}),
        ('he left. "good," she said.', {"he": 1, "good": 1}),
        ('"Go!" Mary screamed. "No!" I cried.', {"go": 1, "no": 1}),
        ("It ended.--Then more.", {"it": 1, "then": 1}),
        ("„Kommst du?“, fragte sie.", {"kommst": 1}),
        ("« Viens-tu ? » dit-elle.", {"viens-tu": 1}),
        ("— Ты идёшь? — спросил он.", {"ты": 1}),
    ],
)
def test_a_speech_tag_is_no_opening(text, openings):
    assert follows(model_of(text), "<s>") == openings


@pytest.mark.parametrize(
    "sentences",
    [
        ["¿Dónde está el niño?", "¡Qué sueño tiene María!"],
        ["L'élève est arrivé à Noël.", "Où va-t-il?"],
        ["Der Bär aß süße Äpfel, z.B. rote.", "Über uns fliegt ein Vogel."],
        ["Кошка спит, а Иван читает.", "Где мой чай?"],
        ["बिल्ली सो रही है।", "तुम कहाँ हो?"],
        ["القطة نائمة، والولد يقرأ.", "أين الكتاب؟"],
        ["小猫在睡觉，我们喝茶。", "你喜欢学习中文吗？"],
        ["猫が寝ています。", "今日はコーヒーを飲みますか？"],
    ],
)
def test_other_languages_split_into_sentences_and_print_as_written(sentences):
    model = model_of(" ".join(sentences))
    assert model.row(("<s>",)).total == 2
    assert {run_on(model, seed).text for seed in range(20)} == set(sentences)


def test_unspaced_scripts_are_cut_into_words():
    assert tokenize("我喜欢学习中文") == ["我", "喜欢", "学习", "中文"]
    assert len(tokenize("แมวกินปลา")) == 3
    assert run_on("แมวกินปลา").text == "แมวกินปลา"


@pytest.mark.parametrize(
    "text",
    [
        "Then Elizabeth and I met Mr. Darcy, NASA's chief.",
        "The long day, the long night and Mrs. Long.",
        "iPhones are at www.Example.org.",
        "www.example.org is down.",
        "Good <:Cat:123> day.",
    ],
)
def test_usual_spelling_is_restored(text):
    assert text in {run_on(text, seed).text for seed in range(30)}


@pytest.mark.parametrize("text", ["", " \n ", "?!... --- ,", '"()"', "\x00\x01\x02"])
def test_a_text_without_words_is_refused(text):
    with pytest.raises(UserError, match="no words"):
        tokens_of(text)


def test_an_overlong_word_is_named():
    with pytest.raises(UserError, match="one word of 6,000 characters"):
        tokens_of("a" * 6000)


@given(st.text() | st.text("aB .!?\"'\n-—_¿<s>/猫。\u200d\u0301😀1,\x03"))
def test_any_text_is_counted_and_generates_or_is_refused(text):
    try:
        model = model_of(text)
    except UserError as refusal:
        assert "no words" in str(refusal)
        assert not any(map(is_word, split_words(text)))
        return
    run = run_on(model, sentences=2)  # whatever was counted must generate
    assert run.text
    assert not any(mark in run.text for mark in ("<s>", "</s>", '"', "\x00", "\x03"))


def test_the_quick_look_for_unspaced_scripts_misses_none():
    every_character = "".join(map(chr, range(sys.maxunicode + 1)))
    unspaced = "".join(regex.findall(f"[{UNSPACED}]", every_character))
    assert len(regex.findall(f"[{NEAR_UNSPACED}]", unspaced)) == len(unspaced) > 90_000
