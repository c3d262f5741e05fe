#!/usr/bin/env python
from ori.cli import main

if __name__ == "__main__":
    main()
