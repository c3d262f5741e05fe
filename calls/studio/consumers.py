"""The sockets through which a signed-in person makes a call, or watches one."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from typing import Any, ParamSpec, TypeVar
from urllib.parse import urlsplit
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils import timezone
from pydantic import ValidationError

from calls.models import Call
from calls.studio import own_calls
from calls.studio.broadcast import group_name
from calls.studio.messages import LONGEST_MESSAGE, HangUp, Say, Start, from_page
from calls.studio.panels import live_update
from calls.studio.tickets import read_ticket
from calls.voice.dispatch import NoFreeWorker, start_browser_call
from tenants.accounts.access import MEMBERS, OWNERS, WORKERS, Visitor, holds_role, scope_for
from tenants.scope import tenant_scope

log = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

# Texts change state in another process, after the turn that wrote them and often after the call.
LOOK_AGAIN_S = 1.5
LINGER = timedelta(minutes=1)


class Refusal(Exception):
    """Ends the call. Says why, in words for the caller."""


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Not on Channels' one shared thread, where a slow turn would hold up every socket."""
    result: R = await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return result


class FollowingConsumer(AsyncJsonWebsocketConsumer):
    """Sends a call's panels whenever they change, for as long as the person may see them."""

    roles: Collection[str] = MEMBERS

    def __init__(self) -> None:
        super().__init__()
        self.changed = asyncio.Event()
        self.following: asyncio.Task[None] | None = None

    async def __call__(self, *args: Any) -> None:
        # Unlike disconnect(), this also runs when a handler fails or the server stops.
        try:
            await super().__call__(*args)
        finally:
            await self.leave()

    async def leave(self) -> None:
        if self.following:
            self.following.cancel()
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)

    def is_welcome(self) -> bool:
        return self.is_from_our_page() and self.scope["user"].is_authenticated

    def is_from_our_page(self) -> bool:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        ours = {headers.get(b"host"), urlsplit(settings.ORI_PUBLIC_URL).netloc}
        origin = headers.get(b"origin", "").partition("://")[2]
        return bool(origin) and origin in ours

    def current_user(self) -> Visitor:
        """Read afresh, so that signing out or losing a role takes effect on an open socket."""
        request = HttpRequest()
        store = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = store(self.scope["session"].session_key)
        return get_user(request)

    def visible_call(self, call_id: UUID) -> Call | None:
        with scope_for(self.current_user(), self.roles):
            return Call.objects.select_related("tenant").filter(pk=call_id).first()

    def describe(self, call: Call) -> dict[str, Any]:
        return live_update(call)

    async def follow(self, call_id: UUID) -> None:
        self.groups.append(group_name(call_id))
        await self.channel_layer.group_add(group_name(call_id), self.channel_name)
        self.following = asyncio.create_task(self._keep_up(call_id))

    async def call_changed(self, event: dict[str, Any]) -> None:
        self.changed.set()

    async def _keep_up(self, call_id: UUID) -> None:
        sent = None
        try:
            while call := await in_thread(self.visible_call, call_id):
                with tenant_scope(call.tenant_id):
                    update = await in_thread(self.describe, call)
                if update != sent:
                    await self.send_json(sent := update)
                if call.ended_at and timezone.now() - call.ended_at > LINGER:
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), LOOK_AGAIN_S)
                self.changed.clear()
        except Exception:
            log.exception("Stopped following call %s.", call_id)
        await self.close()


class WatcherConsumer(FollowingConsumer):
    async def connect(self) -> None:
        call_id = self.scope["url_route"]["kwargs"]["call_id"]
        call = await in_thread(self.visible_call, call_id) if self.is_welcome() else None
        if call:
            await self.accept()
            await self.follow(call_id)
        else:
            await self.close()

    def describe(self, call: Call) -> dict[str, Any]:
        return live_update(call, may_teach=holds_role(self.current_user(), OWNERS, call.tenant_id))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close()


class CallerConsumer(FollowingConsumer):
    """One socket is one call, and the call ends when the socket does."""

    roles = WORKERS
    call: Call | None = None
    refused = False

    async def connect(self) -> None:
        await (self.accept() if self.is_welcome() else self.close())

    async def leave(self) -> None:
        if self.call:
            with tenant_scope(self.call.tenant_id):
                await in_thread(own_calls.hang_up, self.call)
        await super().leave()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.refused:
            return
        try:
            await self.obey(text_data)
        except Refusal as refusal:
            self.refused = True
            if self.following:
                self.following.cancel()
            await self.send_json({"type": "error", "message": str(refusal)}, close=True)

    async def obey(self, text_data: str | None) -> None:
        if text_data is None or len(text_data) > LONGEST_MESSAGE:
            raise Refusal("That message is too long, or is not text.")
        try:
            message = from_page.validate_json(text_data)
        except ValidationError:
            raise Refusal("That message was not understood.") from None

        match message, self.call:
            case Start() as start, None:
                await self.start(start)
            case Say(text=text), Call(channel=Call.Channel.TYPED) as call:
                await self.act(own_calls.type_line, call, text)
            case HangUp(), Call() as call:
                await self.act(own_calls.hang_up, call)
            case _:
                raise Refusal("That message came out of turn.")

    def place_call(self, start: Start) -> Call:
        ticket, user = read_ticket(start.token), self.current_user()
        if not ticket or ticket.user_id != user.pk:
            raise Refusal("This call's token has expired or is not yours. Try again.")
        if not holds_role(user, self.roles, ticket.tenant_id):
            raise Refusal("You may not place calls for this business.")
        with tenant_scope(ticket.tenant_id):
            if start.offer and (missing := own_calls.missing_speech(ticket)):
                raise Refusal(f"{missing} You can type meanwhile.")
            channel = Call.Channel.BROWSER if start.offer else Call.Channel.TYPED
            return own_calls.place_call(ticket, channel)

    async def start(self, start: Start) -> None:
        self.call = await in_thread(self.place_call, start)
        with tenant_scope(self.call.tenant_id):
            if start.offer is None:
                await in_thread(own_calls.greet, self.call)
            else:
                try:
                    answer = await start_browser_call(self.call, start.offer.model_dump())
                except NoFreeWorker:
                    raise Refusal(
                        "No voice worker is free. Try again in a moment, or type instead."
                    ) from None
                await self.send_json({"type": "answer", "answer": answer})
        await self.follow(self.call.pk)

    async def act(self, action: Callable[..., None], call: Call, *args: str) -> None:
        if not await in_thread(self.visible_call, call.pk):
            raise Refusal("You may no longer place calls for this business.")
        with tenant_scope(call.tenant_id):
            await in_thread(action, call, *args)
        self.changed.set()
