"""The subcommands of `naval`, one to a file."""
