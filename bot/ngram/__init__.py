"""The language model. It is pure: no Discord, no SQL and no files.

From counting to an explained sentence, read it in this order:

    stream       one source as a stream of tokens, and what follows a context in it
    model        a channel's model: the rows of its sources, added up
    predictor    the one interface: given the history, what can come next?
    sampling     counts -> chances -> a roll
    walk         roll, append and repeat
    explain      the record of why each word was chosen
    provenance   which source taught a step, and how much was copied

Then quoting, and for every row at once: counting, tables, smoothing and scoring.
"""

from bot.ngram.explain import Candidate, Choice, Explanation, Word
from bot.ngram.model import Adjustment, Model, Row, Source
from bot.ngram.predictor import BackOff, Choices, Predictor, Reason
from bot.ngram.stream import Ngram, Stream
from bot.ngram.walk import Origin, Run, Step, Stop
