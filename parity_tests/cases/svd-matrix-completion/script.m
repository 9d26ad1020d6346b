% Soft-impute on a rank-two ratings table
m = 12; n = 8;
truth = randn(m, 2) * [1 0.5 -1 2 0.3 -0.7 1.1 0; 0.2 1 1 -0.4 1.5 0.8 -1 0.6];
seen = rand(m, n) < 0.7;
Y = truth .* seen;
taus = [2 0.8 0.3];
Z = zeros(m, n);
testErr = zeros(size(taus));
ranks = zeros(size(taus));
for j = 1:numel(taus)
    tau = taus(j);
    for it = 1:10
        W = Y + Z .* ~seen;
        [U, S, V] = svd(W, 'econ');
        s = max(diag(S) - tau, 0);
        Z = U * diag(s) * V';
    end
    ranks(j) = nnz(s);
    miss = Z(~seen) - truth(~seen);
    testErr(j) = norm(miss) / norm(truth(~seen));
    fprintf('tau %.1f: rank %d, error %.4f\n', tau, ranks(j), testErr(j));
end
nuclear = sum(s);
[lowest, pick] = min(testErr);
bestTau = taus(pick);
