function [labels, C, sse] = lloyd(X, K, maxIter)
perm = randperm(size(X, 1));
C = X(perm(1:K), :);
for it = 1:maxIter
    D = sqdist(X, C);
    [dmin, labels] = min(D, [], 2);
    Cold = C;
    for k = 1:K
        if any(labels == k)
            C(k, :) = mean(X(labels == k, :), 1);
        end
    end
    moved = norm(C - Cold, 'fro');
    if moved < 1e-9, break; end
end
sse = sum(dmin);
end

function D = sqdist(A, B)
D = sum(A.^2, 2) + sum(B.^2, 2)' - 2 * A * B';
end
