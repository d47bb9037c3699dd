from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def judge_earlier_calls(apps: Apps, schema_editor: object) -> None:
    """Without the rules' code, which may change while this must not."""
    called = apps.get_model("matches", "Round").objects.filter(ending="call")
    bids = apps.get_model("matches", "Bid").objects
    last_bid = bids.filter(round=OuterRef("pk")).order_by("-position")[:1]
    called.update(called_seat=Subquery(last_bid.values("seat")), called_bid_was_true=False)
    called.filter(match__game="poker", loser=F("ended_by")).update(called_bid_was_true=True)

    duels = called.filter(match__game="duel").annotate(bet=Subquery(last_bid.values("code")))
    true = []
    for key, hands, bet in duels.values_list("pk", "hands", "bet").iterator():
        tokens, rank = bet.split("x")
        if sum(card[0] == rank for hand in hands for card in hand) >= int(tokens):
            true.append(key)
    for start in range(0, len(true), 1000):
        called.filter(pk__in=true[start : start + 1000]).update(called_bid_was_true=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_rated_and_called_bids")]

    operations = [migrations.RunPython(judge_earlier_calls, migrations.RunPython.noop)]
