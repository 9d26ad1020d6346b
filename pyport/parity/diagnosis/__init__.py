"""Write a judgement out as a Result. Nothing here changes a verdict."""
