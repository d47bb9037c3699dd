from collections import deque

from tqdm import tqdm

from games.strategies.duel.network import TRAINED
from games.strategies.duel.training.schedule import train

STEPS = 10_000

(network,) = deque(tqdm(train(STEPS), total=STEPS, unit="step"), maxlen=1)
network.save(TRAINED)
print(f"Wrote {TRAINED}")
