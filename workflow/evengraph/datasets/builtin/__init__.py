"""The built-in datasets. Planning imports every module here, so heavy imports wait for `load`."""
