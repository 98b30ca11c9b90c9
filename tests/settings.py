"""Each test process has a desk of its own, with real servers, in a temporary folder."""

import atexit
import multiprocessing
import os
import shutil
import tempfile

for variable in ("DATABASE_URL", "CELERY_BROKER_URL", "NEWSDESK_URL"):
    os.environ.pop(variable, None)
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
if multiprocessing.parent_process() is None:  # A test's own child processes work on its desk.
    os.environ["NEWSDESK_DATA"] = tempfile.mkdtemp(prefix="newsdesk-test-")
    atexit.register(shutil.rmtree, os.environ["NEWSDESK_DATA"], ignore_errors=True)

from newsdesk.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
