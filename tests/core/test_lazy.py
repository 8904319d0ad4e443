from importlib import import_module

import pytest


@pytest.mark.parametrize("name", ["api", "extraction", "generation", "models", "planner", "readers"])
def test_a_lazy_package_gives_each_public_name_and_no_other(name):
    package = import_module(f"askmap.{name}")
    assert all(callable(getattr(package, public)) for public in package.__all__)
    assert not hasattr(package, "missing")
