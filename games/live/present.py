"""Sockets that show others that their player is here."""

import contextlib

from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.consumers import HintConsumer
from games.live.periodic import PeriodicJob, in_thread
from games.live.refusals import Refused
from games.matches import parties, presence
from games.matches.announce import party_group


class PresentConsumer(HintConsumer):
    is_seated = False

    def admit_to_party(self, party_id: int, is_playing: bool = False) -> str:
        """The group to hear."""
        if not (is_playing or parties.includes(party_id, self.player)):
            raise Refused(403, "forbidden", _("You are not in this room."))
        self.party_id = party_id
        return party_group(party_id)

    async def opened(self) -> None:
        await super().opened()
        if self.is_seated or self.party_id:
            self.until_closed.push_async_callback(in_thread, self._depart)
            self.until_closed.enter_context(_presences.including(self))
            await in_thread(self.arrive)

    def arrive(self) -> None:
        assert self.player
        with contextlib.suppress(DatabaseError):  # The next renewal tries again.
            presence.renew(self.name, self.match_id, self.player, timezone.now(), self.party_id)

    def _depart(self) -> None:
        assert self.player
        with contextlib.suppress(DatabaseError):  # It lapses.
            if self.party_id:
                parties.note_seen(self.party_id, self.player, timezone.now())
            presence.depart(self.name, self.match_id, self.party_id)


class PartyConsumer(PresentConsumer):
    def admit(self) -> list[str]:
        return [self.admit_to_party(int(self.scope["url_route"]["kwargs"]["party_id"]))]


async def _renew_presences(sockets: list[PresentConsumer]) -> None:
    lapsed = await in_thread(presence.prolong, {each.name for each in sockets}, timezone.now())
    for socket in sockets:
        if socket.name in lapsed and socket in _presences.members:
            await in_thread(socket.arrive)


_presences = PeriodicJob(_renew_presences, presence.RENEW_SECONDS)
