import pytest

from cogsuite.conformance import check, methods_of


@pytest.mark.parametrize("method", methods_of("cogsuite-example"), ids=str)
def test_conforms(method):
    check(method)
