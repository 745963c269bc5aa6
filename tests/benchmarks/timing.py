import time
from statistics import median


def seconds(act):
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def typical(act, cases):
    """The median time over these cases."""
    return median(seconds(lambda case=case: act(case)) for case in cases)


def shown(duration):
    return f"{duration:.2f} s" if duration >= 1 else f"{1000 * duration:.{0 if duration >= 0.01 else 2}f} ms"


def table(title, columns, rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (columns, ["---"] * len(columns), *rows)]
    return f"## {title}\n\n" + "\n".join(lines)


def race(what, ours, theirs, goal):
    return what, shown(ours), shown(theirs), f"{theirs / ours:,.1f}x", goal
