from rmwidgets.terms.work import finish
from rmwidgets.terms.work_cache import MAX_RESULTS, CachedWork


def test_only_finished_and_recent_work_is_reused():
    calls = []

    @CachedWork
    def double_number(number):
        calls.append(number)
        yield 0.5
        return 2 * number

    next(double_number(0))  # abandoned before its result
    assert [finish(double_number(0)), finish(double_number(0)), calls] == [0, 0, [0, 0]]
    for number in range(1, MAX_RESULTS + 1):
        assert finish(double_number(number)) == 2 * number
    calls.clear()
    assert [finish(double_number(1)), finish(double_number(0)), calls] == [2, 0, [0]]
