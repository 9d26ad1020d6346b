% Stochastic SIR outbreaks by Gillespie's direct method
N = 40;
beta = 1.8;
gam = 0.6;
nRuns = 5;
finalSize = zeros(1, nRuns);
duration = zeros(1, nRuns);
peakI = zeros(1, nRuns);
for run = 1:nRuns
    S = N - 3; I = 3; R = 0;
    t = 0;
    top = I;
    while I > 0
        rates = [beta * S * I / N, gam * I];
        total = sum(rates);
        tau = -log(rand) / total;
        t = t + tau;
        if rand * total < rates(1)
            S = S - 1;
            I = I + 1;
        else
            I = I - 1;
            R = R + 1;
        end
        top = max(top, I);
    end
    finalSize(run) = R;
    duration(run) = t;
    peakI(run) = top;
end
major = finalSize > N / 4;
attack = mean(finalSize(major)) / N;
fprintf('Attack rate %.3f, median duration %.3f, worst peak %d\n', attack, median(duration), max(peakI));
