"""Reading the environment, the data folder, and logs."""
