"""What the frozen `risk-desktop` runs."""

import sys

from risk_desktop.launch import main

sys.exit(main())
