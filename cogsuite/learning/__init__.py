"""Learn a model of sound change from coded words."""
