from games.rules.errors import Refusal


class NotOpen(Refusal):
    code = "not_open"


class TableFull(Refusal):
    code = "table_full"


class AlreadySeated(Refusal):
    code = "already_seated"
