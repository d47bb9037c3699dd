from games.engine.rosters.reading import Roster


def read_roster(data, directory):
    """The entries that the API would take, or its refusal."""
    return [line.entry for line in Roster(data, directory).sound_lines() if line.entry]
