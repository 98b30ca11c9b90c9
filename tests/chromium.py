"""Starts the browser that tests and screenshots use."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


@contextmanager
def chromium():
    """The Chromium on the PATH, else the one that Playwright fetches."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    # Playwright keeps an event loop running, which Django would take for asynchronous code.
    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"), sync_playwright() as playwright:
        try:
            # Without a graphics card, emulating one costs more than drawing directly.
            yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        finally:
            connections.close_all()


def give_session(context, user, address):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": address}])


def wait_for_charts(page):
    for plot in page.locator(".chart-plot:visible").all():
        plot.scroll_into_view_if_needed()
        plot.locator(".main-svg").first.wait_for()
    page.evaluate("scrollTo(0, 0)")
