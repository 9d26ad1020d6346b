"""Try small edits of a wrong statement, and offer one that puts the results right on these inputs and on others."""
