# The survey's tables and figures. Table 3 downloads every public graph that the data mirror lacks,
# the large Google+ archive among them; a graph that can't be had gets a row that says why.
tables: [1, 2, 3, 4]
figures: [3, 7]
