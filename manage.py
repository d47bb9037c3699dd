#!/usr/bin/env python
from liars.cli import main

if __name__ == "__main__":
    main()
