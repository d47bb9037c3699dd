from datetime import UTC, datetime, timedelta

NOON = datetime(2027, 7, 1, 12, tzinfo=UTC)  # A Thursday.


def at(**since_noon):
    return NOON + timedelta(**since_noon)
