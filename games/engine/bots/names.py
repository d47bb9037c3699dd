"""What the site's bots are called. Each name belongs to one level, in every language."""

# Not translated: they are names. Each has a space in it, which no account's name can have, and
# starts unlike the rest, so that a narrow seat still tells them apart.
NAMES = {
    "easy": ("Shy Sue", "Wee Tom", "Lil Dot", "Odd Ned", "Kid Cal", "Ma Peg", "Coy Roy"),
    "medium": ("Big Sal", "Doc Lee", "Red Meg", "Old Zeb", "Tex Flo", "Pa Hank", "Wry Gus"),
    "hard": ("Sly Ida", "Icy Vic", "Mad Nan", "Bad Abe", "Fox Eve", "Sir Lou", "Grim Jo"),
}
LEVEL_BY_NAME = {name: level for level, names in NAMES.items() for name in names}
