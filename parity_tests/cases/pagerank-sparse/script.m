% PageRank of a small site with a dangling page
src = [1 1 2 2 3 4 4 4 5 6 6 7 7];
dst = [2 3 3 4 1 5 6 8 6 1 7 4 1];
n = max([src dst]);
G = sparse(dst, src, 1, n, n);
outdeg = full(sum(G, 1))';
dangling = outdeg == 0;
scale = zeros(n, 1);
scale(~dangling) = 1 ./ outdeg(~dangling);
P = G * spdiags(scale, 0, n, n);
damp = 0.85;
pr = ones(n, 1) / n;
change = Inf;
sweeps = 0;
while change > 1e-6
    leak = sum(pr(dangling)) / n;
    next = damp * (P * pr + leak) + (1 - damp) / n;
    change = norm(next - pr, 1);
    pr = next;
    sweeps = sweeps + 1;
end
[score, ranking] = sort(pr, 'descend');
for k = 1:3
    fprintf('page %d: %.4f\n', ranking(k), score(k));
end
entropy = -sum(pr .* log2(pr));
fprintf('%d sweeps, entropy %.4f bits\n', sweeps, entropy);
