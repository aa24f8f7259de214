"""Results turned into cards, which Discord and the terminal both show."""

from bot.ui.card import Button, Card, Document, File, Menu, Picture, heat_buttons, page_buttons
from bot.ui.figures import about_one_over, bar, fraction, one_in, percent, plural
from bot.ui.pen import DiscordPen, Pen
