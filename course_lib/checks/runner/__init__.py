"""The process in which a student's notebook runs.

It receives cells and inputs, and returns JSON values. It never receives the expected values.
"""
