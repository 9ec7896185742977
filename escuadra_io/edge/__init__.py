"""What touches the machine: commands, files, streams, signals, children and progress."""
