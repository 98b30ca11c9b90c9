import pytest

from apps.work import runner
from newsdesk import pipeline


@pytest.fixture
def use_stages(monkeypatch):
    monkeypatch.setattr(runner, "prepare_language", lambda: None)
    return lambda *stages: monkeypatch.setattr(pipeline, "STAGES", stages)
