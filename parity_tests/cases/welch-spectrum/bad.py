import numpy as np
import matplotlib.pyplot as plt
from scipy import signal

fs = 1000
N = 1024
t = np.arange(N) / fs
x = np.sin(2 * np.pi * 120 * t) + 0.4 * np.cos(2 * np.pi * 310 * t) + 0.5 * np.random.randn(N)
seg_len = 128
hop = seg_len // 2
win = signal.get_window("hann", seg_len)
n_seg = (N - seg_len) // hop + 1
Pxx = np.zeros(seg_len)
for start in range(0, N - seg_len + 1, hop):
    seg = signal.detrend(x[start:start + seg_len], type="constant")
    X = np.fft.fft(seg * win)
    Pxx += np.abs(X) ** 2
Pxx /= n_seg * fs * np.sum(win**2)
Pxx = Pxx[:seg_len // 2 + 1]
Pxx[1:-1] *= 2
f = np.fft.rfftfreq(seg_len, 1 / fs)
peak_bin = Pxx.argmax()
peak_val, peak_freq = Pxx[peak_bin], f[peak_bin]
total_power = np.trapezoid(Pxx, f)
print(f"peak of {peak_val:.4f} at {peak_freq:.1f} Hz; total {total_power:.4f}")
plt.plot(f, 10 * np.log10(Pxx))
plt.xlabel("Hz")
plt.show()
