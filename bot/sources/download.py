"""Fetching one book from the mirror, within a time and a size."""

from collections.abc import Callable

import aiohttp

from bot.config import MEGABYTE, Settings
from bot.errors import DownloadError
from bot.sources.catalogue import Corpus


async def download(settings: Settings, book: Corpus, progress: Callable[[str], None]) -> bytes:
    url = settings.mirror.replace("{id}", str(book.gutenberg))
    limit = settings.download_mb * MEGABYTE
    timeout = aiohttp.ClientTimeout(total=settings.download_seconds)
    data = bytearray()
    progress(f"Downloading {book.title}…")
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=True) as session,
            session.get(url, raise_for_status=True) as response,
        ):
            async for chunk in response.content.iter_any():
                data += chunk
                if max(len(data), response.content_length or 0) > limit:
                    raise DownloadError(book.title, f"it is over {settings.download_mb:g} MB")
                progress(f"Downloading {book.title}… {len(data) // 1000:,} kB so far")
    except TimeoutError:
        cause = f"the mirror took more than {settings.download_seconds:g} seconds"
    except aiohttp.ClientResponseError as error:
        cause = f"the mirror answered with error {error.status}"
    except aiohttp.ClientPayloadError:
        cause = "the download was cut off"
    except aiohttp.ClientSSLError:
        cause = "this computer does not trust the mirror's certificate"
    except aiohttp.ClientError:
        cause = "there is no network connection to the book mirror"
    else:
        return bytes(data)
    raise DownloadError(book.title, cause)
