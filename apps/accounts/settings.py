"""Settings for signing in and the content security policy. `newsdesk.settings` takes them all."""

ACCOUNT_APPS: list[str] = []
ACCOUNT_MIDDLEWARE: list[str] = []
ACCOUNT_CONTEXT_PROCESSORS: list[str] = []
