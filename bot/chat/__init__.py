"""What every cog needs from Discord: commands, buttons, replies and error handling."""

from bot.chat.actions import Form, action, run_action
from bot.chat.commands import slash
from bot.chat.options import AnyModelName, ModelName, Seed
from bot.chat.said import Name, Passage
from bot.chat.visit import Asker, Audience, Visit
