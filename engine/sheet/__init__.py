"""Characters, their traits, tracks and conditions."""
