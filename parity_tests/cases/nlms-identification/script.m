% Identify an echo path with normalised LMS
N = 300;
M = 6;
hTrue = [0.8 -0.45 0.3 0.12 -0.06 0.02]';
u = filter(1, [1 -0.6], randn(N, 1));
d = filter(hTrue, 1, u) + 0.01 * randn(N, 1);
mu = 0.5;
delta = 1e-3;
w = zeros(M, 1);
e = zeros(N, 1);
misalign = zeros(N, 1);
for n = M:N
    uvec = u(n:-1:n-M+1);
    yhat = w' * uvec;
    e(n) = d(n) - yhat;
    step = mu / (delta + uvec' * uvec);
    w = w + step * e(n) * uvec;
    misalign(n) = norm(w - hTrue) / norm(hTrue);
end
tail = N-99:N;
erle = 10 * log10(sum(d(tail).^2) / sum(e(tail).^2));
finalMis = 20 * log10(misalign(end));
disp(['ERLE: ' num2str(erle, '%.2f') ' dB']);
disp(['Misalignment: ' num2str(finalMis, '%.2f') ' dB']);
semilogy(misalign(M:end));
