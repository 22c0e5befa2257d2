"""Speed, memory and recall figures. Run each as `python -m benchmarks.<name>`."""
