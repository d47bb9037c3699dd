"""Tunes the Duel's medium bot, one weight at a time, against easy and its own best so far."""

from fractions import Fraction
from statistics import fmean

from games.engine.arena.contest import Contest
from games.engine.bots.duel import easy
from games.engine.bots.duel.medium import Style
from games.rules.duel.game import Duel

START = Style(
    opening_squeeze=1, later_squeeze=0.5, squeeze_reach=6, caution=1, first_shot=0.3, fear=0
)
STEP = Style(
    opening_squeeze=0.4, later_squeeze=0.4, squeeze_reach=4, caution=0.4, first_shot=0.3, fear=0.2
)
# Each pass has its own deals: the size of its steps, and how many sets it plays.
PASSES = ((1, 400), (1, 400), (0.5, 800))
# A smaller gain is too likely to be luck.
WORTHWHILE = 0.003


class QuickDuel(Duel):
    """The same game. It remembers the odds, which are most of the work."""

    odds: dict[tuple[int, str, int], Fraction] = {}

    def chance(self, view, code):
        key = (len(view.hand), code[0], "".join(view.hand).count(code[-1]))
        if key not in self.odds:
            self.odds[key] = super().chance(view, code)
        return self.odds[key]


def score(style, rival, seed, sets):
    def against(other):
        contest = Contest(QuickDuel({}, 2), (style.choose, other), seed)
        return fmean(shares[0] for shares in contest.play(sets))

    return (against(easy.choose) + (0.5 if style == rival else against(rival.choose))) / 2


def improved(rival, seed, scale, sets):
    best, best_score = rival, score(rival, rival, seed, sets)
    for name, step in STEP._asdict().items():
        before = best
        for change in (step * scale, -step * scale):
            while True:
                trial = best._replace(**{name: round(getattr(best, name) + change, 2)})
                if min(trial.squeeze_reach, trial.caution) <= 0:
                    break
                if (trial_score := score(trial, rival, seed, sets)) < best_score + WORTHWHILE:
                    break
                best, best_score = trial, trial_score
            if best != before:
                break
        print(f"{seed}, {name} = {getattr(best, name)}: {best_score:.1%}", flush=True)
    return best


if __name__ == "__main__":
    style = START
    for number, (scale, sets) in enumerate(PASSES, 1):
        style = improved(style, f"tuning {number}", scale, sets)
    print(style)
