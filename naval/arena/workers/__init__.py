"""Games go out in `batches`, to `local` processes or a `cluster`; a `ledger` keeps the scores."""
