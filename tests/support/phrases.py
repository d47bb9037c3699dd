from pathlib import Path


def phrases(name):
    """Each phrase of a file, with the heading that gives its meaning."""
    text = (Path(__file__).parents[1] / "rules/phrases" / f"{name}.txt").read_text()
    for section in text.split("\n\n")[1:]:
        heading, *lines = section.splitlines()
        yield from ((phrase, heading) for line in lines for phrase in line.split(" | "))
