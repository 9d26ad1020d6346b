% Welch estimate of the spectrum of two tones in noise
clear all; close all; clc
fs = 1000;
N = 1024;
t = (0:N-1)' / fs;
x = sin(2*pi*120*t) + 0.4*cos(2*pi*310*t) + 0.5*randn(N, 1);
segLen = 128;
hop = segLen / 2;
win = 0.5 - 0.5*cos(2*pi*(0:segLen-1)' / (segLen-1));
nSeg = floor((N - segLen) / hop) + 1;
Pxx = zeros(segLen, 1);
for k = 1:nSeg
    idx = (k-1)*hop + (1:segLen);
    seg = x(idx) - mean(x(idx));
    X = fft(seg .* win);
    Pxx = Pxx + abs(X).^2;
end
Pxx = Pxx / (nSeg * fs * sum(win.^2));
Pxx = Pxx(1:segLen/2+1);
Pxx(2:end-1) = 2 * Pxx(2:end-1);
f = (0:segLen/2)' * fs / segLen;
[peakVal, peakBin] = max(Pxx);
peakFreq = f(peakBin);
totalPower = trapz(f, Pxx);
fprintf('Peak %.4f at %.1f Hz, power %.4f\n', peakVal, peakFreq, totalPower);
figure; plot(f, 10*log10(Pxx)); xlabel('Hz'); grid on
