"""On PYTHONPATH, this puts the gates into the runners, which the product starts by itself."""

import sys

if "federation.background.runner" in sys.orig_argv:
    from tests.faults.gates import connection_created, wrap

    connection_created.connect(wrap)
