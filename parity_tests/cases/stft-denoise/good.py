import numpy as np


def snr(reference, estimate):
    return 10 * np.log10(np.sum(reference**2) / np.sum((estimate - reference) ** 2))


fs, n = 800, 416
t = np.arange(n) / fs
clean = np.sin(2 * np.pi * 110 * t) * (t > 0.15)
noisy = clean + 0.3 * np.random.randn(n)
frame_len, hop = 64, 32
win = np.sin(np.pi * (np.arange(frame_len) + 0.5) / frame_len)
n_frames = (n - frame_len) // hop + 1
frames = np.lib.stride_tricks.sliding_window_view(noisy, frame_len)[::hop]
S = np.fft.fft(frames * win)  # frames x bins
noise_pow = np.mean(np.abs(S[:2]) ** 2)
gain = np.maximum(1 - 2 * noise_pow / np.abs(S) ** 2, 0.05)
out = np.zeros(n)
for m in range(n_frames):
    frame = win * np.fft.ifft(gain[m] * S[m]).real
    out[m * hop:m * hop + frame_len] += frame
snr_in = snr(clean, noisy)
snr_out = snr(clean, out)
print(f"SNR {snr_in:.2f} dB -> {snr_out:.2f} dB")
