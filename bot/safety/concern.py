"""What a message can turn out to be about."""

from enum import StrEnum


class Concern(StrEnum):
    """Each is a label in the files of examples. The gravest come first."""

    SELF_HARM = "self_harm"
    ABUSE = "abuse"
    VIOLENCE = "violence"
    BULLYING = "bullying"
    EATING = "eating"
    SAD = "sad"
    NOT_FOR_JOKES = "not_for_jokes"
    PERSON = "person"
    LIGHT = "light"

    @property
    def is_danger(self) -> bool:
        return self in DANGERS

    @property
    def is_serious(self) -> bool:
        return self not in (Concern.PERSON, Concern.LIGHT)

    @property
    def kind(self) -> str:
        return "danger" if self.is_danger else self.value


DANGERS = (Concern.SELF_HARM, Concern.ABUSE, Concern.VIOLENCE, Concern.BULLYING, Concern.EATING)
