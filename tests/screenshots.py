"""Saves pages of the desk in NEWSDESK_DATA as pictures. It serves them itself, so `serve` need not run.

python -m tests.screenshots FOLDER / /stories/1/ [--dark] [--phone] [--full] [--keys "j j"]
"""

import argparse
import os
import re
import sys
from pathlib import Path

from newsdesk.services.desk import open_desk


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--phone", action="store_true")
    parser.add_argument("--full", action="store_true", help="the whole page, not only its first screen")
    parser.add_argument("--keys", default="", help="to press on each page first")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "newsdesk.settings"
    with open_desk():
        photograph(options)


def photograph(options):
    from pytest_django.live_server_helper import LiveServer

    from apps.accounts.models import User
    from apps.accounts.roles import Role
    from tests.chromium import DESKTOP, PHONE, chromium, give_session, wait_for_charts

    user, _ = User.objects.get_or_create(username="editor", defaults={"role": Role.ADMIN, "password": "!"})
    server = LiveServer("localhost")
    suffix = "-dark" * options.dark + "-phone" * options.phone
    with chromium() as browser:
        context = browser.new_context(
            base_url=server.url,
            viewport=PHONE if options.phone else DESKTOP,
            color_scheme="dark" if options.dark else "light",
            timezone_id="Asia/Bangkok",
        )
        give_session(context, user, server.url)
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and sys.stderr.write(f"{line.text}\n"))
        page.on("pageerror", lambda error: sys.stderr.write(f"{error}\n"))
        page.goto("/sign-in/")  # tells the desk the browser's time zone
        for path in options.paths:
            page.goto(path)
            for key in options.keys.split():
                page.keyboard.press(key, delay=200)
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
            wait_for_charts(page)
            name = re.sub(r"\W+", "-", path).strip("-") or "front"
            picture = options.folder / f"{name}{suffix}.png"
            page.screenshot(path=picture, full_page=options.full)
            sys.stdout.write(f"{picture}\n")
    server.stop()


if __name__ == "__main__":
    main()
