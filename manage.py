#!/usr/bin/env python
"""The same as the `newsdesk` command, for a checkout."""

from newsdesk.command import main

if __name__ == "__main__":
    main()
