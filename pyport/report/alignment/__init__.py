"""Which MATLAB statement stands beside which Python statement, from the two parse trees."""
