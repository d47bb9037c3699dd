import asyncio
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Player
from games.live.threads import in_thread
from games.matches import presence
from games.matches.announce import LOBBY_GROUP, match_group, player_group, tournament_group
from games.matches.errors import NotFound
from games.matches.queries import table_for
from games.matches.table_view import TableView


class HintConsumer(AsyncJsonWebsocketConsumer):
    """Passes on the hints of its groups, and those about the player's own matches."""

    @property
    def player(self) -> Player | None:
        user: Any = self.scope["user"]
        return user if user.is_authenticated else None

    async def listen_to(self, *groups: str) -> None:
        # Channels leaves whatever `self.groups` holds when the socket closes.
        self.groups = [*groups, *([player_group(self.player.pk)] if self.player else [])]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()

    async def connect(self) -> None:
        await self.listen_to()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Moves and chat come by HTTP, so whatever a client sends is ignored."""

    async def hint(self, message: dict[str, str]) -> None:
        await self.send_json({"match": message["match"], "kind": message["kind"]})


class LobbyConsumer(HintConsumer):
    async def connect(self) -> None:
        await self.listen_to(LOBBY_GROUP)


class TournamentConsumer(HintConsumer):
    """Tournaments are public, and a name that none has simply hears nothing."""

    async def connect(self) -> None:
        await self.listen_to(tournament_group(self.scope["url_route"]["kwargs"]["slug"]))


class TableConsumer(HintConsumer):
    _renewing: asyncio.Task[None] | None = None

    @property
    def match_id(self) -> str:
        match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        return match_id

    async def _table(self) -> TableView | None:
        key = QueryDict(self.scope["query_string"]).get("key", "")
        try:
            return await in_thread(table_for, self.match_id, self.player, key)
        except NotFound:
            return None

    async def connect(self) -> None:
        table = await self._table()
        if table is None:
            await self.close()
            return
        await self.listen_to(match_group(self.match_id))
        if table.you is not None:
            await self._renew_presence()
            self._renewing = asyncio.create_task(self._keep_renewing())

    async def _renew_presence(self) -> None:
        await in_thread(
            presence.renew, self.channel_name, self.match_id, self.player, timezone.now()
        )

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(presence.RENEW_SECONDS)
            await self._renew_presence()

    async def disconnect(self, code: int) -> None:
        if self._renewing:
            self._renewing.cancel()
            await in_thread(presence.depart, self.channel_name, self.match_id)

    async def hint(self, message: dict[str, str]) -> None:
        # This table's own hints also come as `table_hint`, and once is enough.
        if message["match"] != self.match_id:
            await super().hint(message)

    async def table_hint(self, message: dict[str, str]) -> None:
        await super().hint(message)
        # Whoever has given up a seat at a private table loses the right to watch it.
        if message["kind"] == "seats" and await self._table() is None:
            await self.close()
