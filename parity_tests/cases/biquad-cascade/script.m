% Mains notch followed by a low-pass, sample by sample
fs = 500;
t = (0:199) / fs;
x = sin(2*pi*7*t) + 0.5*sin(2*pi*50*t + 0.3) + 0.1*sign(sin(2*pi*91*t + 0.1));
[b1, a1] = design('notch', 50, 5, fs);
[b2, a2] = design('lowpass', 40, 0.707, fs);
y1 = filter(b1, a1, x);
y = zeros(size(x));
w1 = 0; w2 = 0;
for n = 1:length(x)
    w0 = y1(n) - a2(2)*w1 - a2(3)*w2;
    y(n) = b2(1)*w0 + b2(2)*w1 + b2(3)*w2;
    w2 = w1;
    w1 = w0;
end
z = exp(2i*pi*[7 45 91] / fs);
Hz = polyval(conv(b1, b2), z) ./ polyval(conv(a1, a2), z);
gainDb = 20*log10(abs(Hz));
outRms = sqrt(mean(y(101:end).^2));
fprintf('%.2f dB\n', gainDb);
fprintf('RMS %.4f\n', outRms);
