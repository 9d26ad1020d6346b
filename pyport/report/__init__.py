"""Results for people and for tools: terminal, JSON, JUnit and HTML. Nothing here computes a verdict."""
