% Modes and harmonic response of a four-storey shear building
m = [2.0 1.8 1.8 1.2];
k = [900 800 650 500];
n = numel(m);
M = diag(m);
K = zeros(n);
for i = 1:n
    K(i, i) = k(i);
    if i < n
        K(i, i) = K(i, i) + k(i+1);
        K(i, i+1) = -k(i+1);
        K(i+1, i) = -k(i+1);
    end
end
Mh = diag(1 ./ sqrt(m));
Kt = Mh * K * Mh;
Kt = (Kt + Kt') / 2;
[V, D] = eig(Kt);
[lambda, order] = sort(diag(D));
Phi = Mh * V(:, order);
wn = sqrt(lambda);
zeta = 0.03;
force = Phi(n, :)';
w = linspace(1, 45, 40);
amp = zeros(size(w));
for j = 1:length(w)
    q = force ./ (wn.^2 - w(j)^2 + 2i * zeta * wn * w(j));
    u = Phi * q;
    amp(j) = abs(u(end));
end
periods = 2 * pi ./ wn;
fprintf('First period %.4f s, peak response %.5f\n', periods(1), max(amp));
semilogy(w, amp);
