% QPSK over OFDM with a three-tap channel
nCar = 32;
nSym = 6;
cp = 4;
chan = [0.8, 0.4 - 0.3i, 0.2i];
Hc = fft(chan, nCar).';
snrs = [4 10 16];
ber = zeros(size(snrs));
evm = zeros(size(snrs));
for s = 1:length(snrs)
    bitsI = randi([0 1], nCar, nSym);
    bitsQ = randi([0 1], nCar, nSym);
    sym = ((2*bitsI - 1) + 1i * (2*bitsQ - 1)) / sqrt(2);
    tx = ifft(sym) * sqrt(nCar);
    tx = [tx(end-cp+1:end, :); tx];
    stream = tx(:);
    N0 = 10^(-snrs(s) / 10);
    noise = sqrt(N0/2) * (randn(size(stream)) + 1i * randn(size(stream)));
    rx = filter(chan, 1, stream) + noise;
    rx = reshape(rx, nCar + cp, nSym);
    Y = fft(rx(cp+1:end, :)) / sqrt(nCar);
    G = conj(Hc) ./ (abs(Hc).^2 + N0);
    eqd = Y .* repmat(G, 1, nSym);
    nErr = nnz((real(eqd) > 0) ~= bitsI) + nnz((imag(eqd) > 0) ~= bitsQ);
    ber(s) = nErr / (2 * nCar * nSym);
    evm(s) = sqrt(mean(abs(eqd(:) - sym(:)).^2));
    fprintf('SNR %2d dB: BER %.4f, EVM %.3f\n', snrs(s), ber(s), evm(s));
end
figure;
plot(real(eqd(:)), imag(eqd(:)), '.');
