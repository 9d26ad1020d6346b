"""The page that shows each reference beside its port."""
