#!/usr/bin/env python3
"""The `tabletop` command, run from a checkout."""

from tabletop.cli import main

if __name__ == "__main__":
    main()
