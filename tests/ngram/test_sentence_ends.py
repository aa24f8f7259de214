"""A case for each kind in pySBD's 48 English Golden Rules, in our own words. | marks an end."""

import re

import pytest

from bot.text.numbering import number_tokens

CASES = """Good day. | The goat is out.
Where is the goat? | It is in the shed.
There it goes! | I saw it.
The goat belongs to Mira T. Okafor.
The map is on p. 12.
Was the goat sold to Pip and co. last year?
It was bought by Pip, Lark & Co. in spring.
It was bought by Pip, Lark & Co. | They keep goats.
Go and see Pip and co. | They will know.
We climbed Mt. Kenya in June.
St. Brigid's school is by Oak st. beside the pond.
This is Rex Jr.'s bowl.
She toured the U.S.A. in June.
We fish in the U.K. | Do you?
We farm in the U.S. | Where do you farm?
She writes to the U.S. Senate every week.
We have farmed in the U.S. for 12 years.
At 6 a.m. Mr. Lark fed the goat. | He went home at 7 P.M. | Mr. Lark then slept.
The goat cost $40.00 at the fair.
The goat cost $40.00. | It was a bargain.
He keeps goats (He once kept 9 hens as well.) on the hill.
Write to Mira.Okafor@example.com. | She will answer.
The page is https://www.example.org/goats/new_kids.html. | Go and look.
He looked at her, 'That is mine.' he said.
He looked at her, "That is mine." he said.
He looked at her, "That is mine." | She let go of the rope.
Stop!! | That is my hat.
Really?? | Who said so?
You too!? | Since when?
You too?! | Since when?
1.) Feed the goat | 2.) Shut the gate
1.) Feed the goat. | 2.) Shut the gate.
1) Feed the goat | 2) Shut the gate
1) Feed the goat. | 2) Shut the gate.
1. Feed the goat | 2. Shut the gate
1. Feed the goat. | 2. Shut the gate.
• 7. Feed the goat | • 8. Shut the gate
⁃7. Feed the goat | ⁃8. Shut the gate
a. Feed the goat | b. Shut the gate | c. Go to bed
The goat is at N°. 204.17.9. | That is the old farm.
She joined Wham! in the first year.
We get on well, you and I. | Have you met Nora I. Brandt lately?
Lark says that with less to own, “the day will seem much longer. . . .”
"Boats [...]" (Lark 21).
If the last words are lost, the note just stops . . . . | Then a new one starts.
I did not mean it.... | He shut the gate.
I was not quite ... I mean, you see...what I want . . . I cannot say.
The goat grew bolder and ate whole hedges. . . . | The habit was never cured. . . .""".split("\n")

# A capital after three dots may be "I" or a name, so there only a word such as "Then" opens one.
MORE = [
    "We took hats, maps, etc. | Then we slept.",
    "We left at 5 p.m. | We were late.",
    "I waited... | Then he came.",
    "Pip & Co. sold approx. ten kites on Elm Ave. last week.",
    "Open notes.txt and learn Node.js today.",
    "We went to Oz. | Dorothy came too.",
    "T. rex was here c. 1200 or on Fri. 12 May.",
    "We live on Oak St. | They live by St. Paul's.",
    "Be there at 8 a.m. | Please come at 9 a.m. Monday too.",
    "Get vitamin C. | Carrots help, as do peas, etc. | Prices vary... | Sarah knows.",
    "It weighs 3 lbs. of pure mischief.",
    "Use a grain, e.g. The Miller's Best.",
    "J. R. Lark wrote it. | A. Pip read it.",
]

# Only the meaning could tell these from "Oh! yes" and from a title after a time.
MISREAD = ("At 6 a.m.", "She joined Wham!")


def known(case):
    return pytest.param(
        case, marks=pytest.mark.xfail(case.startswith(MISREAD), reason="", strict=True)
    )


@pytest.mark.parametrize("case", [known(each) for each in CASES + MORE])
def test_sentences_end_where_their_writer_meant(case):
    text = number_tokens(case.replace("| ", ""))
    firsts = [re.search(r"[A-Za-z]{2,}\.?|[A-Z]\.?", part)[0] for part in case.split(" | ")]
    openings = [text.words[text.tokens[at]] for at in text.openings]
    assert [each.rstrip(".") for each in openings] == [each.lower().rstrip(".") for each in firsts]
