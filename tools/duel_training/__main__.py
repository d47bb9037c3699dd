from collections import deque

from tqdm import tqdm

from games.engine.bots.duel.network import TRAINED
from tools.duel_training.schedule import save, train

STEPS = 10_000

(network,) = deque(tqdm(train(STEPS), total=STEPS, unit="step"), maxlen=1)
save(network, TRAINED)
print(f"Wrote {TRAINED}")
