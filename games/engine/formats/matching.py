"""The cheapest way to pair people off, by rustworkx's blossom algorithm."""

from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest_pairs(people: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """Picks as many of the listed pairs as it can, at the least cost. People count from 0.

    Holds the GIL while it runs, so keep the list short.
    """
    # Imported here because it takes 5 MB, and most processes never pair anyone.
    import rustworkx

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(people))
    graph.add_edges_from([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
