function answer = input(varargin)
% Nobody can answer. A prompt whose answer is dropped is a pause; an answer that is used must be given as an input.
answer = [];
if nargout > 0
    error('pyport:input', 'input() would wait for an answer. Give the variable its value with --input or inputs=.');
end
end
