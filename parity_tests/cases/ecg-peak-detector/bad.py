import numpy as np
import matplotlib.pyplot as plt

fs = 100
t = np.arange(600) / fs
beats = np.array([0.52, 1.31, 2.16, 2.93, 3.81, 4.58, 5.43])
lag = t - beats[:, None]
ecg = 0.15 * np.sin(2 * np.pi * 0.3 * t)
ecg += (np.exp(-(lag / 0.02) ** 2) + 0.25 * np.exp(-((lag - 0.25) / 0.06) ** 2)).sum(axis=0)
ecg += 0.02 * np.random.standard_normal(t.shape)
slope = np.diff(ecg, prepend=ecg[0])
energy = np.convolve(slope**2, np.ones(5) / 5, mode="same")
thr = 0.3 * energy.max()
refractory = round(0.25) * fs
locs = []
for i in range(1, len(energy) - 1):
    rested = not locs or i - locs[-1] > refractory
    if rested and energy[i] >= thr and energy[i] >= energy[i - 1]:
        locs.append(i)
times = t[locs]
rr = np.diff(times)
hrv = {
    "bpm": 60 / rr.mean(),
    "sdnn": 1000 * rr.std(ddof=1),
    "rmssd": 1000 * np.sqrt(np.mean(np.diff(rr) ** 2)),
}
print(f"found {len(locs)} beats: {hrv['bpm']:.1f} bpm, RMSSD {hrv['rmssd']:.1f} ms")
plt.plot(t, ecg)
plt.plot(times, ecg[locs], "ro")
