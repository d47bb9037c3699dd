"""Fuzzes one parser with atheris, which is not among the locked dependencies.

python -m tests.fuzz.guided TARGET FOLDER [libFuzzer's options, such as -max_total_time=60]
"""

import os
import sys
from pathlib import Path

import atheris
import django

with atheris.instrument_imports(include=["games.rules", "games.engine.rosters"]):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.matches import orders
    from games.web.learning import typed_cards
    from tests.fuzz import targets

atheris.instrument_func(orders._lowest_to_call)
atheris.instrument_func(typed_cards.read_cards)


def _of_text(target):
    def run(data):
        try:
            text = data.decode(errors="surrogatepass")
        except UnicodeDecodeError:
            text = data.decode("latin-1")
        target(text)

    return run


def _xml(data):
    """The first byte picks the part that the rest stands in for."""
    names = list(targets.PARTS)
    targets.roster(targets.workbook_with({names[sum(data[:1]) % len(names)]: data[1:]}))


TARGETS = {
    "bids": (_of_text(targets.typed_bid), targets.BIDS),
    "codes": (_of_text(targets.bid_code), targets.BIDS),
    "orders": (_of_text(targets.standing_order), targets.BIDS),
    "cards": (_of_text(targets.typed_cards), targets.CARDS),
    "text": (targets.roster, targets.TEXTS),
    "zip": (targets.roster, [targets.workbook_with({})]),
    "xml": (_xml, [chr(at) + xml for at, xml in enumerate(targets.PARTS.values())]),
}

if __name__ == "__main__":
    program, name, folder, *options = sys.argv
    target, samples = TARGETS[name]
    corpus = Path(folder, name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample.encode() if isinstance(sample, str) else sample)
    limits = ["-timeout=20", "-rss_limit_mb=1024", f"-artifact_prefix={corpus}-"]
    atheris.Setup([program, str(corpus), *limits, *options], target)
    atheris.Fuzz()
