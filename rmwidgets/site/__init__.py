"""What makes a page, whether it is served or built: the notebooks, the template and the assets."""
