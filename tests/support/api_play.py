"""Plays through the API of a running site."""

from tests.support.site import wait_for


def create(host, *guests, **body):
    match = host.post("/matches", json={"game": "poker", **body}).raise_for_status().json()
    for guest in guests:
        guest.post(
            f"/matches/{match['id']}/join", params={"key": match["key"] or ""}
        ).raise_for_status()
    return f"/matches/{match['id']}"


def move(path, *players):
    """Waits for the turn of one of the players, and calls or makes the lowest bid."""

    def turn():
        for player in players:
            legal = player.get(f"{path}/legal-moves").json()
            if legal["moves"]:
                return player, legal
        return players[0].get(path).json()["status"] != "playing" and (None, None)

    player, legal = wait_for(turn, "a turn")
    if player is None:
        return players[0].get(path).json()
    code = "call" if "call" in legal["moves"] else legal["moves"][0]
    body = {"version": legal["version"], "move": code}
    return player.post(f"{path}/moves", json=body).raise_for_status().json()


def play_out(path, *players):
    while (match := move(path, *players))["status"] == "playing":
        pass
    return match
