"""What kind of message is being answered."""

from enum import StrEnum


class Topic(StrEnum):
    SUBJECT = "subject"
    GREETING = "greeting"
    THANKS = "thanks"
    FAREWELL = "farewell"
    ITSELF = "itself"
    CHAT = "chat"
