"""Put hits in order. `pipeline.py` has all the steps."""
