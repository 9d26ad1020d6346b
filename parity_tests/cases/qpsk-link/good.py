import numpy as np
import matplotlib.pyplot as plt
from scipy.signal import lfilter

N_CAR = 32
N_SYM = 6
CP = 4


def awgn(size, N0, rng):
    return np.sqrt(N0 / 2) * (rng.standard_normal(size) + 1j * rng.standard_normal(size))


def main():
    rng = np.random.default_rng(2024)
    chan = np.array([0.8, 0.4 - 0.3j, 0.2j])
    Hc = np.fft.fft(chan, N_CAR)
    snrs = [4, 10, 16]
    ber = np.zeros(len(snrs))
    evm = np.zeros(len(snrs))
    for s, snr in enumerate(snrs):
        bits_i = rng.integers(0, 2, (N_CAR, N_SYM))
        bits_q = rng.integers(0, 2, (N_CAR, N_SYM))
        sym = ((2 * bits_i - 1) + 1j * (2 * bits_q - 1)) / np.sqrt(2)
        tx = np.fft.ifft(sym, axis=0, norm="ortho")
        tx = np.vstack([tx[-CP:], tx])
        stream = tx.T.ravel()
        N0 = 10 ** (-snr / 10)
        noise = awgn(stream.size, N0, rng)
        rx = (lfilter(chan, 1, stream) + noise).reshape(N_SYM, -1).T
        Y = np.fft.fft(rx[CP:], axis=0, norm="ortho")
        G = Hc.conj() / (np.abs(Hc) ** 2 + N0)
        eqd = Y * G[:, None]
        n_err = np.sum((eqd.real > 0) != bits_i) + np.sum((eqd.imag > 0) != bits_q)
        ber[s] = n_err / (2 * sym.size)
        evm[s] = np.sqrt(np.mean(np.abs(eqd - sym) ** 2))
        print(f"SNR {snr:2d} dB: BER {ber[s]:.4f}, EVM {evm[s]:.3f}")
    plt.figure()
    plt.plot(eqd.real.ravel("F"), eqd.imag.ravel("F"), ".")
    plt.show()


if __name__ == "__main__":
    main()
