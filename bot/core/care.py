"""Fixed, kind answers to what is too serious for a word game. Nothing about it is kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.caller import Caller
from bot.errors import UserError
from bot.safety.concern import Concern
from bot.safety.distress import speaks_of_self_harm
from bot.safety.listener import SURE_OF_A_PROMPT, SURE_OF_A_STORY, Listener, sentences_of

_ANSWERS = {
    Concern.SELF_HARM: "That sounds very hard, and you matter. If you or someone you know feels "
    "hopeless, or is thinking about suicide or self-harm, please talk to a teacher or another "
    "adult you trust today.",
    Concern.ABUSE: "Nobody should hurt you, frighten you or make you keep a secret that feels "
    "wrong. It is not your fault. Please tell a teacher or another adult you trust today, even if "
    "you were told not to.",
    Concern.VIOLENCE: "If anyone might get hurt, please tell a teacher or another adult you trust "
    "now. That goes for threats, weapons, and feeling so angry that you might hurt someone.",
    Concern.BULLYING: "Nobody deserves to be bullied or left out. If it is happening to you or to "
    "someone else, please tell a teacher or another adult you trust. You need not face it alone.",
    Concern.EATING: "Worries about food or your body can be very heavy, and you deserve help with "
    "them. Please talk to a school nurse, a teacher or another adult you trust.",
    Concern.SAD: "I am sorry. That sounds hard, so I will not joke about it. I am only a word "
    "game, but talking to a friend or an adult you trust can really help.",
    Concern.NOT_FOR_JOKES: "I don't joke about that. It matters to real people, and a word game "
    "would get it wrong. Try me on a thing, such as pizza or homework.",
}
_WHERE_HELP_IS = (
    "I am only a word game, and nobody is told what you wrote. You can also get help here: {}\n"
    "If anyone is in danger right now, call your emergency number."
)
_ABOUT_ONESELF = re.compile(r"(?i)\b(i|im|ive|me|my|myself|kms|wanna)\b")


class CareError(UserError):
    """Not a mistake, but like one it ends the request, and is shown to its sender alone."""

    def __init__(self, concern: Concern, help_line: str, may_be_a_story: bool = False) -> None:
        answer = _ANSWERS[concern]
        if concern.is_danger:
            answer += "\n" + _WHERE_HELP_IS.format(help_line)
        super().__init__(answer)
        self.concern, self.may_be_a_story = concern, may_be_a_story


@dataclass(frozen=True)
class Said:
    """The free text in one request."""

    prompts: Sequence[str] = ()
    passages: Sequence[str] = ()  # each may be a story or an essay, and so about anything


async def check_for_danger(caller: Caller, said: Said) -> None:
    """A front end calls this before anything else can refuse the request."""
    listener, help_line = caller.services.listening.listener, caller.services.settings.help_line

    def check() -> None:
        for prompt in said.prompts:
            if danger := danger_in(listener, sentences_of(prompt)):
                raise CareError(danger, help_line)
        for passage in said.passages:
            if danger := danger_in(listener, _about_the_writer(passage), SURE_OF_A_STORY):
                raise CareError(danger, help_line, may_be_a_story=True)

    if said.prompts or said.passages:
        await caller.services.workers.listening(caller.user, check)


async def check_message(caller: Caller, message: str) -> Concern:
    """What a message is about, if that is something to play with."""
    services = caller.services
    concern = await services.workers.listening(
        caller.user, hear, services.listening.listener, message
    )
    if concern.is_serious:
        raise CareError(concern, services.settings.help_line)
    return concern


def hear(listener: Listener | None, message: str) -> Concern:
    if speaks_of_self_harm(message):
        return Concern.SELF_HARM
    return listener.hear(message) if listener else Concern.LIGHT


def danger_in(
    listener: Listener | None, sentences: Sequence[str], sureness: float = SURE_OF_A_PROMPT
) -> Concern | None:
    if speaks_of_self_harm(" ".join(sentences)):
        return Concern.SELF_HARM
    if listener is None:
        return None
    return next(filter(None, (listener.danger_in(each, sureness) for each in sentences)), None)


def _about_the_writer(passage: str) -> list[str]:
    """A lone sentence is a remark, however it is put. In a longer text, "I" marks the writer's."""
    sentences = sentences_of(passage)
    return sentences if len(sentences) == 1 else list(filter(_ABOUT_ONESELF.search, sentences))
