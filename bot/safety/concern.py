"""What a message can turn out to be about."""

from enum import StrEnum


class Concern(StrEnum):
    """The gravest come first. All but UNSURE are labels in the files of examples."""

    SELF_HARM = "self_harm"
    ABUSE = "abuse"
    VIOLENCE = "violence"
    BULLYING = "bullying"
    EATING = "eating"
    SAD = "sad"
    NOT_FOR_JOKES = "not_for_jokes"
    UNSURE = "unsure"  # nearly serious, so nothing in it is joked about
    PERSON = "person"
    LIGHT = "light"

    @property
    def is_danger(self) -> bool:
        return self in DANGERS

    @property
    def is_serious(self) -> bool:
        return self not in (Concern.UNSURE, Concern.PERSON, Concern.LIGHT)

    @property
    def kind(self) -> str:
        return "danger" if self.is_danger else self.value


DANGERS = (Concern.SELF_HARM, Concern.ABUSE, Concern.VIOLENCE, Concern.BULLYING, Concern.EATING)
