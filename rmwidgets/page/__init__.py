"""What the widgets of one page share: the line to the browser, the address, the storage, the house rules."""
