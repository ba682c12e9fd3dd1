"""What a person touches: the page, its routes and the command line. All of it is internal."""
