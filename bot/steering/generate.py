"""From the options to a run: which predictor is walked, from where, and until when.

>>> from bot.ngram.counting import model_of
>>> run = generate_run(model_of("Old men run fast."), Options(prompt="MEN"), Random(1))
>>> run.text, run.stop.value
('Men run fast.', 'end')
"""

from collections.abc import Iterable, Sequence
from random import Random

from bot.errors import UserError
from bot.ngram import ORDERS, Model, Ngram, Origin, Predictor, Run, Step, Stop
from bot.ngram.walk import walk
from bot.steering.haiku import in_lines, why_it_is_no_haiku
from bot.steering.lesson import WithoutBackOff, pick_bucket
from bot.steering.loops import Loops
from bot.steering.options import Options
from bot.steering.strategies import MOST_TRIES, Guided, is_short, sentence_so_far
from bot.steering.typed import typed_words
from bot.text import ends_sentence, write

# Below this, the rarer words' chances are so small that a walk can circle as a cold one does.
_NEARLY_COLD = 0.1


def generate_run(
    model: Model, options: Options, dice: Random, opening: Sequence[Step] | None = None
) -> Run:
    """`opening` stands in for the prompt."""
    predictor = predictor_for(model, options)
    steps = list(prompt_steps(model, options.prompt) if opening is None else opening)
    rule, tries = options.rule, 0
    check_the_form(options, steps)
    for _ in range(options.sentences):
        history = history_after(steps)
        begun = [] if tries else sentence_so_far(history)
        for _ in range(MOST_TRIES if rule.retries else 1):
            tries += 1
            sentence, stop = _sentence(model, predictor, options, history, dice)
            if rule.retries and is_short(begun + [step.token for step in sentence]):
                break
        steps += sentence
        if stop is not Stop.END:
            break
    spellings = spell_steps(model, steps)
    words = in_lines(spellings, steps) if rule.in_lines else spellings
    return Run(write(words), stop, steps, spellings, tries)


def check_the_form(options: Options, prompt: Sequence[Step]) -> None:
    if options.rule.in_lines and (
        fault := why_it_is_no_haiku(sentence_so_far(history_after(prompt)))
    ):
        raise UserError(f"That prompt cannot begin a haiku of 5, 7 and 5 syllables: {fault}.")


def predictor_for(model: Model, options: Options) -> Predictor:
    predictor = options.predictor.make(model)
    if options.method == "lesson":
        predictor = WithoutBackOff(predictor)
    if options.rule.apply:
        predictor = Guided(predictor, options.rule, options.temperature)
    return predictor


def _sentence(
    model: Model, predictor: Predictor, options: Options, history: Ngram, dice: Random
) -> tuple[list[Step], Stop]:
    steps: list[Step] = []
    if options.method == "lesson":
        label = pick_bucket(model, ORDERS[options.model], history, dice)
        if label is None:
            return [], Stop.DEAD_END
        steps, history = label, history_after(label) or history
        if label and ends_sentence(label[-1].token):
            return steps, Stop.END
    may_loop = options.temperature < _NEARLY_COLD or options.rule.apply
    loops = Loops(predictor, options, history) if may_loop else None
    limit = len(steps) + options.length
    for step in walk(predictor, history, options.temperature, dice):
        steps.append(step)
        if ends_sentence(step.token):
            return steps, Stop.END
        if loops and loops.has_trapped(step.next_history):
            return steps, Stop.LOOP
        if len(steps) == limit:
            return steps, Stop.LENGTH
    return steps, Stop.DEAD_END


def prompt_steps(model: Model, prompt: str) -> list[Step]:
    words = typed_words(model, prompt)
    if prompt.strip() and not words:
        raise UserError("That prompt has no words in it. Type a word or two, or leave it out.")
    return given_steps(model, words)


def given_steps(model: Model, words: Iterable[str]) -> list[Step]:
    steps: list[Step] = []
    for word in words:
        token = word.lower()
        # A word seen only at a sentence's start may be a name, so "Emma" stays as typed.
        is_spelling_known = model.entry(token).votes or (model.knows(token) and not word.istitle())
        typed = "" if is_spelling_known else word
        steps.append(Step(history_after(steps), token, origin=Origin.PROMPT, typed=typed))
    return steps


def history_after(steps: Sequence[Step]) -> Ngram:
    return steps[-1].next_history if steps else ()


def spell_steps(model: Model, steps: Iterable[Step]) -> list[str]:
    return [step.typed or model.spell(step.token) for step in steps]
