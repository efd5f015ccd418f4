"""Run the suite on a throwaway PostgreSQL: python -m tests.on_postgres bin/test"""

import os
import subprocess
import sys

from tests.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        environment = os.environ | {"TEST_DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=environment))
