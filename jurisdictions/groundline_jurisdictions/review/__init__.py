"""The page that a planner signs: each rule of a bundle beside the words that it came from, and what no rule cites."""
