"""Prometheus metrics. All are read from the database, so any web process gives the same answer."""

from collections.abc import Iterator

from django.db.models import Max
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from apps.operations import status
from apps.work.models import Failure

STAGE_METRICS = (
    (Gauge, "waiting", "stage_waiting", "Items that wait for a stage"),
    (Gauge, "longest_wait", "stage_longest_wait_seconds", "How long a stage's oldest item has waited"),
    (Gauge, "set_aside", "stage_set_aside", "Articles or stories that a stage has set aside"),
    (Counter, "done", "stage_done", "Articles or stories that a stage has finished"),
    (Counter, "seconds", "stage_seconds", "Time that a stage has worked"),
)


class DeskCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        states = status.stage_states()
        for kind, attribute, name, meaning in STAGE_METRICS:
            metric = kind(f"newsdesk_{name}", meaning, labels=["stage"])
            for state in states:
                metric.add_metric([state.name], getattr(state, attribute))
            yield metric
        workers = Gauge("newsdesk_workers", "Running processes", labels=["role"])
        for role, count in status.worker_counts().items():
            workers.add_metric([role], count)
        yield workers
        errors = Failure.objects.aggregate(last=Max("id", default=0))["last"]
        yield Counter("newsdesk_errors", "Errors of all processes", value=errors)
        yield Gauge("newsdesk_database_bytes", "Size of the database", value=status.database_bytes())


def exposition() -> bytes:
    return generate_latest(DeskCollector())
