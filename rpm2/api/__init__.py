"""The public functions, which join the layers below. `rpm2` re-exports them."""
