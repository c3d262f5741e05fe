"""The topic map's arithmetic, which is all that a running Ori needs scikit-learn for."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.manifold import TSNE

from ori.ml.embeddings import Vectors

COMMON_WORDS: frozenset[str] = ENGLISH_STOP_WORDS


def clusters(points: Vectors, count: int) -> list[list[int]]:
    """The points' indexes, largest cluster first, and each from its centre outwards."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = KMeans(count, n_init=4, random_state=0).fit(points)
    groups: dict[int, list[int]] = {}
    for index in np.argsort(fitted.transform(points).min(axis=1), kind="stable").tolist():
        groups.setdefault(fitted.labels_[index], []).append(index)
    return sorted(groups.values(), key=len, reverse=True)


def lay_out(points: Vectors) -> Vectors:
    if len(np.unique(points, axis=0)) < 3:
        return np.linspace([0.3, 0.5], [0.7, 0.5], len(points), dtype=np.float32)
    plane = PCA(min(30, *points.shape), random_state=0).fit_transform(points)
    if len(points) > 30:
        perplexity = min(30, len(points) / 6)
        plane = TSNE(perplexity=perplexity, max_iter=400, random_state=0).fit_transform(plane)
    plane = plane[:, :2] - plane[:, :2].min(axis=0)
    return np.asarray(plane / np.maximum(plane.max(axis=0), 1e-9), dtype=np.float32)
