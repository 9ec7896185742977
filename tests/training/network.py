"""A network of two hidden layers and a direct path, trained by Adam."""

import numpy as np


class Network:
    """Scores each row of `own` features, given the `shared` features of the row's group."""

    def __init__(self, own, shared, widths, rng):
        first, second = widths
        shapes = {"own": (own, first), "shared": (shared, first), "middle": (first, second)}
        self.weights = {
            name: rng.normal(size=shape) / np.sqrt(2 * max(shape[0], 1))
            for name, shape in shapes.items()
        } | {
            "first_bias": np.zeros(first),
            "second_bias": np.zeros(second),
            "last": rng.normal(size=second) * 0.01,
            "direct": np.zeros(own),
        }
        self.weights = {name: array.astype(np.float32) for name, array in self.weights.items()}
        self.moments = {name: [0.0, 0.0] for name in self.weights}
        self.steps = 0

    def forward(self, own, shared, sizes):
        w = self.weights
        first = own @ w["own"] + np.repeat(shared @ w["shared"] + w["first_bias"], sizes, axis=0)
        first = np.maximum(first, 0, out=first)
        second = np.maximum(first @ w["middle"] + w["second_bias"], 0)
        self.seen = own, shared, sizes, first, second
        return second @ w["last"] + own @ w["direct"]

    def descend(self, slope, rate):
        """One step against `slope`, the loss's gradient at the scores last returned."""
        own, shared, sizes, first, second = self.seen
        w = self.weights
        slope = slope.astype(np.float32)
        at_second = np.outer(slope, w["last"]) * (second > 0)
        at_first = (at_second @ w["middle"].T) * (first > 0)
        by_group = np.add.reduceat(at_first, np.cumsum(sizes) - sizes)
        gradients = {
            "own": own.T @ at_first,
            "shared": shared.T @ by_group,
            "middle": first.T @ at_second,
            "first_bias": by_group.sum(0),
            "second_bias": at_second.sum(0),
            "last": slope @ second,
            "direct": slope @ own,
        }
        self.steps += 1
        rate *= min(1, self.steps / 200)
        for name, gradient in gradients.items():
            mean, square = self.moments[name]
            mean = 0.9 * mean + 0.1 * gradient
            square = 0.99 * square + 0.01 * gradient**2
            self.moments[name] = mean, square
            w[name] -= rate * mean / (np.sqrt(square) + 1e-9)
