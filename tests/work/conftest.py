import pytest

from newsdesk import pipeline, processes


@pytest.fixture
def use_stages(monkeypatch):
    """The stages exist only in this process, so its children must be forks. None of them runs the model."""
    monkeypatch.setattr(processes, "start_method", lambda: "fork")
    return lambda *stages: monkeypatch.setattr(pipeline, "STAGES", stages)
