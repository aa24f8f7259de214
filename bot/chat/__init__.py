"""What every cog needs from Discord: replies, buttons and error handling."""

from bot.chat.actions import Form, action, run_command
from bot.chat.options import ModelName, Seed, described
from bot.chat.said import Name, Passage
from bot.chat.visit import Visit, as_user_error, handled, serve
