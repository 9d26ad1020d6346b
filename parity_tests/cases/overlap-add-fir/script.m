% Low-pass a chirp block by block
fs = 2000;
fc = 250;
order = 30;
m = -order/2:order/2;
ideal = 2*fc/fs * sinc(2*fc/fs * m);
h = ideal .* hamming(order + 1)';
h = h / sum(h);
N = 500;
t = (0:N-1) / fs;
x = cos(2*pi*(50*t + 1200*t.^2));
L = 96;
nfft = 2^nextpow2(L + order);
Hf = fft(h, nfft);
nBlocks = ceil(N / L);
y = zeros(1, N + nfft);
for b = 1:nBlocks
    first = (b-1)*L + 1;
    last = min(b*L, N);
    block = x(first:last);
    yb = real(ifft(fft(block, nfft) .* Hf));
    y(first:first+nfft-1) = y(first:first+nfft-1) + yb;
end
y = y(order/2 + (1:N));
gain = 20 * log10(norm(y) / norm(x));
fprintf('Gain %.4f dB over %d blocks\n', gain, nBlocks);
subplot(2, 1, 1); plot(t, x);
subplot(2, 1, 2); plot(t, y, 'r');
