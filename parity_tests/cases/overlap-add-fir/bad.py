import numpy as np
import matplotlib.pyplot as plt
from scipy import fft, signal

fs = 2000
fc = 250
order = 30
h = signal.firwin(order + 1, fc, fs=fs)
N = 500
t = np.arange(N) / fs
x = np.cos(2 * np.pi * (50 * t + 1200 * t**2))
L = 96
nfft = 1 << (L + order - 1).bit_length()
Hf = fft.fft(h, nfft)
n_blocks = N // L
y = np.zeros(N + nfft)
for b in range(n_blocks):
    first = b * L
    last = min(first + L, N)
    block = x[first:last]
    yb = fft.ifft(fft.fft(block, nfft) * Hf).real
    y[first:first + nfft] += yb
y = y[order // 2:order // 2 + N]
gain = 20 * np.log10(np.linalg.norm(y) / np.linalg.norm(x))
print(f"{n_blocks} blocks, gain {gain:.4f} dB")
fig, (top, bottom) = plt.subplots(2, 1)
top.plot(t, x)
bottom.plot(t, y, "r")
