% Poisson's equation on the unit square by conjugate gradients
m = 8;
h = 1 / (m + 1);
e = ones(m, 1);
T = spdiags([-e 2*e -e], [-1 0 1], m, m);
A = (kron(speye(m), T) + kron(T, speye(m))) / h^2;
[xx, yy] = meshgrid(h * (1:m));
f = exp(xx) .* sin(3 * yy) + xx.^2;
b = f(:);
opts = struct('tol', 1e-4, 'maxit', 100);
[u, info] = cgsolve(A, b, opts);
U = reshape(u, m, m);
centreLine = U(4, :);
flux = -sum(U(:, 1));
fprintf('%d iterations, residual %.2e\n', info.iters, info.res(end));
fprintf('Largest value %.6f, flux %.6f\n', max(u), flux);
contour(xx, yy, U);
