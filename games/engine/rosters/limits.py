"""How much a roster may hold."""

MOST_BYTES = 1024 * 1024
# Rows that name somebody. Titles and the header come on top.
MOST_ROWS = 5000
MOST_TOP_ROWS = 20
# That a preview shows, and that are searched for signs of a header.
MOST_COLUMNS = 200
LONGEST_ADDRESS = 254

MOST_UNPACKED_BYTES = 20 * 1024 * 1024
# Reading costs by the XML tag, and 20 MB has room for five million of them.
MOST_TAGS = 1_000_000
MOST_PARTS = 1000
MOST_SHEETS = 50
