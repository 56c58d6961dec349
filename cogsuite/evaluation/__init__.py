"""Score results against the experts' work, and keep tests apart from training."""
