"""From the words on a PDF's pages to blocks. Distances are in points, or in ems where they go with `size`."""
