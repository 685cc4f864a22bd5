"""Results as text, figures and a web page."""
