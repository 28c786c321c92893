"""Files, ports and limits on open files, for any host."""
