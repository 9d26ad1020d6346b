% Spectral subtraction with overlap-add
fs = 800;
n = 416;
t = (0:n-1)' / fs;
clean = sin(2*pi*110*t) .* (t > 0.15);
noisy = clean + 0.3 * randn(n, 1);
frameLen = 64;
hop = 32;
win = sin(pi * ((0:frameLen-1)' + 0.5) / frameLen);
nFrames = (n - frameLen) / hop + 1;
S = zeros(frameLen, nFrames);
for m = 1:nFrames
    S(:, m) = fft(win .* noisy((m-1)*hop + (1:frameLen)));
end
noisePow = mean(mean(abs(S(:, 1:2)).^2));
gain = max(1 - 2 * noisePow ./ abs(S).^2, 0.05);
out = zeros(n, 1);
for m = 1:nFrames
    frame = win .* real(ifft(gain(:, m) .* S(:, m)));
    span = (m-1)*hop + (1:frameLen);
    out(span) = out(span) + frame;
end
snrIn = 10 * log10(sum(clean.^2) / sum((noisy - clean).^2));
snrOut = 10 * log10(sum(clean.^2) / sum((out - clean).^2));
fprintf('SNR %.2f dB -> %.2f dB\n', snrIn, snrOut);
