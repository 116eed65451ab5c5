"""Fairness in machine learning on graphs. Every job imports this file, so it stays empty."""
