function keyboard(varargin)
% Nobody is at the keyboard: carry on.
end
