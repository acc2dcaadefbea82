"""`make bench`: the speed targets, each as a ratio to something measured in the same run."""
