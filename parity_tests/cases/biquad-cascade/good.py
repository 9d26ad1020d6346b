import numpy as np
from numpy import cos, pi, sin
from scipy.signal import freqz, lfilter


def design(kind, f0, Q, fs):
    w = 2 * pi * f0 / fs
    alpha = sin(w) / (2 * Q)
    match kind.lower():
        case "notch":
            b = np.array([1, -2 * cos(w), 1])
        case "lowpass" | "lp":
            b = (1 - cos(w)) * np.array([0.5, 1, 0.5])
        case _:
            raise ValueError(kind)
    a = np.array([1 + alpha, -2 * cos(w), 1 - alpha])
    return b / a[0], a / a[0]


fs = 500
t = np.arange(200) / fs
x = sin(2 * pi * 7 * t) + 0.5 * sin(2 * pi * 50 * t + 0.3) + 0.1 * np.sign(sin(2 * pi * 91 * t + 0.1))
b1, a1 = design("notch", 50, 5, fs)
b2, a2 = design("lowpass", 40, 0.707, fs)
y1 = lfilter(b1, a1, x)
y = np.zeros_like(x)
w1 = w2 = 0.0
for n, sample in enumerate(y1):
    w0 = sample - a2[1] * w1 - a2[2] * w2
    y[n] = b2 @ [w0, w1, w2]
    w1, w2 = w0, w1
_, Hz = freqz(np.convolve(b1, b2), np.convolve(a1, a2), worN=[7, 45, 91], fs=fs)
gain_db = 20 * np.log10(np.abs(Hz))
out_rms = np.sqrt(np.mean(y[100:] ** 2))
print("\n".join(f"{g:.2f} dB" for g in gain_db))
print(f"RMS {out_rms:.4f}")
