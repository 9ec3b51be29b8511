"""The HTML report: one file that holds its own data, styles and scripts."""
