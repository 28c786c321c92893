"""The entry point of a checkout, for `python app.py` and for `panel serve app.py`."""

import sys

from tokenlanes.cli import main

if __name__ == "__main__":
    sys.exit(main())
elif __name__.startswith("bokeh_app"):
    from widgets.hosts.live import live, services

    live.open_session(services.Offer()).servable(title=live.TITLE)
