import numpy as np
from scipy import stats

WEIGHTS = {"congruent": -1, "incongruent": 1}

conds = ["congruent", "neutral", "incongruent"]
raw = [[412, 388, 450, 1200, 431, 405], [468, 455, 140, 490, 472, 501, 463], [560, 533, 612, 900, 575, 548]]
limit = 900
res = []
for name, times in zip(conds, raw):
    rt = np.array(times)
    valid = (rt > 200) & (rt <= limit)
    res.append({
        "name": name,
        "n": int(valid.sum()),
        "mean": rt[valid].mean(),
        "sem": stats.sem(rt[valid]),
        "weight": WEIGHTS.get(name, 0),
    })
effect = sum(r["weight"] * r["mean"] for r in res)
effect_se = np.sqrt(sum((r["weight"] * r["sem"]) ** 2 for r in res))
tstat = effect / effect_se
for r in res:
    print(f"{r['name'].upper():12s} n={r['n']}  {r['mean']:.1f} ({r['sem']:.1f})")
print(f"Effect {effect:.1f} ms, t = {tstat:.2f}")
