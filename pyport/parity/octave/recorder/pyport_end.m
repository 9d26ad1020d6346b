function last = pyport_end(value, position, count)
% What "end" means as the position-th of count subscripts.
sizes = [size(value), ones(1, count)];
if position < count
    last = sizes(position);
else
    last = prod(sizes(position:end));
end
end
