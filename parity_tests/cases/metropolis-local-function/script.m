% Random-walk Metropolis for the location of Cauchy data
data = [1.2 0.7 2.9 1.6 -3.4 1.1 0.2 1.9 8.5 1.4];
nSamp = 400;
burn = 100;
stepSize = 0.9;
theta = 0;
lp = logpost(theta, data);
chain = zeros(nSamp, 1);
nAcc = 0;
for s = 1:nSamp
    prop = theta + stepSize * randn;
    lpProp = logpost(prop, data);
    if log(rand) < lpProp - lp
        theta = prop;
        lp = lpProp;
        nAcc = nAcc + 1;
    end
    chain(s) = theta;
end
kept = chain(burn+1:end);
postMean = mean(kept);
postSd = std(kept);
fprintf('%.3f +/- %.3f, accepted %.1f%%\n', postMean, postSd, 100 * nAcc / nSamp);

function v = logpost(theta, data)
loglik = -sum(log(1 + (data - theta).^2));
v = loglik - theta^2 / 200;
end
