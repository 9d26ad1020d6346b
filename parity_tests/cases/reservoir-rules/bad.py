import numpy as np
import matplotlib.pyplot as plt

capacity = 120
storage = 80
demand = [8, 8, 9, 11, 14, 18, 21, 20, 15, 11, 9, 8]
meanInflow = [19, 21, 23, 17, 11, 6, 3, 2, 4, 8, 13, 17]
nMonths = 36
inflow = np.tile(meanInflow, 3) * np.exp(0.3 * np.random.randn(nMonths) - 0.045)
level = np.zeros(nMonths)
deficit = np.zeros(nMonths)
spilled = 0
for t in range(nMonths):
    month = t % 12
    summer = 5 <= month <= 8
    if summer or storage < 0.6 * capacity:
        ration = 0.7
    elif storage < 0.25 * capacity:
        ration = 0.85
    else:
        ration = 1
    evap = 0.02 * storage ** (2 / 3) * (1 + summer)
    release = min(ration * demand[month], storage + inflow[t] - evap)
    storage += inflow[t] - evap - release
    spilled += max(storage - capacity, 0)
    storage = min(storage, capacity)
    level[t] = storage
    deficit[t] = demand[month] - release
yearly = deficit.reshape(3, 12).sum(axis=1)
reliability = np.mean(deficit < 1e-9)
print("Reliability %.3f, spilled %.2f, worst year %.2f" % (reliability, spilled, max(yearly)))
plt.bar(range(1, nMonths + 1), level)
