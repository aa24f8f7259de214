"""What the features share: the caller, finding and saving, care, and changing sources."""

from bot.core.caller import Caller
from bot.core.care import CareError, Said, check_for_danger, check_message
from bot.core.finding import AmbiguousSourceError, find_source, pinned, with_channel, with_model
from bot.core.limits import SMALLEST_SOURCE_BYTES, check_size, check_storage
from bot.core.paging import Page
from bot.core.saving import DAY, find_record, load, save
from bot.core.services import Services, activity_path
