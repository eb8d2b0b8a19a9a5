"""What the frozen `risk-odds` runs."""

import sys

from risk_desktop.cli.main import main

sys.exit(main())
