"""Each task is a folder: a `declaration`, and `split`, `hold_out`, `predict` and `measure`."""
