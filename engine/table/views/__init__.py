"""What each seat sees, built up from what it may see. Screens, scripts and exports read nothing else."""
