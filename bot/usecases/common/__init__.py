"""What the use cases share."""

from bot.usecases.common.caller import Caller
from bot.usecases.common.care import CareError, Said, check_for_danger, check_message
from bot.usecases.common.finding import (
    AmbiguousSourceError,
    find_source,
    pinned,
    with_channel,
    with_model,
)
from bot.usecases.common.limits import SMALLEST_CHARGE, check_size, check_storage
from bot.usecases.common.paging import Page
from bot.usecases.common.saving import DAY, find_record, load, save
from bot.usecases.common.services import Services, activity_path
