"""How the database reads for beat's tasks when nothing is due."""

from tools.benchmarks.site_speed.report import Row, ms

# The planner reads a table this short from end to end, whatever indexes it has.
FEW_PAGES = 8
# One has a single row. A pruning must look at every deleted account, and at every room.
READ_WHOLE = ("matches_heartbeat", "moderation_formeraccount", "rooms_room")


async def measure(run):
    run.large.drain()
    return rows_for(run.large)


def rows_for(stage):
    plans = stage.inside("statements.of_idle_sweep")
    faults, excused = set(), set()
    for _, plan, without_sequential in plans:
        unindexed = set(_read_whole(stage, without_sequential["Plan"]))
        for table in _read_whole(stage, plan["Plan"]):
            rows = stage.value(f"SELECT count(*) FROM {table}")
            pages = stage.value("SELECT pg_relation_size(%s) / 8192", table)
            is_short = pages <= FEW_PAGES and table not in unindexed
            is_fine = is_short or table in READ_WHOLE
            (excused if is_fine else faults).add(f"`{table}` (rows: {rows:,})")
    seconds = sum(plan["Execution Time"] for _, plan, _ in plans) / 1000
    blocks = sum(
        plan["Plan"][f"Shared {how} Blocks"] for _, plan, _ in plans for how in ("Hit", "Read")
    )
    return [
        Row(
            "Tables that an idle sweep reads whole",
            ", ".join(sorted(faults)) or "none",
            target="index scans only",
            is_met=bool(plans) and not faults,
        ),
        Row("… apart from these short ones", ", ".join(sorted(excused)) or "none"),
        Row("… its work", f"{len(plans)} statements, {blocks} pages, {ms(seconds)}"),
    ]


def _read_whole(stage, node, table=None):
    """By a sequential scan, or through an index of every row with no condition on it."""
    if node["Actual Loops"] == 0:  # The side of a join whose other side found nothing.
        return
    table = node.get("Relation Name", table)
    if node["Node Type"] == "Seq Scan":
        yield table
    elif "Index Name" in node and "Index Cond" not in node:
        is_partial = "SELECT indpred IS NOT NULL FROM pg_index WHERE indexrelid = %s::regclass"
        if not stage.value(is_partial, node["Index Name"]):
            yield table
    for child in node.get("Plans", ()):
        yield from _read_whole(stage, child, table)
