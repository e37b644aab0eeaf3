#!/usr/bin/env python3
from federation.cli import main

if __name__ == "__main__":
    main()
