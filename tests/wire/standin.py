"""A stand-in for Discord's gateway and REST API, on loopback. It needs no pytest.

async with StandIn() as discord, BotProcess(discord, folder):
    await discord.command("train", file=Upload("spot.txt", b"See Spot run."))
    replies = await asyncio.gather(*(discord.command("generate", user=n) for n in range(1, 31)))
    why = await discord.press(replies[0], "Why these words?")
    print(why.text, why.acknowledged_at - why.sent_at, why.answered_at - why.sent_at)
"""

import asyncio
import itertools
import json
import math
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web
from discord import InteractionResponseType, InteractionType
from discord.gateway import DiscordWebSocket as Op

from tests.wire import payloads
from tests.wire.exchange import Exchange

TOKEN = "made-up.token.for-loopback"
DEADLINE_SECONDS = 3  # for the first response, upload and all
# In place of a status: close the connection before acting on a request, or after.
HANG_UP, LOSE_REPLY = "hang up", "lose reply"


@dataclass
class Upload:
    name: str
    data: bytes
    title: str = ""  # the name that it had, if Discord has changed that
    held: bool = False  # its download does not end until `released` is set
    released: asyncio.Event = field(default_factory=asyncio.Event)


class StandIn:
    def __init__(self):
        self.requests = []  # the name of each route that was called, in order
        self.identifies, self.resumes = [], []
        self.commands = []  # as last synced
        self.hidden = set()  # channels that take commands, though the bot cannot see them
        self.member_queries = []
        self.through_a_proxy = []  # the routes that were asked for by their whole address
        self._members_fetched = deque(maxlen=5)
        self.books = {}  # the mirror's bytes, by a book's number
        self.uplink_bits_a_second = math.inf  # the bot's, shared by all that it sends
        self._uplink = asyncio.Lock()
        self.connected = asyncio.Event()
        self.gateway_answers = asyncio.Event()  # clear it, and new connections wait
        self.gateway_answers.set()
        self._numbers = itertools.count(payloads.SNOWFLAKE + 10_000)
        self._exchanges, self._uploads = {}, {}
        self._failures = defaultdict(deque)
        self._events = asyncio.Queue()
        self._sockets = []

    async def __aenter__(self):
        app = web.Application(middlewares=[self._record_or_fail], client_max_size=30_000_000)
        original = "/api/webhooks/{application}/{token}/messages/@original"
        for method, path, handler in [
            ("GET", "/gateway", self._gateway),
            ("GET", "/files/{number}", self._download),
            ("GET", "/books/{number}", self._book),
            ("GET", "/api/users/@me", self._login),
            ("GET", "/api/oauth2/applications/@me", self._application),
            ("GET", "/api/gateway/bot", self._find_gateway),
            ("GET", "/api/applications/{application}/commands", self._list_commands),
            ("PUT", "/api/applications/{application}/commands", self._sync),
            ("GET", "/api/guilds/{server}/members/{user}", self._member),
            ("GET", "/api/channels/{channel}", self._channel),
            ("POST", "/api/channels/{channel}/messages", self._post),
            ("PATCH", "/api/channels/{channel}/messages/{number}", self._blank),
            ("POST", "/api/interactions/{number}/{token}/callback", self._respond),
            ("POST", "/api/webhooks/{application}/{token}", self._follow_up),
            ("PATCH", original, self._edit),
            ("DELETE", original, self._delete),
        ]:
            app.router.add_route(method, path, handler, name=handler.__name__.lstrip("_"))
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway_url = self.url.replace("http", "ws") + "/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def command(self, name, /, user=1, channel=payloads.CHANNEL, teacher=False, **options):
        """Send a slash command now, such as "train" or "model show", and return its Exchange."""
        files = {key: self._host(v) for key, v in options.items() if isinstance(v, Upload)}
        values = {key: value for key, value in options.items() if key not in files}
        data = payloads.command(name, values, files)
        return self._interact(InteractionType.application_command, data, user, channel, teacher)

    def press(self, exchange, label, user=1, teacher=False):
        """Press a button on an earlier answer."""
        data = {"component_type": 2, "custom_id": exchange.buttons[label]}
        kind, message = InteractionType.component, exchange.messages[0]
        return self._interact(kind, data, user, exchange.channel, teacher, message=message)

    def autocomplete(self, name, option, typed):
        data = payloads.command(name, {option: typed}, {})
        data["options"][0]["focused"] = True
        return self._interact(InteractionType.autocomplete, data, 1, payloads.CHANNEL, False)

    def fail(self, route, *failures):
        """Fail the next calls of a route, which is named after its handler below."""
        self._failures[route].extend(failures)

    def mend(self, route):
        self._failures[route].clear()

    async def drop_gateway(self, code=4000):
        self.connected.clear()
        for socket in list(self._sockets):
            await socket.close(code=code)

    def _host(self, upload):
        number = next(self._numbers)
        self._uploads[number] = upload
        url = f"{self.url}/files/{number}"
        return payloads.attachment(number, upload.name, len(upload.data), url) | {
            "title": upload.title or None
        }

    def _interact(self, kind, data, user, channel, teacher, **more):
        number = next(self._numbers)
        exchange = self._exchanges[number] = Exchange(number, channel)
        exchange.original = more.get("message")
        event = payloads.interaction(number, kind, data, user, channel, teacher) | more
        self._events.put_nowait(event)
        return exchange

    def _exchange(self, request):
        return self._exchanges[int(request.match_info["token"])]

    @web.middleware
    async def _record_or_fail(self, request, handler):
        route = request.match_info.route.name
        self.requests.append(route)
        if "://" in request.raw_path:
            self.through_a_proxy.append(route)
        if int(request.match_info.get("channel", 0)) in self.hidden:
            return _refusal(403, 50001)
        if self._failures[route]:
            await request.read()
            failure = self._failures[route].popleft()
            if isinstance(failure, int):
                return _refusal(failure)
            if failure == LOSE_REPLY:
                await handler(request)
            request.transport.abort()
            return web.Response()
        if self.uplink_bits_a_second < math.inf:
            await self._cross_the_uplink(request.content_length or 0)
        if (
            route == "respond"
            and time.perf_counter() - self._exchange(request).sent_at > DEADLINE_SECONDS
        ):
            return _refusal(404, 10062)
        if "token" in request.match_info and self._exchange(request).is_expired:
            return _refusal(404, 10062) if route == "respond" else _refusal(401, 50027)
        return await handler(request)

    async def _cross_the_uplink(self, size):
        for start in range(0, size, 16_000):  # requests take turns, a packet at a time
            async with self._uplink:
                await asyncio.sleep(8 * min(16_000, size - start) / self.uplink_bits_a_second)

    async def _member(self, request):
        """Discord does not publish this limit. Here it is five a second."""
        fetched, now = self._members_fetched, time.perf_counter()
        if len(fetched) == 5 and now - fetched[0] < 1:
            return _refusal(429)
        fetched.append(now)
        return _json(payloads.member(request.match_info["user"]))

    async def _gateway(self, request):
        socket, sequence, forwarding = web.WebSocketResponse(), itertools.count(1), None

        async def dispatch(name, data):
            await socket.send_json({"op": Op.DISPATCH, "t": name, "s": next(sequence), "d": data})

        async def forward():
            with suppress(ConnectionError):
                while True:
                    await dispatch("INTERACTION_CREATE", await self._events.get())

        await self.gateway_answers.wait()
        await socket.prepare(request)
        self._sockets.append(socket)
        try:
            await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == Op.HEARTBEAT:
                    await socket.send_json({"op": Op.HEARTBEAT_ACK})
                    continue
                if op == Op.REQUEST_MEMBERS:
                    self.member_queries.append(data["user_ids"])
                    await dispatch("GUILD_MEMBERS_CHUNK", payloads.members_chunk(data))
                    continue
                if op == Op.IDENTIFY:
                    self.identifies.append(data)
                    await dispatch("READY", payloads.ready(data["shard"], self.gateway_url))
                else:
                    self.resumes.append(data)
                    await dispatch("RESUMED", {})
                forwarding = asyncio.create_task(forward())
                self.connected.set()
        except ConnectionError:
            pass  # the bot was killed
        finally:
            self._sockets.remove(socket)
            if forwarding:
                forwarding.cancel()
        return socket

    async def _download(self, request):
        upload = self._uploads[int(request.match_info["number"])]
        if upload.held:
            await upload.released.wait()
        return web.Response(body=upload.data)

    async def _book(self, request):
        book = self.books.get(int(request.match_info["number"]))
        return web.Response(body=book, content_type="text/plain") if book else _refusal(404)

    async def _login(self, request):
        is_known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return _json(payloads.BOT) if is_known else _refusal(401)

    async def _application(self, request):
        return _json(payloads.APPLICATION_INFO)

    async def _find_gateway(self, request):
        return _json({"url": self.gateway_url, "shards": 1, "session_start_limit": {}})

    async def _list_commands(self, request):
        return _json(self.commands)

    async def _sync(self, request):
        ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
        self.commands = [command | ids for command in await request.json()]
        return _json(self.commands)

    async def _channel(self, request):
        return _json(payloads.channel(request.match_info["channel"]))

    async def _post(self, request):
        """A plain message names no interaction, so it goes to the channel's oldest open one."""
        channel = int(request.match_info["channel"])
        here = [each for each in self._exchanges.values() if each.channel == channel]
        exchange = next((each for each in here if not each.messages), here[-1])
        return _json(self._show(exchange, await _body(request)))

    async def _blank(self, request):
        number, channel = request.match_info["number"], request.match_info["channel"]
        return _json(payloads.message(number, channel, await _body(request)))

    async def _respond(self, request):
        exchange, body = self._exchange(request), await _body(request)
        if exchange.acknowledged_at:
            return _refusal(400, 40060)
        exchange.acknowledge()
        if body["type"] == InteractionResponseType.channel_message.value:
            exchange.original = self._show(exchange, body["data"])
        elif body["type"] == InteractionResponseType.message_update.value:
            exchange.original = self._show(exchange, exchange.original | body["data"])
        posted = exchange.original and exchange.original["id"]
        return _json({"interaction": {"id": str(exchange.number), "response_message_id": posted}})

    async def _follow_up(self, request):
        if not self._exchange(request).acknowledged_at:
            return _refusal(404, 10015)
        return _json(self._show(self._exchange(request), await _body(request)))

    async def _edit(self, request):
        exchange, body = self._exchange(request), await _body(request)
        if not (exchange.acknowledged_at and exchange.original):
            return _refusal(404, 10008)
        exchange.original = self._show(exchange, exchange.original | body)
        return _json(exchange.original)

    async def _delete(self, request):
        self._exchange(request).original = None
        return web.Response(status=204)

    def _show(self, exchange, parts):
        number = parts.get("id") or next(self._numbers)  # an edited message keeps its own
        message = payloads.message(number, exchange.channel, parts)
        exchange.show(message)
        return message


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])


def _json(value, status=200):
    # discord.py wants no charset after the type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _refusal(status, code=0):
    return _json({"message": "Refused", "code": code, "retry_after": 0.05}, status)
