"""Compares what we write with what a release wrote."""


def lost(released, written, path=""):
    """The keys of the released JSON that are missing or changed. New keys are allowed."""
    if isinstance(released, dict) and isinstance(written, dict):
        found = (lost(v, written.get(k, ...), f"{path}.{k}") for k, v in released.items())
    elif isinstance(released, list) and isinstance(written, list) and len(released) == len(written):
        found = (lost(old, new, f"{path}[]") for old, new in zip(released, written, strict=True))
    else:
        return [] if released == written else [path]
    return [each for paths in found for each in paths]
