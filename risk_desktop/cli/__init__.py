"""`risk-odds`."""
