"""Short stamps of what a page showed, by which to tell later whether it is still so."""

import hashlib


def digest(*shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]
