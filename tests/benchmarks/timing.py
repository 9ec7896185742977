from time import perf_counter


def best_times(*jobs, rounds=3):
    """The best seconds of each job. The jobs take turns, so that noise falls on all alike."""

    def seconds(job):
        start = perf_counter()
        job()
        return perf_counter() - start

    laps = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return [min(times) for times in zip(*laps, strict=True)]
