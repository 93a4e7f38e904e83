"""The mathematics of the course, one topic a file: arrays in, frozen results out.

A sample has shape (..., N) and a feature matrix (..., N, d). The leading axes, if any, are a batch
of separate data sets, so that one fit and a thousand fits are the same code.
"""
