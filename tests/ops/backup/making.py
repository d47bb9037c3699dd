import io

from liars.ops.backup import archive, saving
from tests.support.times import NOON


def backup(file=None, now=NOON):
    file = file or io.BytesIO()
    saving.save(file, now)
    return file


def rewritten(file, header=lambda same: same, part=lambda same: same):
    changed = io.BytesIO()
    archive.write(changed, header(archive.check(file)), map(part, archive.parts(file)))
    return changed
