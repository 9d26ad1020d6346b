function [x, info] = cgsolve(A, b, opts)
x = zeros(size(b));
r = b;
p = r;
rs = r' * r;
info.res = [];
for k = 1:opts.maxit
    Ap = A * p;
    alpha = rs / (p' * Ap);
    x = x + alpha * p;
    r = r - alpha * Ap;
    rsnew = r' * r;
    info.res(k) = sqrt(rsnew) / norm(b);
    if info.res(k) < opts.tol
        break
    end
    p = r + (rsnew / rs) * p;
    rs = rsnew;
end
info.iters = k;
end
