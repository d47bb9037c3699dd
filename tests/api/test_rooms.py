from datetime import timedelta

from django.utils import timezone

from accounts.guests import create_guest
from games.limits.rates import ROOM_GUESSES
from games.matches.models import Match
from games.rooms import actions
from tests.support import rooms


def error(response):
    return response.status_code, response.json()["code"]


def test_an_evening(api, ada, bo, cy):
    host, friend, late = api(ada), api(bo), api(cy)
    made = host.post("/rooms", {"forfeits": {"out": "Tea"}})
    code = made.json()["code"]
    room = f"/rooms/{code}"
    assert (made.status_code, host.get("/rooms").json()) == (201, {"rooms": [code]})
    assert error(host.post(f"{room}/deal")) == (409, "too_few_players")
    assert error(friend.get(room)) == (403, "forbidden")
    for caller in (friend, late):
        assert caller.post(f"{room.upper().replace('ROOMS', 'rooms')}/join").status_code == 200
    members = late.post(f"{room}/sit-out", {}).json()["members"]
    assert [(each["host"], each["sits_out"]) for each in members] == [(1, 0), (0, 0), (0, 1)]
    terms = host.post(f"{room}/terms", {"preset": "quick"}).json()["terms"]
    assert terms.pop("open_rounds") == 1
    assert terms == {"preset": "quick", "pace": "now", "forfeits": {"out": "Tea"}, "bots": []}

    (dealt,) = host.post(f"{room}/deal").json()["matches"]
    assert error(host.post(f"{room}/deal")) == (409, "already_dealt")
    watched = late.get(f"/matches/{dealt['id']}").json()
    assert (watched["rules"]["out_at"], watched["round"]["hand"], watched["key"]) == (4, None, None)
    winner, _ = rooms.finish_after_a_bluff(Match.objects.get())

    read = late.get(room).json()
    assert read["matches"] == [{"id": dealt["id"], "status": "finished", "you": None}]
    assert read["tonight"] == read["all_time"]
    best, bluff = read["tonight"]["score"][0], read["tonight"]["honours"][0]
    assert (best["player"], best["points"]) == (winner.username, 1)
    assert (bluff["kind"], bluff["match"], bluff["round"]) == ("best_bluff", dealt["id"], 1)
    assert late.post(f"{room}/leave").json() == {"rooms": []}


def test_a_program_is_here_for_as_long_as_it_moves(api, ada, bo):
    earlier = timezone.now() - timedelta(minutes=10)
    room = rooms.open_room(ada, bo, now=earlier)
    (match,) = rooms.deal(room, now=earlier)
    mover = api(match.turn_player)
    mover.post(f"/matches/{match.pk}/moves", {"version": match.version, "move": "1xK"})
    members = mover.get(f"/rooms/{room.code}").json()["members"]
    assert [each["player"] for each in members if not each["away"]] == [match.turn_player.username]


def test_a_guest_is_spelled_out(api, ada):
    room = rooms.open_room(ada)
    actions.join(room.pk, create_guest("bo", timezone.now()), timezone.now())
    guest = api(ada).get(f"/rooms/{room.code}").json()["members"][1]
    assert (guest["player"], guest["guest"]) == ("bo (guest)", True)


def test_guesses_are_limited(api, ada, bo):
    room, guesser = rooms.open_room(ada), api(bo)
    assert error(guesser.get("/rooms/otter-otter-otter")) == (404, "not_found")
    for _ in range(ROOM_GUESSES.most - 1):
        ROOM_GUESSES.spend("127.0.0.1", timezone.now())
    assert error(guesser.post(f"/rooms/{room.code}/join")) == (429, "too_many")
