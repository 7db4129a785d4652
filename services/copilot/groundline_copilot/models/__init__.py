"""The two boundaries with a language model, and the providers behind them."""
