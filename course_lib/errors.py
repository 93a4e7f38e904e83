"""Describe an exception in a student's code in one line."""

import traceback

MAX_ERROR_LENGTH = 300


def describe_error(error: BaseException) -> str:
    """Return the type and message of error, and the last line of notebook code that it passed."""
    if isinstance(error, SyntaxError):
        message, line_number, line = error.msg, error.lineno, error.text
    else:
        message, line_number, line = str(error), None, None
        frames = traceback.extract_tb(error.__traceback__)
        for summary, (frame, _) in zip(frames, traceback.walk_tb(error.__traceback__), strict=True):
            if frame.f_globals.get("__name__") == "__main__" and "__file__" not in frame.f_globals:
                line_number, line = summary.lineno, summary.line
    location = f" (line {line_number}: {line.strip()[:80]})" if line else ""
    return f"{type(error).__name__}: {message}"[: MAX_ERROR_LENGTH - len(location)] + location
