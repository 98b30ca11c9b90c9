import pytest

from newsdesk import pipeline


@pytest.fixture
def use_stages(monkeypatch):
    return lambda *stages: monkeypatch.setattr(pipeline, "STAGES", stages)
