"""Files, streams, progress and exit codes: what touches the machine."""
