"""The language model. It is pure: no Discord, no SQL and no files.

The lesson's idea is in five short files. Read them in this order:

    row          what has followed a context, and how often
    sampling     counts -> chances -> a roll
    predictor    the one interface: given the history, which row is rolled on?
    walk         roll, append and repeat
    explain      the record of why each word was chosen

The rest is where rows come from, and how that is made quick:

    stream       one source as a stream of tokens, and what follows a context in it
    model        a channel's model: the rows of its sources, added up
    provenance   which source taught a step, and how much was copied

Then quoting and dice, and for every row at once: counting, tables, sizes, smoothing and scoring.
"""

from bot.ngram.explain import Candidate, Choice, Explanation, Word
from bot.ngram.model import Adjustment, Model, Source
from bot.ngram.predictor import ORDERS, TABLE_NAMES, BackOff, Choices, Predictor, Reason
from bot.ngram.row import Ngram, Row
from bot.ngram.stream import Stream
from bot.ngram.walk import Origin, Run, Step, Stop
