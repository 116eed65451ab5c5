"""What every method, dataset and measure must do: for our tests, and for `evengraph check`."""
