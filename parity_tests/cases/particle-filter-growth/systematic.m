function keep = systematic(w)
n = numel(w);
edges = cumsum(w);
pos = ((0:n-1) + rand) / n;
keep = zeros(1, n);
j = 1;
for i = 1:n
    while j < n && edges(j) < pos(i)
        j = j + 1;
    end
    keep(i) = j;
end
end
