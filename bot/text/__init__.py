"""Text to tokens and sentences, and tokens back to text."""

from bot.text.kinds import END, START, Kind, ends_sentence, is_word, kind_of, well_formed
from bot.text.printing import NEW_LINE, write
