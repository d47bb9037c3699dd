"""What is played. Each function is the work of one thread, with a seeded generator of its own."""

from tests.faults.players import HOUR, QUICK_POKER, SHORT_CLOCK

_SHORT_DUEL = {"game": "duel", "rules": {"health": 4}}
# How many people sit down, and the terms.
AMONG_PEOPLE = [
    (2, {**QUICK_POKER, "ladder": "poker", "seconds_per_move": HOUR}),
    (2, {**_SHORT_DUEL, "seconds_per_move": SHORT_CLOCK}),
    (2, {"game": "duel", "ladder": "duel", "seconds_per_move": HOUR}),
    (2, {**QUICK_POKER, "ladder": "poker", "seconds_per_move": SHORT_CLOCK}),
    (3, {"game": "poker", "rules": {"out_at": 3}, "seats": 3, "seconds_per_move": HOUR}),
]
WITH_BOTS = [
    (1, {**_SHORT_DUEL, "bots": ["easy"]}),
    (2, {"game": "poker", "rules": {"out_at": 3}, "seats": 3, "bots": ["medium"]}),
    (1, {**QUICK_POKER, "bots": ["easy"]}),
]


def keep_playing(players, kinds, is_enough, rng):
    """One match after another, of each kind in turn."""
    for people, terms in kinds:
        seated = rng.sample(players.names, people)
        players.play_out(players.open_match(*seated, **terms), seated[0], rng)
        if is_enough():
            return


def open_tournament(players, name, stages):
    terms = {**QUICK_POKER, "format": "swiss", "ladder": "poker", "seconds_per_move": HOUR}
    body = {**terms, "name": name, "stages": stages}
    return "/tournaments/" + players.post(players.names[0], "/tournaments", json=body)["id"]


def start_tournament(players, name, stages):
    path, organiser = open_tournament(players, name, stages), players.names[0]
    players.post(organiser, f"{path}/roster", content="\n".join(["Username", *players.names]))
    players.post(organiser, f"{path}/start")
    return path


def play_tournament(players, path, rng):
    played = set()
    while (tournament := players.get(players.names[0], path))["status"] == "playing":
        for table in (table for stage in tournament["stages"] for table in stage["tables"]):
            for match in set(table["matches"]) - played:
                players.play_out(match, table["players"][0], rng)
                played.add(match)
        players.stack.sleep(0.5, f"{path} to end")
    players.record.tournaments.append(tournament)


def open_control(players, rng):
    """Nobody moves here, so a timeout is right, but only after a whole clock of the site's time."""
    terms = {**QUICK_POKER, "ladder": "poker", "seconds_per_move": SHORT_CLOCK}
    players.record.controls.append(players.open_match(*rng.sample(players.names, 2), **terms))


def leave_waiting(players, rng):
    """Nobody moves here either, and the clock is long, so the mover must be told of their turn."""
    players.record.left.append(players.open_match(*rng.sample(players.names, 2), game="duel"))
