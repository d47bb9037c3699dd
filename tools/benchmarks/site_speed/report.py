from statistics import median, quantiles
from typing import NamedTuple


class Row(NamedTuple):
    """One with no target is there to explain the others."""

    what: str
    figure: str
    floor: str = ""
    ratio: float | None = None
    target: str = ""
    is_met: bool | None = None

    def __str__(self):
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}"
        verdict = {True: "yes", False: "**no**", None: ""}[self.is_met]
        return (
            f"| {self.what} | {self.figure} | {self.floor} | {ratio} | {self.target} | {verdict} |"
        )


HEADING = "| What | Figure | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


def ms(seconds):
    return f"{1000 * seconds:.1f} ms"


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def latency(loads):
    latencies = [seconds for load in loads for seconds in load.latencies]
    return f"median {ms(median(latencies))}, p95 {ms(p95(latencies))}"
