function b = push(b, v)
b(2:end) = b(1:end - 1);
b(1) = v;
end
