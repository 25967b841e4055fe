"""Experience: awarding it, spending it, and its ledger."""
