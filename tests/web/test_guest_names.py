"""A guest's name wherever it is shown, and muting, blocking and reporting guests."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import relations
from accounts.guests import create_guest
from accounts.handles import handle_of, player_at
from accounts.models import Player
from accounts.names import GuestName, exported, spelled_out
from games import player_actions
from games.ladders import members
from games.ladders.models import Ladder
from games.matches import chat, presence
from games.matches.models import ChatMessage, Seat
from games.moderation import queries
from games.notifications.wording import title_of
from games.web.tags.name_marks import marked
from tests.support import ladders, rooms, tables
from tests.support.html import text


def guest(name):
    return create_guest(name, timezone.now())


def page_of(player):
    return f"/players/{handle_of(player.name, player.pk)}"


def test_a_name_stays_text_and_keeps_to_its_own_direction():
    assert "<b>" not in marked(GuestName("<b>"))
    assert spelled_out(GuestName("%s {0}")) == "%s {0} (guest)"
    assert spelled_out(GuestName("שרה")) == "\u2068שרה\u2069 (guest)"
    assert exported(GuestName("שרה")) == "שרה (guest)"


def test_a_guest_never_passes_for_the_account_of_the_same_name(ada, bo, pages, api):
    namesake, now = guest("ada"), timezone.now()
    match = tables.start(namesake, bo)
    chat.say(match.pk, namesake, "Hello", now)
    tables.play(match, "1x3", "call")
    ladders.end(match, namesake, bo)
    here, client = f"/m/{match.pk}", pages(ada)
    for path in (here, f"{here}/review", "/players/bo", f"{here}/chat/{match.messages.get().pk}"):
        page = client.get(path).text
        assert '<span class="guest"><bdi>ada</bdi>' in page, path
        assert "/players/ada" not in page, path
        assert namesake.username not in page, path
    assert "Mute or report" in client.get(here).text
    assert "Mute or report" not in pages(namesake).get(here).text
    assert "Rematch" in text(pages(bo).get(here))
    for answer in (api(bo).get(f"/matches/{match.pk}"), client.get(f"{here}/review.json")):
        seats = answer.json()["seats"]
        assert {s["player"]: s["guest"] for s in seats} == {"ada (guest)": True, "bo": False}
    titles = [title_of(tables.view(match, each).table, each) for each in (bo, namesake)]
    assert [title.split(" with ")[1] for title in titles] == ["ada (guest)", "bo"]


def test_a_guest_is_seen_at_the_table(ada, client):
    zoe = guest("Zoë")
    match = tables.start(ada, zoe)
    presence.renew("socket", match.pk, zoe, timezone.now())
    page = client.get(f"/m/{match.pk}").text
    here = re.findall(r'id="presence-(\d)" class="presence here"', page)
    assert here == [str(match.seats.get(player=zoe).number)]
    assert f'href="{page_of(zoe)}"' in page


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("@zoe, and @O’Neil.", ["Zoë", "O'Neil"]),
        ("Your go, @mary ann", ["Mary Ann"]),
        ("@Mary Anne?", ["Mary"]),
        ("到你了@李雷快点", ["李雷"]),
        ("@Zoëy, @everyone and me@Mary", []),
    ],
)
def test_mentions(said, meant):
    names = ["Zoë", "O'Neil", "Mary", "Mary Ann", "李雷"]
    seats = [Seat(player=Player(pk=key, guest_name=name)) for key, name in enumerate(names, 1)]
    assert [each.name for each in chat.mentioned(said, seats)] == meant


def test_a_guests_page_cannot_be_found_by_counting(db):
    zoe, yan = guest("Zoë"), guest("Yan")
    handle = handle_of(zoe.name, zoe.pk)
    assert player_at(handle) == zoe
    for guess in (handle.replace(f"~{zoe.pk}-", f"~{yan.pk}-"), handle[:-1], "Yan", yan.username):
        assert player_at(guess) is None


def test_guests_mute_and_block_each_other_and_undo_it(ada, pages):
    zoe, yan = guest("Zoë"), guest("Yan")
    match, client = tables.start(zoe, yan), pages(zoe)
    chat.say(match.pk, yan, "Boo", timezone.now())
    for kind in ("mute", "block"):
        client.post(f"{page_of(yan)}/relation", {"add": kind})
        assert chat.lines(match.pk, zoe) == []
        (undo,) = re.findall('action="(/players/.*?)"', client.get("/accounts/people/").text)
        answer = client.post(undo, {"remove": kind}, follow=True)
        assert "Yan (guest)" in text(answer)
        assert len(chat.lines(match.pk, zoe)) == 1
    for one, other in ((zoe, ada), (ada, zoe)):
        with pytest.raises(relations.RelationRefused, match="with accounts"):
            relations.add(one, relations.Kind.FOLLOW, other)


def test_a_rooms_talk_is_reported_and_judged(ada, bo, pages):
    zoe, yan, now = guest("Zoë"), guest("Yan"), timezone.now()
    room = rooms.open_room(ada, zoe, yan)
    chat.say_to_party(room.party_id, zoe, "Evening", now)
    chat.say_to_party(rooms.open_room(bo).party_id, bo, "Elsewhere", now)
    chat.say_to_party(room.party_id, yan, "Rude", now)
    rude = ChatMessage.objects.get(text="Rude")
    assert pages(bo).get(f"/talk/{rude.pk}").status_code == 404
    assert queries.said_to(bo, yan) == []
    assert f'href="/talk/{rude.pk}"' in pages(zoe).get(f"{page_of(yan)}/report").text
    assert pages(zoe).post(f"/talk/{rude.pk}").url == room.path

    moderator = pages(Player.objects.create_user("mod", is_moderator=True))
    assert "Zoë (guest) said: Evening" in text(moderator.get("/moderation"))
    verdict = {"message": rude.pk, "verdict": "removed", "days": 7, "reason": "Rude"}
    queue = moderator.post("/moderation", verdict, follow=True).text
    assert [line.text for line in chat.party_lines(room.party_id, ada)] == ["Evening"]
    assert list(queries.suspended(now)) == [yan]
    assert yan.username not in queue
    (pardon,) = re.findall('name="pardon" value="(.*?)"', queue)
    moderator.post("/moderation", {"pardon": pardon, "reason": "Sorry"})
    assert not queries.suspended(now + timedelta(minutes=1))


def test_a_moderator_sees_the_name_that_was_reported_and_can_replace_it(ada, pages):
    rude = guest("Rude Word")
    pages(ada).post(f"{page_of(rude)}/report", {"note": "The name"})
    Player.objects.filter(pk=rude.pk).update(guest_name="Angel")
    moderator = pages(Player.objects.create_user("mod", is_moderator=True))
    assert "Their name was: Rude Word" in text(moderator.get("/moderation"))
    verdict = {"player": rude.pk, "verdict": "removed", "clear": "on", "reason": "Rude"}
    moderator.post("/moderation", verdict)
    rude.refresh_from_db()
    assert rude.guest_name == f"Player {rude.pk}"


def test_a_profile_offers_a_rated_match_wherever_both_can_play(ada, bo, boss, pages):
    now, client = timezone.now(), pages(ada)
    shared, theirs = (ladders.club(boss, name=name) for name in ("Shared", "Theirs"))
    for ladder, player in ((shared, ada), (shared, bo), (theirs, bo)):
        members.join(ladder.pk, player, now)

    def offered():
        page = client.get("/players/bo").text
        return re.findall(r'href="/ladders/([\w-]+)/challenge\?name=bo"', page)

    assert offered() == ["poker", "duel", "shared"]
    form = client.get("/ladders/duel/challenge?name=bo", follow=True).context["form"]
    assert (form["rated"].value(), form["name"].value()) == ("on", "bo")
    Ladder.objects.filter(pk=shared.pk).update(drawn_only=True)
    members.join(ladders.site_ladder("duel").pk, bo, now)
    player_actions.leave_ladder(ladders.site_ladder("duel").pk, bo, now)
    assert offered() == ["poker"]
