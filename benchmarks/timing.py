import statistics
import time


def measure_seconds(function, min_total_seconds=0.5, min_repeat_count=3):
    """The median seconds of several calls, after one to warm up, and the result."""
    result = function()
    times = []
    while len(times) < min_repeat_count or sum(times) < min_total_seconds:
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def format_duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def format_comparison(title, seconds, peer_seconds, peer_name):
    return (
        title,
        format_duration(seconds),
        f"{peer_name}: {format_duration(peer_seconds)}",
        f"{peer_seconds / seconds:.1f}×",
    )
