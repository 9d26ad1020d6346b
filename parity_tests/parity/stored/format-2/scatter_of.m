function C = scatter_of(X)
centred = X - mean(X);
C = centred' * centred;
end
