"""An author's papers and sources: submitting, checking and erasing them."""
