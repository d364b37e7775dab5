"""What is learnt from a writer's text, and how it is reviewed, forgotten and carried."""
