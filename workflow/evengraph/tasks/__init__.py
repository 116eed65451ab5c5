"""Each task is a folder with four stages: `split`, `hold_out`, `predict` and `measure`."""
